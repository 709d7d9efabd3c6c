#include "collision/collider_tree.h"

#include <atomic>
#include <bit>
#include <cassert>

#include "base/prefetch.h"
#include "collision/packed_colliders.h"
#include "collision/world.h"

namespace conifer {
namespace {

/// A place along the Morton curve, and then a number that no other collider has.
using TreeKey = std::pair<std::uint64_t, std::uint64_t>;
/// Low X, Y and Z, then high.
using TreeBox = std::array<float, 6>;
using TreeItem = ColliderTree::Item;

/// Puts two zeros after each of the low 21 bits.
std::uint64_t spreadBits(std::uint64_t bits) {
  bits = (bits | bits << 32) & 0x1f00000000ffff;
  bits = (bits | bits << 16) & 0x1f0000ff0000ff;
  bits = (bits | bits << 8) & 0x100f00f00f00f00f;
  bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
  return (bits | bits << 2) & 0x1249249249249249;
}

std::uint64_t serialOf(const TreeItem& item) {
  return std::uint64_t{indexOf(item.body->id)} << 32 |
         static_cast<std::uint64_t>(item.collider - item.body->colliders.data());
}

TreeKey treeKeyOf(const TreeItem& item, const Vec3& centre) {
  constexpr double kCellsPerMetre = 8;
  constexpr double kLastCell = (1 << 21) - 1;
  // The origin is a third of the way across a cell of every size. If it were on their faces, all that stands about
  // y = 0 would be parted at the root into two trees that cover the same ground.
  constexpr double kOriginCell = 0xD5555;
  const auto cell = [&](double metres) {
    return spreadBits(static_cast<std::uint64_t>(std::clamp(metres * kCellsPerMetre + kOriginCell, 0.0, kLastCell)));
  };
  return {cell(centre.x) << 2 | cell(centre.z) << 1 | cell(centre.y), serialOf(item)};
}

TreeBox treeBoxOf(const Aabb& box) {
  TreeBox rounded;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = std::clamp(box.min[axis], -1e30, 1e30);
    const double high = std::clamp(box.max[axis], -1e30, 1e30);
    rounded[axis] = static_cast<float>(low - std::abs(low) * 0x1p-23 - 1e-30);
    rounded[axis + 3] = static_cast<float>(high + std::abs(high) * 0x1p-23 + 1e-30);
  }
  return rounded;
}

/// A tree's packed twin, and what leads up to making it. A copy is made to be edited, so it starts with none.
struct Packing {
  Packing() = default;
  Packing(const Packing& /*other*/) {}
  Packing& operator=(const Packing&) = delete;

  void forget() {
    sweeps.store(0, std::memory_order_relaxed);
    ready.store(false, std::memory_order_relaxed);
    tree.reset();
  }

  std::atomic<std::size_t> sweeps = 0;
  std::atomic<bool> ready = false;
  std::unique_ptr<const PackedColliders> tree;
};

constexpr double kLinesPerMetre = 2;
/// The lines lie off round numbers, where floors and what rests on them are.
constexpr double kLineOffset = 0.3;

/// The numbers of the lines of a grid next below the box's two corners.
Aabb linesRound(const Aabb& box) {
  return {floor(box.min * kLinesPerMetre + kLineOffset), floor(box.max * kLinesPerMetre + kLineOffset)};
}

/// Out to those lines.
Aabb loosened(const Aabb& box) {
  const Aabb lines = linesRound(box);
  return {(lines.min - kLineOffset - 1e-6) / kLinesPerMetre, (lines.max + 1.0 - kLineOffset + 1e-6) / kLinesPerMetre};
}

}  // namespace

/// Where an item with those bounds belongs.
struct ColliderTree::Slot {
  enum Tree : std::size_t { Large, Small, Moving, Nowhere };

  static Tree treeFor(const Item& item, const Aabb& bounds) {
    constexpr double kLarge = 32;
    const Vec3 size = bounds.size();
    if (!(size.x >= 0 && std::isfinite(size.x + size.y + size.z))) return Nowhere;  // A mesh with no triangles.
    if (largest(size) > kLarge) return Large;
    return item.body->carrier == ActorId::None ? Small : Moving;
  }

