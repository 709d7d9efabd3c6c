#pragma once

#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

#include "base/prefetch.h"
#include "geometry/mesh.h"
#include "geometry/packs.h"

namespace conifer {

struct BvhDraft;

/// A bounding volume hierarchy with eight children to a node and eight triangles to a leaf, so that each step of a
/// search is one SIMD kernel. It is in the mesh's own coordinates, and every instance shares it.
class TriangleBvh {
 public:
  /// A child is the index of a node, or this bit and the index of a leaf.
  static constexpr std::uint32_t kLeaf = 1U << 31;
  /// The builder keeps within this, which bounds a search's stack.
  static constexpr std::size_t kMaxDepth = 40;

  struct alignas(64) Node {
    BoxPack boxes;
    PerLane<std::uint32_t> children;
    LaneMask used;
  };

  explicit TriangleBvh(std::shared_ptr<const Mesh> mesh);

  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  const Aabb& bounds() const { return bounds_; }

  /// No coordinate is further than this from zero.
  double reach() const { return reach_; }

  /// Node 0 is the root.
  const Node& node(std::uint32_t child) const { return nodes_[child]; }
  const TrianglePack& leaf(std::uint32_t child) const { return leaves_[child & ~kLeaf]; }

  /// If the mesh only stands for a heightfield, searches go through that, by these two, which make what they return.
  const Heightfield* heightfield() const { return heightfield_; }
  const Node& node(std::uint32_t child, Node& made) const { return heightfield_ ? unpack(child, made) : node(child); }
  const TrianglePack& leaf(std::uint32_t child, TrianglePack& made) const {
    return heightfield_ ? unpack(child, made) : leaf(child);
  }
  /// A node of the heightfield under which lies all that a search within `box` can meet.
  std::uint32_t nodeOver(const Aabb& box) const;

  /// The triangles that searches meet, by the index that a leaf gives them.
  std::size_t triangles() const;
  Triangle triangle(std::uint32_t index) const;

  /// Starts a child on its way from memory.
  void prefetch(std::uint32_t child) const { prefetchLines<sizeof(TrianglePack) / kCacheLine>(addressOf(child)); }

  /// The same for the children of a node near the foot of a large tree, without reading the node. They then arrive
  /// beside it and not after it.
  void prefetchChildren(std::uint32_t node) const {
    if (broods_.empty()) return;
    const Brood brood = broods_[node];
    if (brood.leaves == 0) conifer::prefetch(broods_.data() + brood.first);
    const char* bytes = addressOf(brood.leaves << 31 | brood.first);
    const std::size_t step = brood.leaves != 0 ? sizeof(TrianglePack) : sizeof(Node);
    for (std::size_t child = 0; child < brood.count; ++child)
      prefetchLines<sizeof(TrianglePack) / kCacheLine>(bytes + child * step);
  }

 private:
  /// Children of one node that lie side by side. The count is zero where they are likely to be in the cache already.
  struct Brood {
    std::uint32_t count : 4;
    std::uint32_t first : 27;
    std::uint32_t leaves : 1;
  };

  /// With no branch, since a child is as likely to be of one kind as of the other.
  const char* addressOf(std::uint32_t child) const {
    const std::size_t index = child & ~kLeaf;
    const auto ifNode = reinterpret_cast<std::uintptr_t>(nodes_.data()) + index * sizeof(Node);
    const auto ifLeaf = reinterpret_cast<std::uintptr_t>(leaves_.data()) + index * sizeof(TrianglePack);
    return std::bit_cast<const char*>(ifNode ^ ((ifNode ^ ifLeaf) & (0 - std::uintptr_t{child >> 31})));
  }
  void layOut(const BvhDraft& draft, std::uint32_t index);
  const Node& unpack(std::uint32_t child, Node& made) const;
  const TrianglePack& unpack(std::uint32_t child, TrianglePack& made) const;

  std::shared_ptr<const Mesh> mesh_;
  const Heightfield* heightfield_ = nullptr;
  Aabb bounds_;
  double reach_ = 0;
  std::vector<Node> nodes_;
  std::vector<TrianglePack> leaves_;
  std::vector<Brood> broods_;  ///< One for each node; or none, if the tree is small enough to stay in the cache.
};

}  // namespace conifer
