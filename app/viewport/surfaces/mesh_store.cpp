#include "viewport/surfaces/mesh_store.h"

#include <chrono>

namespace conifer {
namespace {

constexpr std::size_t kFewestFacesForDetail = 200;
constexpr std::size_t kFacesOfLargeMesh = 50'000;
constexpr std::size_t kMostReliefChunks = 600;

/// A relief's squares are kept to this many times the allowed error, even on level ground, for the sake of its shading.
constexpr double kWidestSquare = 14;

using UsersOfNodes = std::map<std::uint32_t, std::vector<MeshStore::Piece::User>>;

/// Walks down from a node until the detail is fine enough for where the surface stands.
struct DetailChoice {
  const Scene& scene;
  const Patch& patch;
  const DetailTree& tree;
  const Surface& surface;
  UsersOfNodes& chosen;
  double scale = std::sqrt(std::max({lengthSquared(surface.place.linear[0]), lengthSquared(surface.place.linear[1]),
                                     lengthSquared(surface.place.linear[2])}));

  void choose(std::uint32_t index, const Aabb& bounds) const {
    const double allowed = scene.allowedError(bounds);
    while (tree.nodes[index].children.size() == 1 && tree.nodes[index].error * scale > allowed)
      index = tree.nodes[index].children.front();
    const DetailTree::Node& node = tree.nodes[index];
    if (node.error * scale <= allowed) return chosen[index].push_back({&surface, node.error * scale});
    for (const std::uint32_t child : node.children) {
      const Aabb within = surface.place.bounds(tree.nodes[child].bounds);
      if (patch.mayShow(within)) choose(child, within);
    }
  }
};

}  // namespace

std::vector<MeshStore::Piece> MeshStore::piecesOf(const Scene& scene, const Patch& patch,
                                                  std::span<const Surface* const> surfaces) {
  if (surfaces.front()->relief) return piecesOfRelief(scene, patch, *surfaces.front());
  const Mesh& mesh = *surfaces.front()->mesh;
  const HeldMesh& held = meshes_.of(surfaces.front()->mesh);
  std::vector<Piece> pieces;
  if (!held.finished) {
    std::vector<Piece::User> users;
    users.reserve(surfaces.size());
    for (const Surface* surface : surfaces) users.push_back({surface});
    for (const Mesh::Part& part : mesh.parts)
      pieces.push_back({&held, &part.material, part.firstFace, part.faceCount, false, users});
    return pieces;
  }

  UsersOfNodes chosen;
  for (const Surface* surface : surfaces) {
    if (largest(surface->bounds.size()) < scene.allowedError(surface->bounds)) continue;
    const DetailChoice choice{scene, patch, *held.tree, *surface, chosen};
    for (const std::uint32_t root : held.tree->roots) choice.choose(root, surface->bounds);
  }
  // Each part is drawn from near to far, so that what is hidden is never shaded.
  std::vector<std::tuple<std::uint32_t, double, std::uint32_t>> order;
  for (const auto& [index, users] : chosen) {
    const DetailTree::Node& node = held.tree->nodes[index];
    order.emplace_back(node.part, scene.distanceTo(users.front().surface->place.bounds(node.bounds)), index);
  }
  std::ranges::sort(order);
  for (const auto& [part, away, index] : order) {
    const DetailTree::Node& node = held.tree->nodes[index];
    const bool beyondShadows =
        mesh.faces.size() >= kFacesOfLargeMesh && std::ranges::all_of(chosen[index], [&](const Piece::User& user) {
          return scene.beyondShadows(user.surface->place.bounds(node.bounds), user.error);
        });
    pieces.push_back({&held, &mesh.parts[part].material, node.firstFace, node.faceCount, node.faceted,
                      std::move(chosen[index]), beyondShadows});
  }
  return pieces;
}

std::vector<MeshStore::Piece> MeshStore::piecesOfRelief(const Scene& scene, const Patch& patch,
                                                        const Surface& surface) {
  static const Material plain;
  HeldRelief& held = reliefs_.of(surface.relief);
  const double square = std::max(length(surface.place.linear[0]), length(surface.place.linear[2]));
  std::vector<Piece> pieces;
  std::vector<ReliefTree::Chunk> open{held.tree.root()};
  while (!open.empty()) {
    const ReliefTree::Chunk chunk = open.back();
    open.pop_back();
    const Aabb bounds = surface.place.bounds(held.tree.boundsOf(chunk));
    if (!patch.mayShow(bounds)) continue;
    const double error = held.tree.errorOf(chunk) * length(surface.place.linear[1]);
    // Rough ground need have no squares smaller than a few pixels, however far they stray.
    const double side = square * (1 << chunk.level);
    if (chunk.level > 0 && std::clamp(error, side / kWidestSquare, side / 4) > scene.allowedError(bounds)) {
      std::ranges::copy(held.tree.childrenOf(chunk), std::back_inserter(open));
      continue;
    }
    auto kept = held.chunks.find(chunk);
    if (kept == held.chunks.end()) kept = held.chunks.try_emplace(chunk, held.tree.meshOf(chunk)).first;
    kept->second.used = true;
    const auto faces = static_cast<std::size_t>(kept->second.faces.count());
    pieces.push_back({&kept->second,
                      &plain,
                      0,
                      faces,
                      false,
                      {{&surface, std::min(error, side / 4)}},
                      scene.beyondShadows(bounds, side)});
  }
  return pieces;
}

void MeshStore::advance(const Mesh& mesh, HeldMesh& held) {
  if (!held.tree) held.tree.emplace(mesh);
  if (held.tree->build(mesh)) return;
  held.layout.bind();
  held.faces.upload(std::exchange(held.tree->faces, {}), GL_ELEMENT_ARRAY_BUFFER);
  glBindVertexArray(0);
  held.finished = true;
  ++simplified_;
}

void MeshStore::simplifyNow(const std::shared_ptr<const Mesh>& mesh) {
  HeldMesh& held = meshes_.of(mesh);
  while (!held.finished) advance(*mesh, held);
}

bool MeshStore::simplifySome() {
  const auto until = std::chrono::steady_clock::now() + std::chrono::milliseconds(10);
  bool more = false;
  meshes_.forEach([&](const Mesh& mesh, HeldMesh& held) {
    if (mesh.faces.size() < kFewestFacesForDetail) return;
    while (!held.finished && !more) {
      advance(mesh, held);
      more = std::chrono::steady_clock::now() > until;
    }
  });
  return more;
}

void MeshStore::dropUnused() {
  meshes_.dropUnused();
  reliefs_.dropUnused();
  std::size_t count = 0;
  reliefs_.forEach([&](const Relief& /*relief*/, const HeldRelief& held) { count += held.chunks.size(); });
  if (count <= kMostReliefChunks) return;
  reliefs_.forEach([&](const Relief& /*relief*/, HeldRelief& held) {
    std::erase_if(held.chunks, [](const auto& entry) { return !entry.second.used; });
    for (auto& [place, chunk] : held.chunks) chunk.used = false;
  });
}

}  // namespace conifer
