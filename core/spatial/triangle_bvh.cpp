#include "spatial/triangle_bvh.h"

#include <span>

#include "base/system.h"
#include "geometry/heightfield.h"
#include "spatial/bvh_draft.h"

namespace conifer {
namespace {

static_assert(TriangleBvh::kMaxDepth == BvhDraft::kMaxDepth);

/// Up to this many leaves stay in a processor's cache while they are searched.
constexpr std::size_t kLeavesInCache = 8192;
/// A node over more leaves than this is met so often that its children stay there too.
constexpr std::size_t kLeavesOfColdNode = 400;

TrianglePack pack(const Mesh& mesh, std::span<const DraftItem> items) {
  TrianglePack leaf{};
  for (std::size_t lane = 0; lane < kPackWidth; ++lane) {
    leaf.indices[lane] = items[std::min(lane, items.size() - 1)].index;
    const Mesh::Face& face = mesh.faces[leaf.indices[lane]];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Vec3f& position = mesh.positions[face[corner]];
      leaf.coordinates[3 * corner][lane] = position.x;
      leaf.coordinates[3 * corner + 1][lane] = position.y;
      leaf.coordinates[3 * corner + 2][lane] = position.z;
    }
  }
  return leaf;
}

}  // namespace

TriangleBvh::TriangleBvh(std::shared_ptr<const Mesh> mesh)
    : mesh_(std::move(mesh)), heightfield_(mesh_->heightfield.get()) {
  std::vector<DraftItem> items;
  items.reserve(mesh_->faces.size());
  preferLargePages(items.data(), items.capacity() * sizeof(DraftItem));
  for (const Mesh::Face& face : mesh_->faces) {
    const auto index = static_cast<std::uint32_t>(items.size());
    DraftItem& item = items.emplace_back();
    item.index = index;
    for (const std::uint32_t corner : face) item.box.add({mesh_->positions[corner], mesh_->positions[corner]});
  }
  const BvhDraft root = BvhDraft::over(items);
  if (!items.empty()) bounds_ = {Vec3(root.group.box.min), Vec3(root.group.box.max)};
  if (heightfield_) bounds_ = heightfield_->bounds();
  if (!bounds_.empty()) reach_ = largest(max(abs(bounds_.min), abs(bounds_.max)));
  nodes_.reserve(root.nodes);
  leaves_.reserve(root.leaves);
  preferLargePages(nodes_.data(), root.nodes * sizeof(Node));
  preferLargePages(leaves_.data(), root.leaves * sizeof(TrianglePack));
  if (root.leaves > kLeavesInCache && !heightfield_) broods_.resize(root.nodes);
  nodes_.emplace_back();
  layOut(root, 0);
}

/// The nodes among a node's children lie side by side, and so do the leaves.
void TriangleBvh::layOut(const BvhDraft& draft, std::uint32_t index) {
  const auto firstNode = static_cast<std::uint32_t>(nodes_.size());
  const auto firstLeaf = static_cast<std::uint32_t>(leaves_.size());
  Node node{.used = (1U << draft.children.size()) - 1};
  for (std::size_t lane = 0; lane < kPackWidth; ++lane) DraftBox().putIn(node.boxes, lane);
  for (std::size_t lane = 0; lane < draft.children.size(); ++lane) {
    const BvhDraft& child = draft.children[lane];
    child.group.box.putIn(node.boxes, lane);
    node.children[lane] = static_cast<std::uint32_t>(child.nodes == 0 ? leaves_.size() | kLeaf : nodes_.size());
    if (child.nodes == 0)
      leaves_.push_back(pack(*mesh_, child.group.items));
    else
      nodes_.emplace_back();
  }
  nodes_[index] = node;
  if (!broods_.empty()) {
    const auto nodes = static_cast<std::uint32_t>(nodes_.size()) - firstNode;
    const auto leaves = static_cast<std::uint32_t>(leaves_.size()) - firstLeaf;
    broods_[index] = leaves >= nodes ? Brood{leaves, firstLeaf, 1} : Brood{nodes, firstNode, 0};
    if (draft.leaves > kLeavesOfColdNode) broods_[index].count = 0;
  }
  for (std::size_t lane = 0; lane < draft.children.size(); ++lane) {
    if (draft.children[lane].nodes != 0) layOut(draft.children[lane], node.children[lane]);
  }
}

static_assert(Heightfield::kLeaf == TriangleBvh::kLeaf);

const TriangleBvh::Node& TriangleBvh::unpack(std::uint32_t child, Node& made) const {
  made.used = heightfield_->unpackNode(child, made.boxes, made.children);
  return made;
}

const TrianglePack& TriangleBvh::unpack(std::uint32_t child, TrianglePack& made) const {
  heightfield_->unpackLeaf(child, made);
  return made;
}

std::uint32_t TriangleBvh::nodeOver(const Aabb& box) const {
  return heightfield_ ? heightfield_->nodeOver(box) : 0;
}

std::size_t TriangleBvh::triangles() const {
  return heightfield_ ? heightfield_->triangles() : mesh_->faces.size();
}

Triangle TriangleBvh::triangle(std::uint32_t index) const {
  return heightfield_ ? heightfield_->triangle(index) : mesh_->triangle(index);
}

}  // namespace conifer