  Slot(const Item& item, const Aabb& bounds) : tree(treeFor(item, bounds)) {
    if (tree == Nowhere) return;
    const Aabb held = tree == Moving ? loosened(bounds) : bounds;
    key = treeKeyOf(item, tree == Moving ? floor(held.centre() / 2.0) * 2.0 : held.centre());
    box = treeBoxOf(held);
  }

  Tree tree;
  TreeKey key;
  TreeBox box{};
};

struct ColliderTree::Node {
  struct Lane {
    TreeKey key;
    TreeBox box{};
    TreeItem item;
    Cow<Node> child;
  };

  BoxPack boxes{};
  std::size_t count = 0;
  bool leaf = true;
  PerLane<Cow<Node>> children;
  PerLane<TreeItem> items;
  PerLane<TreeKey> keys;  ///< An item's own; or the least that belongs under a child, unless that is the first.

  std::size_t total = 0;    ///< Of a root: the items in its tree.
  mutable Packing packing;  ///< Of a root.

  LaneMask usedLanes() const { return (1U << count) - 1; }

  /// The lane under which the key belongs.
  std::size_t laneFor(const TreeKey& key) const {
    std::size_t lane = 0;
    while (lane + 1 < count && keys[lane + 1] <= key) ++lane;
    return lane;
  }

