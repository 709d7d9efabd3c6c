#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "geometry/sweep.h"
#include "geometry/transform.h"
#include "spatial/triangle_bvh.h"

namespace conifer {

struct Found;

/// An instance of a mesh in the world. Boxes are searched in the mesh's own coordinates and triangles are tested in
/// the world's, so any scale, shear or mirror is exact and needs no tree of its own.
class PlacedMesh {
 public:
  PlacedMesh(std::shared_ptr<const TriangleBvh> bvh, const Transform& place, bool twoSided = false);

  const TriangleBvh& bvh() const { return *bvh_; }
  const Transform& place() const { return place_; }
  /// Whether the backs of its triangles stop sweeps under an engine's rules too.
  bool twoSided() const { return twoSided_; }
  const Mat3& toLocal() const { return toLocal_; }
  /// The most that a world length can grow on its way into the mesh's coordinates.
  double localStretch() const { return localStretch_; }
  QuerySpace spaceAt(const Vec3& start) const {
    return {onlyShifted_ ? nullptr : &place_.linear, start - place_.origin};
  }

  Aabb bounds() const { return place_.bounds(bvh_->bounds()); }
  PlacedMesh moved(const Transform& motion) const { return {bvh_, motion * place_, twoSided_}; }

  /// Of triangles that are met at the same distance, the first in the mesh is reported.
  std::optional<Contact> firstContact(const Sweep& sweep, Faces faces = Faces::Both) const;

  /// From what a search for that sphere or box found. The sphere must have started clear.
  std::optional<Contact> contactOf(const Found& found, const Sweep& sweep) const;

  /// The nearest point of the mesh, if there is one within `reach`.
  std::optional<Contact> nearestSurface(const Vec3& point, double reach) const;

  /// Whether `accepts` holds for any triangle in a part of the mesh whose bounds pass `mayHold`. Both see world space.
  bool anyTriangle(const std::function<bool(const Aabb&)>& mayHold,
                   const std::function<bool(const Triangle&)>& accepts) const;

 private:
  std::shared_ptr<const TriangleBvh> bvh_;
  Transform place_;
  Mat3 toLocal_;
  double localStretch_;
  bool onlyShifted_;
  bool twoSided_;
};

/// For a sphere or a box, and a triangle that is in no mesh.
std::optional<Contact> firstContact(const Triangle& triangle, const Sweep& sweep);

}  // namespace conifer
