#include "runtime/cone/volume.h"

#include "runtime/cone/round_target.h"
#include "runtime/solid/separation.h"

namespace conifer::runtime::cones {
namespace {

/// Accurate near 0 and 180, where an arc cosine is not.
double degreesBetween(const Vec3& a, const Vec3& b) {
  return toDegrees(atan2(length(cross(a, b)), dot(a, b)));
}

}  // namespace

Volume::Volume(const Place& where, double reach, double fullAngle)
    : Volume(where, reach, fullAngle / 2, sin(toRadians(fullAngle / 2)), cos(toRadians(fullAngle / 2))) {}

double Volume::angleTo(const Vec3& point) const {
  return point == apex() ? 0 : degreesBetween(point - apex(), axis);
}

bool Volume::mayTouch(const Bounds& box) const {
  // Try three planes that the cone lies behind: its cap, its apex, and its side where that faces the box.
  const Vec3 offset = box.centre() - apex();
  const Vec3 half = box.half() + solids::everyWay(1e-6);
  const double along = dot(offset, axis);
  const double depth = dot(solids::sizes(axis), half);
  if (along - depth > length || along + depth < 0) return false;
  const Vec3 side = sideFacing(offset).first;
  return dot(side, offset) <= dot(solids::sizes(side), half);
}

std::optional<Vec3> Volume::nearestIn(const Solid& shape, double reach) const {
  if (shape.isRound()) {
    const std::optional<Vec3> way = RoundTarget(shape, apex(), axis).nearestWithin(sine, cosine);
    if (!way || lengthSquared(*way) > square(reach)) return std::nullopt;
    // If that point is past the cap, another that is further from the apex may not be.
    if (dot(*way, axis) <= length) return apex() + *way;
  }
  const std::optional<Vec3> found =
      nearestCommonPoint(shape.moved(toOwnFrame()), *this, std::min(reach, 2 * length / cosine));
  return found ? std::optional(place.point(*found)) : std::nullopt;
}

Wall Volume::wallFacing(const Vec3& point) const {
  const Wall side{unitOr({point.x, point.y, 0}, {1, 0, 0}) * cosine + Vec3{0, 0, sine}, 0};
  const Wall end = point.z > 0 ? Wall{{0, 0, 1}, 0} : Wall{{0, 0, -1}, length};
  return side.heightOf(point) > end.heightOf(point) ? side : end;
}

Bounds Volume::boundsTo(double depth) const {
  const double radius = radiusAt(std::min(depth, length));
  return {{-radius, -radius, -length}, {radius, radius, 0}};
}

Vec3 Volume::lineAt(double right, double up) const {
  const double steepness = std::max(std::sqrt(square(right) + square(up)) / radiusAt(1), 1.0);
  return Vec3{right / steepness, up / steepness, -1} * length;
}

bool isSound(const ConiferCone& cone) {
  constexpr double kMost = 1e9;
  const auto within = [](double value, double low, double high) { return value >= low && value <= high; };
  const auto positive = [](double value) { return value > 0 && value <= kMost; };
  const bool shape = positive(cone.length) && cone.angle > 0 && cone.angle < 180 && positive(cone.height) &&
                     positive(cone.aspect) && within(cone.shape, 0, CONIFER_OUTLINE_FRUSTUM);
  const bool counts = within(cone.method, 0, CONIFER_EXACT) && within(cone.slices, 0, 1024) &&
                      within(cone.grid, 1, 32) && within(cone.segments, 1, 64) && within(cone.sides, 3, 128) &&
                      within(cone.sight_points, 1, 256);
  const bool choice = within(cone.pick, 0, CONIFER_PICK_SCORE) && within(cone.angle_weight, 0, kMost) &&
                      within(cone.distance_weight, 0, kMost) && within(cone.stickiness, 0, kMost) &&
                      within(cone.detection_time, 0, kMost) && within(cone.scan_angle, 0, 360) &&
                      positive(cone.scan_period);
  const bool assist = within(cone.slowdown, 0, 1) && within(cone.pull, 0, 1) && cone.inner >= 0 && cone.inner < 1 &&
                      within(cone.full_distance, 0, kMost) && within(cone.fade_distance, 0, kMost);
  return shape && counts && choice && assist;
}

Place scanned(const Place& place, double scanAngle, double scanPeriod, double time) {
  if (scanAngle == 0) return place;
  const double turn = toRadians(scanAngle / 2) * sin(2 * kPi * std::fmod(time, scanPeriod) / scanPeriod);
  const double sine = sin(turn);
  const double cosine = cos(turn);
  return {Basis{{cosine, 0, -sine}, solids::kUpwards, {sine, 0, cosine}} * place.linear, place.origin};
}

double leastAngle(const Solid& shape, const Vec3& apex, const Vec3& axis) {
  if (shape.isRound()) return RoundTarget(shape, apex, axis).leastAngle();
  // The angle's sine is the least, over t, of the solid's distance from the axis's point at t, divided by t. That is
  // convex in 1 / t, and falls as 1 / t grows while the way from the solid to that point leads away from the apex.
  constexpr int kMostHalvings = 60;
  const solids::Separation own = separation(apex, shape);
  if (own.gap <= 0) return 0;
  const auto sineSquared = [&](const Vec3& way) {
    return dot(way, axis) > 0 ? lengthSquared(cross(way, axis)) / lengthSquared(way) : 1;
  };
  Vec3 best = own.onSecond - apex;
  double least = sineSquared(best);
  double low = 0;
  double high = 1 / own.gap;
  for (int round = 0; round < kMostHalvings && high - low > high * 0x1p-20; ++round) {
    const double middle = (low + high) / 2;
    const solids::Separation apart = separation(apex + axis / middle, shape);
    if (apart.gap <= 0) return 0;
    const Vec3 way = apart.onSecond - apex;
    (dot(apart.direction, way) > 0 ? low : high) = middle;
    if (const double found = sineSquared(way); found < least) {
      least = found;
      best = way;
    }
  }
  return degreesBetween(best, axis);
}

}  // namespace conifer::runtime::cones