  TreeBox box() const {
    TreeBox whole;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const float* lows = boxes.faces[axis].data();
      const float* highs = boxes.faces[axis + 3].data();
      float low = lows[0];
      float high = highs[0];
      for (std::size_t lane = 1; lane < count; ++lane) {
        low = lows[lane] < low ? lows[lane] : low;
        high = highs[lane] > high ? highs[lane] : high;
      }
      whole[axis] = low;
      whole[axis + 3] = high;
    }
    return whole;
  }

  void setBox(std::size_t lane, const TreeBox& box) {
    for (std::size_t face = 0; face < 6; ++face) boxes.faces[face][lane] = box[face];
  }

  void put(std::size_t lane, Lane content) {
    keys[lane] = content.key;
    setBox(lane, content.box);
    items[lane] = content.item;
    children[lane] = std::move(content.child);
  }

  Lane take(std::size_t lane) {
    Lane content{keys[lane], {}, items[lane], std::move(children[lane])};
    for (std::size_t face = 0; face < 6; ++face) content.box[face] = boxes.faces[face][lane];
    return content;
  }

  /// If that overfills the node, it is split, and its upper part is returned.
  std::optional<Lane> add(std::size_t place, Lane content) {
    if (count < kPackWidth) {
      for (std::size_t lane = count++; lane > place; --lane) put(lane, take(lane - 1));
      put(place, std::move(content));
      return std::nullopt;
    }
    std::array<Lane, kPackWidth + 1> all;
    for (std::size_t lane = 0; lane < kPackWidth; ++lane) all[lane < place ? lane : lane + 1] = take(lane);
    all[place] = std::move(content);
    count = widestGap(all);
    Lane upper{leaf ? boundaryBetween(all[count - 1].key, all[count].key) : all[count].key};
    Node& sibling = upper.child.edit();
    sibling.leaf = leaf;
    for (std::size_t lane = 0; lane < count; ++lane) put(lane, std::move(all[lane]));
    for (std::size_t lane = count; lane < all.size(); ++lane) sibling.put(sibling.count++, std::move(all[lane]));
    upper.box = sibling.box();
    return upper;
  }

  /// The lane before which the curve crosses the face of the largest cell, and so jumps furthest.
  std::size_t widestGap(const std::array<Lane, kPackWidth + 1>& all) const {
    const auto width = [&](std::size_t lane) {
      const auto& [place, serial] = all[lane].key;
      if (leaf) return TreeKey(place ^ all[lane - 1].key.first, serial ^ all[lane - 1].key.second);
      // A boundary ends in as many zeros as its cell is large.
      return serial == 0 ? TreeKey(place & (~place + 1), ~serial) : TreeKey(0, serial & (~serial + 1));
    };
    std::size_t widest = 1;
    for (std::size_t lane = 2; lane < all.size(); ++lane) widest = width(lane) > width(widest) ? lane : widest;
    return widest;
  }

  /// The key with the most zeros at its end that is above `low` and no more than `high`.
  static TreeKey boundaryBetween(const TreeKey& low, const TreeKey& high) {
    const auto rounded = [](std::uint64_t from, std::uint64_t to) { return to & ~(std::bit_floor(from ^ to) - 1); };
    if (low.first != high.first) return {rounded(low.first, high.first), 0};
    return {high.first, rounded(low.second, high.second)};
  }

  std::optional<Lane> insert(Lane content) {
    const std::size_t lane = laneFor(content.key);
    if (leaf) {
      const std::size_t place = count > 0 && keys[lane] < content.key ? lane + 1 : lane;
      return add(place, std::move(content));
    }
    std::optional<Lane> upper = children[lane].edit().insert(std::move(content));
    setBox(lane, children[lane]->box());
    return upper ? add(lane + 1, std::move(*upper)) : std::nullopt;
  }

  /// Gives the key another item, or removes it if there is none.
  void change(const TreeKey& key, const TreeBox& box, const TreeItem* item) {
    const std::size_t lane = laneFor(key);
    assert(!leaf || keys[lane] == key);
    if (leaf && item) return put(lane, {key, box, *item});
    if (!leaf) {
      children[lane].edit().change(key, box, item);
      if (children[lane]->count > 0) return setBox(lane, children[lane]->box());
    }
    for (std::size_t next = lane + 1; next < count; ++next) put(next - 1, take(next));
    children[--count] = {};
  }

  /// `passes` gives a bit for each of a node's lanes.
  template <class Passes>
  void gather(const Passes& passes, std::vector<TreeItem>& found) const {
    for (LaneMask lanes = passes(*this); lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (leaf)
        found.push_back(items[lane]);
      else
        children[lane]->gather(passes, found);
    }
  }

  /// Starts what a lane leads to on its way from memory.
  void fetch(std::size_t lane) const {
    if (leaf) {
      prefetch(&items[lane].collider->simple);
      return;
    }
    prefetchLines<5>(&*children[lane]);
  }

  void along(const BoxProbe& probe, float& limit, const std::function<double(const TreeItem&)>& visit) const {
    PerLane<float> enter;
    PerLane<std::size_t> order;
    std::size_t met = 0;
    for (LaneMask lanes = boxesEntered(boxes, probe, limit, enter) & usedLanes(); lanes != 0; lanes &= lanes - 1)
      order[met++] = static_cast<std::size_t>(std::countr_zero(lanes));
    for (std::size_t next = 0; next < met; ++next) fetch(order[next]);
    for (std::size_t next = 0; next < met; ++next) {
      for (std::size_t other = next + 1; other < met; ++other) {
        if (enter[order[other]] < enter[order[next]]) std::swap(order[other], order[next]);
      }
      const std::size_t lane = order[next];
      if (enter[lane] > limit * kEntrySlack) return;
      if (leaf)
        limit = static_cast<float>(std::min(visit(items[lane]), 1e30));
      else
        children[lane]->along(probe, limit, visit);
    }
  }

  void listAll(std::vector<TreeItem>& all, std::vector<DraftItem>& drafts) const {
    for (std::size_t lane = 0; lane < count; ++lane) {
      if (!leaf) {
        children[lane]->listAll(all, drafts);
        continue;
      }
      const Aabb bounds = boxes.box(lane);
      drafts.push_back({{Vec3f(bounds.min), Vec3f(bounds.max)}, static_cast<std::uint32_t>(all.size())});
      all.push_back(items[lane]);
    }
  }

  /// Of a root. Packing a collider costs about what a sweep saves, so a tree is packed once it has been swept as many
  /// times as it has colliders. The thread that brings the count to that does the work, and the others go on without.
  const PackedColliders* packedIfDue() const {
    constexpr std::size_t kFewestWorthPacking = 64;
    if (packing.ready.load(std::memory_order_acquire)) return packing.tree.get();
    if (total < kFewestWorthPacking || packing.sweeps.fetch_add(1, std::memory_order_relaxed) != total) return nullptr;
    std::vector<TreeItem> all;
    std::vector<DraftItem> drafts;
    listAll(all, drafts);
    packing.tree = std::make_unique<const PackedColliders>(all, drafts);
    packing.ready.store(true, std::memory_order_release);
    return packing.tree.get();
  }
};

void ColliderTree::insert(const Item& item) {
  insert(Slot(item, item.collider->bounds), item);
}

