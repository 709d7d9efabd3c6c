#pragma once

#include <optional>
#include <utility>

#include "runtime/cone/cone_api.h"
#include "runtime/solid/common_point.h"
#include "runtime/solid/contact.h"
#include "runtime/support/memory.h"

namespace conifer::runtime::cones {

using solids::Basis;
using solids::Bounds;
using solids::Contact;
using solids::Place;
using solids::Solid;
using solids::Sweep;
using solids::Wall;

/// What a cone holds, in its own frame: the apex is the origin, X is right, Y is up and the axis is -Z.
class Reach : public solids::Region {
 public:
  /// Round what it holds, down to that depth.
  virtual Bounds boundsTo(double depth) const = 0;
  /// The greatest slopes, to the right and up, of a line from the apex that stays in it.
  virtual Vec3 widest() const = 0;
  /// From the apex to where a line with these slopes leaves it. A line that is too steep may be brought in to the rim.
  virtual Vec3 lineAt(double right, double up) const = 0;
};

/// The true solid cone, with a flat cap.
class Volume final : public Reach {
 public:
  /// `where` has no scale.
  Volume(const Place& where, double reach, double fullAngle);
  /// For a host that already knows the sine and the cosine.
  Volume(const Place& where, double reach, double half, double sineOfHalf, double cosineOfHalf)
      : place(where), axis(-where.linear.z), length(reach), halfAngle(half), sine(sineOfHalf), cosine(cosineOfHalf) {}

  Place place;  ///< From its own frame to the world.
  Vec3 axis;
  double length;
  double halfAngle;  ///< Degrees.
  double sine;
  double cosine;

  const Vec3& apex() const { return place.origin; }
  Place toOwnFrame() const { return {place.linear.transposed(), -place.linear.project(apex())}; }
  Vec3 onAxis(double distance) const { return apex() + axis * distance; }
  double depthOf(const Vec3& point) const { return dot(point - apex(), axis); }
  double radiusAt(double distance) const { return distance * sine / cosine; }
  /// The part of an offset from the apex that lies across the axis.
  Vec3 acrossTo(const Vec3& offset) const { return cross(axis, cross(offset, axis)); }
  /// The normal of the plane that touches its side where that faces an offset from the apex. It is as long as the
  /// offset is far from the axis, which comes second.
  std::pair<Vec3, double> sideFacing(const Vec3& offset) const {
    const Vec3 across = acrossTo(offset);
    const double apart = runtime::length(across);
    return {across * cosine - axis * (sine * apart), apart};
  }
  /// Degrees off the axis, seen from the apex.
  double angleTo(const Vec3& point) const;

  /// False only if the cone cannot touch anything in a box of the world.
  bool mayTouch(const Bounds& box) const;
  /// The point of the solid that is in the cone and nearest the apex, if there is one within `reach`. In the world.
  std::optional<Vec3> nearestIn(const Solid& shape, double reach) const;

  Wall wallFacing(const Vec3& point) const override;
  Bounds boundsTo(double depth) const override;
  Vec3 widest() const override { return {radiusAt(1), radiusAt(1), 0}; }
  Vec3 lineAt(double right, double up) const override;
};

/// The polyhedron of the hull method.
class Outline final : public Reach {
 public:
  explicit Outline(Memory memory = {}) : rim_(memory), walls_(memory) {}

  /// Does nothing if it has that shape already.
  void fit(const ConiferCone& cone);

  /// A pyramid's base; or a sector's level cut through the apex, which comes first.
  const Array<Vec3>& rim() const { return rim_; }
  const Bounds& bounds() const { return bounds_; }

  /// These two are in its own frame.
  bool mayTouch(const Bounds& box) const;
  std::optional<Vec3> nearestIn(const Solid& shape, double reach) const;

  Wall wallFacing(const Vec3& point) const override;
  Bounds boundsTo(double /*depth*/) const override { return bounds_; }
  Vec3 widest() const override { return widest_; }
  Vec3 lineAt(double right, double up) const override;

 private:
  void traceRim();

  ConiferCone cone_{};
  Array<Vec3> rim_;
  Array<Wall> walls_;
  Bounds bounds_;
  Vec3 widest_;
};

/// Whether each of the cone's numbers is in its range.
bool isSound(const ConiferCone& cone);

/// The place turned left, about the vertical, by scanAngle / 2 sin(2 pi time / scanPeriod).
Place scanned(const Place& place, double scanAngle, double scanPeriod, double time);

/// In degrees, the least angle between the line from `apex` along the unit vector `axis` and any point of the solid.
/// It is exact below 90 degrees.
double leastAngle(const Solid& shape, const Vec3& apex, const Vec3& axis);

}  // namespace conifer::runtime::cones
