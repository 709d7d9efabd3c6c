#pragma once

#include "runtime/cone/host.h"

namespace conifer::runtime::cones {

/// Finds points of a target for one cone: by geometry if it is a solid, and through the host if it is a mesh. Points
/// are in the world.
class Finder {
 public:
  /// `hull` is null unless that is the cone's method.
  Finder(const Volume& volume, const Outline* hull, Host& host) : volume_(volume), hull_(hull), host_(host) {}

  /// In the cone's own frame.
  Bounds ownBoundsOf(const Target& target) const;
  std::optional<Contact> firstContact(const Target& target, const Sweep& sweep) const;
  /// No engine has such a query for a mesh.
  std::optional<Vec3> closestPoint(const Target& target, const Vec3& point) const;

  /// The point that is in the cone, or the hull, and nearest the apex. One beyond `reach` may be passed over.
  std::optional<Vec3> nearestInside(const Target& target, double reach) const;
  /// From the axis, in degrees, and from the apex. `known` is a point of the target.
  double leastAngle(const Target& target, const Vec3& known) const;
  double leastDistance(const Target& target, const Vec3& known) const;

  bool hidden(const Target& target, const Vec3& point) const;
  /// The first that is not hidden of `count` points spread over the target's part in the cone: its top, its sides, its
  /// middle, its foot, its corners, and then anywhere.
  std::optional<Vec3> visibleAmongSpread(const Target& target, int count) const;
  /// Of a sphere or a capsule that the apex is outside: the point that gives it its least angle, if that is in the cone
  /// and not hidden. It is the last part to go behind a figure that stands further from the axis.
  std::optional<Vec3> visibleAtLeastAngle(const Target& target) const;
  /// The nearest that is not hidden of the points that a dense fan of rays finds.
  std::optional<Vec3> visibleInFan(const Target& target) const;

 private:
  /// The angles to the right and up, in radians, between which the cone and the target are both seen from the apex.
  struct Span {
    Vec3 low;
    Vec3 high;
  };

  const Reach& reach() const { return hull_ ? static_cast<const Reach&>(*hull_) : volume_; }
  Span spanOf(const Target& target) const;
  /// `line` is from the apex, in the cone's own frame.
  std::optional<Vec3> castAt(const Target& target, const Vec3& line) const;
  template <class Measure>
  std::optional<Vec3> searchByRays(const Target& mesh, const Measure& measure) const;

  const Volume& volume_;
  const Outline* hull_;
  Host& host_;
};

}  // namespace conifer::runtime::cones
