#include "spatial/bvh_draft.h"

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

/// The surface area heuristic: the cut that leaves the least (area x leaves) on its two sides, judged on a sample.
Cut cheapestCut(const DraftGroup& group) {
  struct Bin {
    DraftBox box;
    std::size_t count = 0;

    void add(const Bin& other) {
      box.add(other.box);
      count += other.count;
    }
    float cost() const {
      const std::size_t leaves = (count + kPackWidth - 1) / kPackWidth;
      return box.area() * static_cast<float>(leaves);
    }
  };

  const std::size_t stride = 1 + group.items.size() / kSamples;
  DraftBox centres;
  for (std::size_t i = 0; i < group.items.size(); i += stride)
    centres.add({group.items[i].box.centre(), group.items[i].box.centre()});
  const Vec3f width = glm::max((centres.max - centres.min) / float{kBins}, Vec3f(1e-30F));
  const Vec3f perWidth = 1.0F / width;

  std::array<std::array<Bin, kBins>, 3> bins;
  for (std::size_t i = 0; i < group.items.size(); i += stride) {
    const Vec3f place = (group.items[i].box.centre() - centres.min) * perWidth;
    for (int axis = 0; axis < 3; ++axis)
      bins[axis][std::min(static_cast<int>(place[axis]), kBins - 1)].add({group.items[i].box, stride});
  }

  Cut best;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, kBins> above = bins[axis];
    for (int bin = kBins - 2; bin > 0; --bin) above[bin].add(above[bin + 1]);
    Bin below;
    for (int bin = 1; bin < kBins; ++bin) {
      below.add(bins[axis][bin - 1]);
      if (below.count == 0 || above[bin].count == 0) continue;
      const float cost = below.cost() + above[bin].cost();
      if (cost < best.cost) best = {axis, centres.min[axis] + width[axis] * static_cast<float>(bin), cost};
    }
  }
  return best;
}

/// Past half the greatest depth the cuts are even, so that no mesh can make the tree deeper than that.
std::pair<DraftGroup, DraftGroup> split(const DraftGroup& group, std::size_t depth) {
  const std::span<DraftItem> items = group.items;
  std::size_t count = 0;
  if (depth < BvhDraft::kMaxDepth / 2) {
    const Cut cut = cheapestCut(group);
    const auto isBelow = [&](const DraftItem& item) {
      return coordinate(item.box.min + item.box.max, cut.axis) < 2 * cut.place;
    };
    count = std::partition(items.begin(), items.end(), isBelow) - items.begin();
  }
  if (count == 0 || count == items.size()) {
    count = items.size() / 2;
    const int axis = largestAxis(Vec3(group.box.max - group.box.min));
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                             [&](const DraftItem& item) { return item.box.centre()[axis]; });
  }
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
