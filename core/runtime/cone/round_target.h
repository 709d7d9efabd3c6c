#pragma once

#include <optional>
#include <utility>

#include "runtime/cone/volume.h"

namespace conifer::runtime::cones {

/// A sphere or a capsule, seen from a cone's apex. Figures are capsules, so these have answers of their own, which cost
/// far less than the searches that serve any solid. A capsule is taken as a ball that slides along a line.
class RoundTarget {
 public:
  /// `shape.isRound()` must hold, and `axis` has unit length.
  RoundTarget(const Solid& shape, const Vec3& apex, const Vec3& axis);

  /// In degrees from the axis. It is exact below 90.
  double leastAngle() const;
  /// The sine of that angle; or 1 from 90 degrees on.
  double leastSine() const;

  /// From the apex, the nearest point that lies within the angle whose sine and cosine these are, at any depth.
  std::optional<Vec3> nearestWithin(double sine, double cosine) const;

  /// From the apex, which must lie outside, the nearest of the points that have the least angle.
  Vec3 wayToLeastAngle() const;

  /// How far a ray from the apex goes to meet it. `direction` has unit length.
  std::optional<double> entryAlong(const Vec3& direction) const;

 private:
  /// Where along the line a ball's centre is, and a point that goes with that ball.
  struct Slide {
    double along = 0;
    Vec3 point;
    bool touches = false;
    double pull = 0;  ///< How far the point lies beyond the centre, along the line.
  };

  Vec3 centreAt(double along) const { return middle_ + line_ * along; }
  double nearestToApex() const { return std::clamp(-dot(middle_, line_), -half_, half_); }
  /// Where the ball is that comes to the least angle from the axis.
  double nearestToAxis() const;
  /// The cosine of a ball's least angle from the axis, and its sine, both times the same positive number.
  std::pair<double, double> turnToBall(double along) const;
  /// The ball's nearest point to the apex within the angle; or if it has none, the cone's nearest point to the ball.
  Slide slideTo(double along, double sine, double cosine) const;

  Vec3 axis_;
  Vec3 middle_;  ///< From the apex.
  Vec3 line_;    ///< Unit length.
  double half_;
  double radius_;
};

}  // namespace conifer::runtime::cones
