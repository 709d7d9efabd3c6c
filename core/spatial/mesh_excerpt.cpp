#include "spatial/mesh_excerpt.h"

#include <bit>

#include "geometry/sifting.h"
#include "spatial/mesh_search.h"

namespace conifer {

MeshExcerpt::MeshExcerpt(const PlacedMesh& mesh, const Aabb& region) : mesh_(mesh), region_(region) {
  // Several times what floats can lose, as a share of their largest operand.
  constexpr double kFloatError = 5e-7;
  const TriangleBvh& bvh = mesh.bvh();
  const Aabb exact =
      Transform{mesh.toLocal()}.bounds({region.min - mesh.place().origin, region.max - mesh.place().origin});
  const Aabb local = exact.grown(Vec3(kFloatError * (largest(max(abs(exact.min), abs(exact.max))) + bvh.reach())));
  const Vec3f low = local.min;
  const Vec3f high = local.max;
  const std::array wanted{low.x, low.y, low.z, high.x, high.y, high.z};

  TriangleBvh::Node madeNode;
  TrianglePack madeLeaf;
  std::array<std::uint32_t, TriangleBvh::kMaxDepth * kPackWidth> stack;
  stack[0] = bvh.nodeOver(local);
  for (std::size_t size = 1; size > 0 && count_ <= kMostTriangles;) {
    const std::uint32_t child = stack[--size];
    if ((child & TriangleBvh::kLeaf) == 0) {
      const TriangleBvh::Node& node = bvh.node(child, madeNode);
      for (LaneMask lanes = node.boxes.overlapping(wanted) & node.used; lanes != 0; lanes &= lanes - 1)
        stack[size++] = node.children[std::countr_zero(lanes)];
      continue;
    }
    const TrianglePack& leaf = bvh.leaf(child, madeLeaf);
    for (LaneMask lanes = boxesRound(leaf).overlapping(wanted) & leaf.usedLanes(); lanes != 0; lanes &= lanes - 1)
      take(leaf, static_cast<std::size_t>(std::countr_zero(lanes)));
  }
}

/// It fills the rest of the pack too, since unused lanes repeat the last triangle.
void MeshExcerpt::take(const TrianglePack& leaf, std::size_t lane) {
  const std::size_t place = count_++;
  if (place >= kMostTriangles) return;
  TrianglePack& pack = packs_[place / kPackWidth];
  for (std::size_t own = place % kPackWidth; own < kPackWidth; ++own) {
    pack.indices[own] = leaf.indices[lane];
    for (std::size_t row = 0; row < pack.coordinates.size(); ++row)
      pack.coordinates[row][own] = leaf.coordinates[row][lane];
  }
}

std::optional<Contact> MeshExcerpt::firstContact(const Sweep& box) const {
  if (count_ > kMostTriangles) return mesh_.firstContact(box);
  const std::span packs(packs_.data(), (count_ + kPackWidth - 1) / kPackWidth);
  return mesh_.contactOf(sweepBoxOver(packs, mesh_.spaceAt(box.start), box), box);
}

}  // namespace conifer
