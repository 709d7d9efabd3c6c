#include "geometry/triangle.h"

#include <optional>

namespace conifer {
namespace {

/// The triangle's plane, as normal . x = offset, with a normal of any length.
struct Plane {
  explicit Plane(const Triangle& t)
      : normal(cross(t.b - t.a, t.c - t.a)),
        normalSquared(lengthSquared(normal)),
        offset(dot(normal, t.a)),
        sound(normalSquared > kSliver * lengthSquared(t.b - t.a) * lengthSquared(t.c - t.a)) {}

  Vec3 normal;
  double normalSquared;
  double offset;
  bool sound;
};

/// Whether `point` lies over or under the triangle: on the inner side of all three edges.
bool overFace(const Triangle& t, const Vec3& normal, const Vec3& point) {
  return dot(cross(t.b - t.a, point - t.a), normal) >= 0 && dot(cross(t.c - t.b, point - t.b), normal) >= 0 &&
         dot(cross(t.a - t.c, point - t.c), normal) >= 0;
}

Vec3 nearestOnEdge(const Vec3& from, const Vec3& to) {
  const Vec3 edge = to - from;
  const double share = -dot(from, edge) / std::max(lengthSquared(edge), 1e-300);
  return from + edge * std::clamp(share, 0.0, 1.0);
}

Vec3 nearestOnEdges(const Triangle& t) {
  return std::ranges::min({nearestOnEdge(t.a, t.b), nearestOnEdge(t.b, t.c), nearestOnEdge(t.c, t.a)}, {},
                          lengthSquared);
}

/// The sphere's centre against a ball round the corner.
double sweepToCorner(const Vec3& corner, const Vec3& direction, double radius) {
  const double along = dot(corner, direction);
  const double halfChordSquared = radius * radius - lengthSquared(corner - direction * along);
  if (halfChordSquared < 0) return kInfinity;
  const double distance = along - std::sqrt(halfChordSquared);
  return distance >= -kContactSlack ? distance : kInfinity;
}

/// The sphere's centre against a cylinder round the edge: the first t with |edge x (from - t direction)| = radius
/// |edge|.
double sweepToEdge(const Vec3& from, const Vec3& to, const Vec3& direction, double radius) {
  const Vec3 edge = to - from;
  const Vec3 across = cross(edge, direction);
  const double edgeSquared = lengthSquared(edge);
  const double acrossSquared = lengthSquared(across);
  const double discriminant = edgeSquared * (acrossSquared * (radius * radius) - square(dot(across, from)));
  if (discriminant < 0 || acrossSquared <= kSliver * edgeSquared) return kInfinity;
  const double distance = (dot(across, cross(edge, from)) - std::sqrt(discriminant)) / acrossSquared;
  const double along = distance * dot(edge, direction) - dot(edge, from);
  return distance >= -kContactSlack && along >= 0 && along <= edgeSquared ? distance : kInfinity;
}

}  // namespace

double castRay(const Triangle& triangle, const RayShear& ray) {
  return castRayAlongZ({ray.turned(triangle.a), ray.turned(triangle.b), ray.turned(triangle.c)}, ray);
}

Vec3 nearestPoint(const Triangle& triangle) {
  const Plane plane(triangle);
  if (plane.sound && overFace(triangle, plane.normal, Vec3(0)))
    return plane.normal * (plane.offset / plane.normalSquared);
  return nearestOnEdges(triangle);
}

double distanceSquared(const Triangle& triangle) {
  const Plane plane(triangle);
  if (plane.sound && overFace(triangle, plane.normal, Vec3(0))) return square(plane.offset) / plane.normalSquared;
  return lengthSquared(nearestOnEdges(triangle));
}

double sweepSphere(const Triangle& triangle, const Vec3& direction, double radius, double limit) {
  if (const Plane plane(triangle); plane.sound) {
    const double size = std::sqrt(plane.normalSquared);
    const double gap = std::abs(plane.offset) - radius * size;
    const double closing = plane.offset < 0 ? -dot(plane.normal, direction) : dot(plane.normal, direction);
    if (gap > std::max(closing * limit, 0.0)) return kInfinity;  // It never reaches the plane.
    if (closing > 0 && gap >= -kContactSlack * size) {
      const double distance = std::max(gap / closing, 0.0);
      if (overFace(triangle, plane.normal, direction * distance)) return distance;
    }
  }
  const auto& [a, b, c] = triangle;
  return std::max(0.0, std::min({sweepToEdge(a, b, direction, radius), sweepToEdge(b, c, direction, radius),
                                 sweepToEdge(c, a, direction, radius), sweepToCorner(a, direction, radius),
                                 sweepToCorner(b, direction, radius), sweepToCorner(c, direction, radius)}));
}

BoxEntry sweepBox(const Triangle& triangle, const Vec3& direction, const Vec3& extent) {
  return sweepBoxTo(-1, triangle, direction, extent);
}

BoxEntry sweepBoxTo(double known, const Triangle& triangle, const Vec3& direction, const Vec3& extent) {
  // They touch while their shadows overlap on all thirteen axes: the box's three, the triangle's normal, and each
  // box axis crossed with each edge.
  BoxEntry entry{0, -direction};
  double leave = kInfinity;
  const auto overlapOn = [&](const Vec3& axis) {
    const Vec3 shadow(dot(axis, triangle.a), dot(axis, triangle.b), dot(axis, triangle.c));
    const double reach = dot(abs(axis), extent);
    const double low = smallest(shadow) - reach;
    const double high = largest(shadow) + reach;
    const double speed = dot(axis, direction);
    if (speed == 0) {
      if (low > 0 || high < 0) leave = -1;
      return;
    }
    const double enter = (speed > 0 ? low : high) / speed;
    if (enter > entry.distance) entry = {enter, speed > 0 ? -axis : axis};
    leave = std::min(leave, (speed > 0 ? high : low) / speed);
  };
  overlapOn(cross(triangle.b - triangle.a, triangle.c - triangle.a));
  if (entry.distance == known) return entry;
  for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) overlapOn(axis);
  for (const Vec3& edge : {triangle.b - triangle.a, triangle.c - triangle.b, triangle.a - triangle.c}) {
    if (entry.distance == known) return entry;
    overlapOn({0, -edge.z, edge.y});
    overlapOn({edge.z, 0, -edge.x});
    overlapOn({-edge.y, edge.x, 0});
  }
  return entry.distance <= leave ? entry : BoxEntry{};
}

}  // namespace conifer
