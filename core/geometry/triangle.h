#pragma once

#include "base/math.h"

// The scalar triangle kernels: the ones to read. simd_kernels-inl.h does the same arithmetic, in the same order, on
// several triangles at once, so the two agree to the bit. Triangles are two-sided.
//
// Each kernel takes its triangle relative to where the query starts. That subtraction is made in doubles, and it is
// what keeps answers exact far from the origin.

namespace conifer {

struct Triangle {
  Vec3 a{0};
  Vec3 b{0};
  Vec3 c{0};

  Triangle relativeTo(const Vec3& origin) const { return {a - origin, b - origin, c - origin}; }
};

/// A triangle whose corner angle has a squared sine below this has no trustworthy plane. Its edges stand in for it.
inline constexpr double kSliver = 1e-18;

/// A contact this far behind the start is a rounded contact at the start.
inline constexpr double kContactSlack = 1e-9;

/// A ray's direction, as the shear that turns it into the axis it mostly runs along.
struct RayShear {
  explicit RayShear(const Vec3& direction)
      : z(largestAxis(abs(direction))),
        x((1 << z) & 3),  // The axes after z, in turn.
        y(3 - z - x),
        perZ(1 / coordinate(direction, z)),
        xPerZ(coordinate(direction, x) * perZ),
        yPerZ(coordinate(direction, y) * perZ) {}

  /// With its coordinates in the order of x, y and z.
  Vec3 turned(const Vec3& point) const { return {coordinate(point, x), coordinate(point, y), coordinate(point, z)}; }

  int z;
  int x;
  int y;
  double perZ;
  double xPerZ;
  double yPerZ;
};

/// The same ray in floats, for passing over the triangles that it plainly misses.
struct RoughRay {
  Vec3f start;  ///< Along the shear's x, y and z.
  float xPerZ;
  float yPerZ;
  float error;  ///< More than a corner's place, seen down the ray, can be out by.
};

/// How many times its direction the ray travels to the triangle; infinite on a miss.
/// Watertight: no ray passes between triangles that share an edge or a corner.
double castRay(const Triangle& triangle, const RayShear& ray);

/// The same, for a triangle whose coordinates are already in the order of the shear's x, y and z.
inline double castRayAlongZ(const Triangle& triangle, const RayShear& ray) {
  // Look down the ray, so that it becomes the point (0, 0). A corner lands on the same spot for every triangle that
  // has it, and the signs of the three areas below are then exact, which is why nothing slips through.
  const auto project = [&](const Vec3& p) { return Vec2(p.x - ray.xPerZ * p.z, p.y - ray.yPerZ * p.z); };
  const Vec2 a = project(triangle.a);
  const Vec2 b = project(triangle.b);
  const Vec2 c = project(triangle.c);
  const Vec3 areas(c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x);
  if (std::min(-smallest(areas), largest(areas)) > 0) return kInfinity;

  // Seen edge on, all the areas can round to nothing though the triangle is off to one side.
  const Vec2 low = min(min(a, b), c);
  const Vec2 high = max(max(a, b), c);
  const double total = areas.x + areas.y + areas.z;
  if (total == 0 || std::max(low.x, low.y) > 0 || std::min(high.x, high.y) < 0) return kInfinity;

  const double depth = areas.x * triangle.a.z + areas.y * triangle.b.z + areas.z * triangle.c.z;
  const double distance = depth * ray.perZ / total;
  return distance >= 0 ? distance : kInfinity;
}

Vec3 nearestPoint(const Triangle& triangle);
double distanceSquared(const Triangle& triangle);

/// How far a sphere that starts clear of the triangle travels to it. Infinite on a miss; it may be past `limit`.
double sweepSphere(const Triangle& triangle, const Vec3& direction, double radius, double limit);

struct BoxEntry {
  double distance = kInfinity;  ///< Zero if the box starts on the triangle, infinite on a miss.
  Vec3 axis{0};                 ///< What separated them last, of any length, pointing at the box.
};

BoxEntry sweepBox(const Triangle& triangle, const Vec3& direction, const Vec3& extent);
/// The same when a search has already found the distance, so that it can stop at the axis that gives it.
BoxEntry sweepBoxTo(double known, const Triangle& triangle, const Vec3& direction, const Vec3& extent);

}  // namespace conifer
