#pragma once

#include <array>
#include <optional>

#include "spatial/placed_mesh.h"

namespace conifer {

/// A copy of the few triangles that a mesh has in a small region. A walker stays there for many steps, and its sweeps
/// then need no tree.
class MeshExcerpt {
 public:
  MeshExcerpt(const PlacedMesh& mesh, const Aabb& region);

  /// Whether it was taken from that mesh, where it now stands.
  bool isOf(const PlacedMesh& mesh) const { return &mesh.bvh() == &mesh_.bvh() && mesh.place() == mesh_.place(); }
  const Aabb& region() const { return region_; }

  /// The mesh's own answer, for a box that stays within the region.
  std::optional<Contact> firstContact(const Sweep& box) const;

 private:
  static constexpr std::size_t kMostTriangles = 3 * kPackWidth;

  void take(const TrianglePack& leaf, std::size_t lane);

  PlacedMesh mesh_;
  Aabb region_;
  std::size_t count_ = 0;  ///< Past the most, the mesh is too fine here, and is searched as usual.
  std::array<TrianglePack, kMostTriangles / kPackWidth> packs_;
};

}  // namespace conifer
