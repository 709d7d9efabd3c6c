#include "spatial/bvh_draft.h"

#include <bit>
#include <functional>

#include "base/runtime.h"

namespace conifer {
namespace {

constexpr int kBins = 16;
constexpr std::size_t kSamples = 256;
constexpr std::size_t kWorthThreads = 20'000;

struct Cut {
  int axis = 0;
  float place = 0;
  float cost = std::numeric_limits<float>::infinity();
};

/// X, Y, Z and one to spare, which the compiler then keeps in one register.
using Four = std::array<float, 4>;

template <class Combine>
Four combined(const Four& a, const Four& b, const Combine& combine) {
  return {combine(a[0], b[0]), combine(a[1], b[1]), combine(a[2], b[2]), combine(a[3], b[3])};
}

/// A DraftBox in the form that is quickest to add to.
struct alignas(16) Hold {
  Four min{DraftBox::kFar, DraftBox::kFar, DraftBox::kFar, DraftBox::kFar};
  Four max{-DraftBox::kFar, -DraftBox::kFar, -DraftBox::kFar, -DraftBox::kFar};

  /// The spare numbers are whatever lies beside the others, so that each corner is one load.
  static Hold of(const DraftBox& box) {
    const auto all = std::bit_cast<std::array<float, 6>>(box);
    return {{all[0], all[1], all[2], all[3]}, {all[3], all[4], all[5], all[2]}};
  }

  void add(const Hold& other) {
    min = combined(min, other.min, [](float a, float b) { return b < a ? b : a; });
    max = combined(max, other.max, [](float a, float b) { return a < b ? b : a; });
  }
  Four centre() const {
    return combined(min, max, [](float a, float b) { return (a + b) * 0.5F; });
  }
  DraftBox box() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }
};

inline float costOf(const Hold& hold, std::uint32_t count) {
  const std::uint32_t leaves = (count + std::uint32_t{kPackWidth} - 1) / std::uint32_t{kPackWidth};
  return hold.box().area() * static_cast<float>(leaves);
}

/// The items along one axis, in bins of equal width.
class Bins {
 public:
  void add(int bin, const Hold& hold, std::uint32_t count) {
    holds_[bin].add(hold);
    counts_[bin] += count;
    filled_ |= 1U << bin;
  }

  /// Shows `offer` each cut that has items on both sides, as the first bin above it and its cost.
  template <class Offer>
  void offerCuts(const Offer& offer) const {
    std::array<int, kBins> order;
    std::size_t filled = 0;
    for (unsigned left = filled_; left != 0; left &= left - 1) order[filled++] = std::countr_zero(left);
    std::array<float, kBins> costAbove;
    Hold side;
    std::uint32_t count = 0;
    for (std::size_t at = filled; at-- > 1;) {
      side.add(holds_[order[at]]);
      costAbove[at] = costOf(side, count += counts_[order[at]]);
    }
    side = {};
    count = 0;
    for (std::size_t at = 0; at + 1 < filled; ++at) {
      side.add(holds_[order[at]]);
      offer(order[at] + 1, costOf(side, count += counts_[order[at]]) + costAbove[at + 1]);
    }
  }

