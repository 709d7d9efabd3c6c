#pragma once

#include <bit>

#include "collision/collider_tree.h"
#include "spatial/bvh_draft.h"

namespace conifer {

/// Several times what floats can lose of a distance.
inline constexpr float kEntrySlack = 1 + 2e-6F;

/// The lanes whose boxes the probe enters within `limit`, and how far it goes first. It has no branch, so that the
/// compiler does several lanes at once.
inline LaneMask boxesEntered(const BoxPack& boxes, const BoxProbe& probe, float limit, PerLane<float>& entries) {
  PerLane<float> enter{};
  PerLane<float> leave;
  leave.fill(limit);
  for (int axis = 0; axis < 3; ++axis) {
    const float* nearFaces = boxes.faces[probe.nearFace[axis]].data();
    const float* farFaces = boxes.faces[probe.farFace[axis]].data();
    const float front = probe.front[axis];
    const float rear = probe.rear[axis];
    const float perStep = probe.perStep[axis];
    for (std::size_t lane = 0; lane < kPackWidth; ++lane) {
      const float in = (nearFaces[lane] - front) * perStep;
      const float out = (farFaces[lane] - rear) * perStep;
      enter[lane] = in > enter[lane] ? in : enter[lane];
      leave[lane] = out < leave[lane] ? out : leave[lane];
    }
  }
  entries = enter;
  LaneMask lanes = 0;
  for (std::size_t lane = 0; lane < kPackWidth; ++lane)
    lanes |= kLaneBits[lane] & (enter[lane] <= leave[lane] * kEntrySlack ? ~0U : 0U);
  return lanes;
}

/// Colliders that have been asked about often and have not changed, in a tree that cannot be edited. Its nodes are
/// full, small and side by side, and its cuts are the cheapest, so a sweep waits for memory far less than in a
/// ColliderTree.
class PackedColliders {
 public:
  /// Each of `boxes` has the index of its item.
  PackedColliders(std::span<const ColliderTree::Item> items, std::span<DraftItem> boxes);

  /// As ColliderTree::along. `limit` is kept up to date.
  void along(const BoxProbe& probe, float& limit, const std::function<double(const ColliderTree::Item&)>& visit) const;

 private:
  /// A child is the index of a node, or this bit and the index of an entry.
  static constexpr std::uint32_t kEntry = 1U << 31;

  struct alignas(64) Node {
    BoxPack boxes;
    PerLane<std::uint32_t> children;
    LaneMask used;
  };

  struct Entry {
    ColliderTree::Item item;
    const void* shape;  ///< The first that a sweep will read, so that it can be fetched beside the collider.
  };

  std::uint32_t layOut(const BvhDraft& draft, std::span<const ColliderTree::Item> items);
  std::uint32_t addEntry(const ColliderTree::Item& item);

  std::vector<Node> nodes_;
  std::vector<Entry> entries_;
};

}  // namespace conifer