void ColliderTree::remove(const Item& item) {
  remove(Slot(item, item.collider->bounds));
}

void ColliderTree::replace(const Item& before, const Item& after) {
  move(Slot(before, before.collider->bounds), Slot(after, after.collider->bounds), after);
}

void ColliderTree::follow(const Item& item, const Aabb& before) {
  const Aabb& after = item.collider->bounds;
  if (Slot::treeFor(item, before) == Slot::Moving && Slot::treeFor(item, after) == Slot::Moving &&
      linesRound(before) == linesRound(after))
    return;
  const Slot from(item, before);
  const Slot to(item, after);
  if (from.box != to.box || from.tree != to.tree || from.key != to.key) move(from, to, item);
}

void ColliderTree::insert(const Slot& slot, const Item& item) {
  if (slot.tree == Slot::Nowhere) return;
  Cow<Node>& root = roots_[slot.tree];
  root.edit().packing.forget();
  const std::size_t total = ++root.edit().total;
  std::optional<Node::Lane> upper = root.edit().insert({slot.key, slot.box, item});
  if (!upper) return;
  Node::Lane lower{.box = root->box()};
  std::swap(lower.child, root);
  root.edit().leaf = false;
  root.edit().total = total;
  root.edit().add(0, std::move(lower));
  root.edit().add(1, std::move(*upper));
}

void ColliderTree::remove(const Slot& slot) {
  if (slot.tree == Slot::Nowhere) return;
  Cow<Node>& root = roots_[slot.tree];
  const std::size_t total = root->total - 1;
  root.edit().change(slot.key, {}, nullptr);
  while (!root->leaf && root->count == 1) root = Cow<Node>(root->children[0]);
  root.edit().packing.forget();
  root.edit().total = total;
}

void ColliderTree::move(const Slot& from, const Slot& to, const Item& item) {
  if (from.tree == to.tree && from.key == to.key && to.tree != Slot::Nowhere) {
    roots_[to.tree].edit().packing.forget();
    roots_[to.tree].edit().change(to.key, to.box, &item);
    return;
  }
  remove(from);
  insert(to, item);
}

std::vector<ColliderTree::Item> ColliderTree::passing(const std::function<bool(const Aabb&)>& test) const {
  const auto passes = [&](const Node& node) {
    if (node.leaf && node.count == 1) return 1U;  // Its true bounds are tested below.
    LaneMask lanes = 0;
    for (std::size_t lane = 0; lane < node.count; ++lane) lanes |= (test(node.boxes.box(lane)) ? 1U : 0U) << lane;
    return lanes;
  };
  std::vector<Item> found;
  for (const Cow<Node>& root : roots_) {
    if (root) root->gather(passes, found);
  }
  std::erase_if(found, [&](const Item& item) { return !test(item.collider->bounds); });
  std::ranges::sort(found, {}, serialOf);
  return found;
}

std::vector<ColliderTree::Item> ColliderTree::overlapping(const Aabb& box) const {
  std::vector<Item> found;
  findOverlapping(box, found);
  return found;
}

void ColliderTree::findOverlapping(const Aabb& box, std::vector<Item>& found) const {
  const TreeBox wanted = treeBoxOf(box);
  const auto overlaps = [&](const Node& node) { return node.boxes.overlapping(wanted) & node.usedLanes(); };
  found.clear();
  for (const Cow<Node>& root : roots_) {
    if (root) root->gather(overlaps, found);
  }
  std::erase_if(found, [&](const Item& item) { return !item.collider->bounds.overlaps(box); });
  std::ranges::sort(found, {}, serialOf);
}

void ColliderTree::along(const Sweep& sweep, const std::function<double(const Item&)>& visit) const {
  const Vec3 half = sweep.halfSize();
  const BoxProbe probe(sweep.start, sweep.direction, half + (2e-7 * largest(abs(sweep.start) + half) + 2e-6));
  auto limit = static_cast<float>(std::min(sweep.length, 1e30));
  for (const Cow<Node>& root : roots_) {
    if (!root) continue;
    if (const PackedColliders* packed = root->packedIfDue())
      packed->along(probe, limit, visit);
    else
      root->along(probe, limit, visit);
  }
}

}  // namespace conifer