 private:
  std::array<Hold, kBins> holds_;
  std::array<std::uint32_t, kBins> counts_{};
  unsigned filled_ = 0;
};

/// The surface area heuristic: the cut that leaves the least (area x leaves) on its two sides, judged on a sample.
Cut cheapestCut(const DraftGroup& group) {
  const auto stride = static_cast<std::uint32_t>(1 + group.items.size() / kSamples);
  Hold centres;
  for (std::size_t i = 0; i < group.items.size(); i += stride) {
    const Four centre = Hold::of(group.items[i].box).centre();
    centres.add({centre, centre});
  }
  const Four width = combined(centres.min, centres.max,
                              [](float low, float high) { return std::max((high - low) / float{kBins}, 1e-30F); });
  const Four perWidth{1 / width[0], 1 / width[1], 1 / width[2], 0};

  std::array<Bins, 3> bins;
  for (std::size_t i = 0; i < group.items.size(); i += stride) {
    const Hold hold = Hold::of(group.items[i].box);
    const Four place = combined(combined(hold.centre(), centres.min, std::minus()), perWidth, std::multiplies());
    const auto binOn = [&](int axis) { return std::min(static_cast<int>(place[axis]), kBins - 1); };
    bins[0].add(binOn(0), hold, stride);
    bins[1].add(binOn(1), hold, stride);
    bins[2].add(binOn(2), hold, stride);
  }

  Cut best;
  for (int axis = 0; axis < 3; ++axis) {
    bins[axis].offerCuts([&](int bin, float cost) {
      if (cost < best.cost) best = {axis, centres.min[axis] + width[axis] * static_cast<float>(bin), cost};
    });
  }
  return best;
}

/// Parts the items from both ends inwards, and finds the box of each side on the way.
std::pair<DraftGroup, DraftGroup> partAt(const Cut& cut, std::span<DraftItem> items) {
  const auto onAxis = std::array{&Vec3f::x, &Vec3f::y, &Vec3f::z}[cut.axis];
  const auto isBelow = [&](const DraftItem& item) {
    return item.box.min.*onAxis + item.box.max.*onAxis < 2 * cut.place;
  };
  DraftBox below;
  DraftBox above;
  DraftItem* first = items.data();
  DraftItem* end = first + items.size();
  while (true) {
    while (first != end && isBelow(*first)) below.add((first++)->box);
    while (first != end && !isBelow(end[-1])) above.add((--end)->box);
    if (first == end) break;
    above.add(first->box);
    below.add((--end)->box);
    std::swap(first->box, end->box);
    std::swap((first++)->index, end->index);
  }
  const auto count = static_cast<std::size_t>(first - items.data());
  return {{items.first(count), below}, {items.subspan(count), above}};
}

/// Past half the greatest depth the cuts are even, so that no mesh can make the tree deeper than that.
std::pair<DraftGroup, DraftGroup> split(const DraftGroup& group, std::size_t depth) {
  const std::span<DraftItem> items = group.items;
  if (depth < BvhDraft::kMaxDepth / 2) {
    const auto sides = partAt(cheapestCut(group), items);
    if (!sides.first.items.empty() && !sides.second.items.empty()) return sides;
  }
  const std::size_t count = items.size() / 2;
  const int axis = largestAxis(Vec3(group.box.max - group.box.min));
  std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                           [&](const DraftItem& item) { return item.box.centre()[axis]; });
  return {DraftGroup::of(items.first(count)), DraftGroup::of(items.subspan(count))};
}

void grow(BvhDraft& draft, std::size_t depth) {
  std::vector<BvhDraft>& children = draft.children;
  children.reserve(kPackWidth);
  if (!draft.group.items.empty()) children.push_back({draft.group, {}});
  while (!children.empty() && children.size() < kPackWidth) {
    const auto urgency = [&](const BvhDraft& child) {
      if (child.group.items.size() <= kPackWidth) return -1.0F;
      return depth < BvhDraft::kMaxDepth / 2 ? child.group.box.area() : static_cast<float>(child.group.items.size());
    };
    BvhDraft& widest = *std::ranges::max_element(children, {}, urgency);
    if (widest.group.items.size() <= kPackWidth) break;
    const auto [below, above] = split(widest.group, depth);
    widest.group = below;
    children.push_back({above, {}});
  }

  const auto growChild = [&](std::size_t i) {
    if (children[i].group.items.size() > kPackWidth) grow(children[i], depth + 1);
  };
  if (draft.group.items.size() >= kWorthThreads) {
    parallelFor(children.size(), growChild);
  } else {
    for (std::size_t i = 0; i < children.size(); ++i) growChild(i);
  }
  draft.nodes = 1;
  draft.leaves = 0;
  for (const BvhDraft& child : children) {
    draft.nodes += child.nodes;
    draft.leaves += child.leaves;
  }
}

}  // namespace

DraftGroup DraftGroup::of(std::span<DraftItem> items) {
  DraftGroup group{items, {}};
  for (const DraftItem& item : items) group.box.add(item.box);
  return group;
}

BvhDraft BvhDraft::over(std::span<DraftItem> items) {
  BvhDraft root{DraftGroup::of(items), {}};
  grow(root, 0);
  return root;
}

}  // namespace conifer
