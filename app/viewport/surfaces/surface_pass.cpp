#include "viewport/surfaces/surface_pass.h"

namespace conifer {
namespace {

/// The surface's tint, whose alpha says how nearly it has the size of a person. It fades between sizes, since a
/// character's bounds change as it moves.
Colour tintAndLikeness(const Surface& surface) {
  const Vec3 size = surface.bounds.size();
  const double likeness = glm::smoothstep(0.3, 0.7, size.y) * (1 - glm::smoothstep(2.6, 3.4, size.y)) *
                          (1 - glm::smoothstep(1.3, 2.0, std::max(size.x, size.z)));
  return {surface.tint.r, surface.tint.g, surface.tint.b, static_cast<std::uint8_t>(255 * likeness)};
}

}  // namespace

std::optional<std::vector<Aabb>> SurfacePass::Contents::differencesFrom(const Contents& other) const {
  if (cutHeight != other.cutHeight || detail != other.detail) return std::nullopt;
  std::vector<Aabb> found = surfaces.differencesFrom(other.surfaces);
  // A mesh may stand out a little from the shapes that it burns by.
  for (const Aabb& box : scorches->differencesFrom(*other.scorches, other.time, time))
    found.push_back(box.grown(box.size() * 0.02));
  return found;
}

void SurfacePass::begin(const DrawList& list) {
  meshes_.dropUnused();
  images_.dropUnused();
  triangles_ = 0;
  if (list.surfaces.groups != contents_.surfaces.groups) {
    scattered_.clear();
    const Surface* last = nullptr;
    for (const std::shared_ptr<const SurfaceBlock>& group : list.surfaces.groups) {
      for (const Surface& surface : group->surfaces) {
        if (last != nullptr && last->mesh == surface.mesh && last->actor == surface.actor) continue;
        last = &surface;
        scattered_.insert(surface.actor);
        // Even one picture of a forest in full detail would take longer than simplifying its few meshes does.
        if (surface.mesh) meshes_.simplifyNow(surface.mesh);
      }
    }
  }
  const bool sameScorches = contents_.scorches->indexes(list.fire.scorches);
  contents_ = {list.surfaces,
               sameScorches ? contents_.scorches : std::make_shared<const ScorchIndex>(list.fire.scorches), list.time,
               list.cutHeight, meshes_.simplified()};
}

/// Batches keep the order of the list, not of addresses, so that surfaces which coincide always resolve the same way.
std::vector<SurfacePass::Batch> SurfacePass::batchesOf(std::span<const Surface* const> surfaces) const {
  std::vector<Batch> batches;
  std::map<std::pair<const Mesh*, bool>, std::size_t> batchOf;
  for (const Surface* surface : surfaces) {
    const ScorchIndex::Entry* scorch =
        contents_.scorches->find(*surface, scattered_.contains(surface->actor), contents_.time);
    const bool burntOut = scorch != nullptr && scorch->whole && contents_.time > scorch->to;
    if (surface->relief || (scorch != nullptr && !burntOut)) {
      batches.push_back({{surface}, scorch});
      continue;
    }
    const auto [slot, isNew] = batchOf.try_emplace({surface->mesh.get(), burntOut}, batches.size());
    if (isNew) batches.push_back({.burntOut = burntOut});
    batches[slot->second].surfaces.push_back(surface);
  }
  return batches;
}

void SurfacePass::draw(const Scene& scene, const Patch& patch, std::span<const Surface* const> surfaces, Look look) {
  for (const Batch& batch : batchesOf(surfaces)) {
    if (batch.scorch != nullptr && look == Look::Lit) bindScorch(*batch.scorch->scorch);
    for (const MeshStore::Piece& piece : meshes_.piecesOf(scene, patch, batch.surfaces))
      drawPiece(scene, piece, batch, look);
  }
}

void SurfacePass::bindScorch(const Scorch& scorch) const {
  scorchTimes_.bind(GL_TEXTURE_3D, TextureUnit::ScorchTimes);
  glTexImage3D(GL_TEXTURE_3D, 0, GL_RG32F, scorch.counts.x, scorch.counts.y, scorch.counts.z, 0, GL_RG, GL_FLOAT,
               scorch.times.data());
  Texture::sampleWith(GL_TEXTURE_3D, GL_NEAREST, GL_CLAMP_TO_EDGE);
}

void SurfacePass::drawPiece(const Scene& scene, const MeshStore::Piece& piece, const Batch& batch, Look look) {
  const GpuMesh& mesh = *piece.mesh;
  std::vector<Instance> instances;
  instances.reserve(piece.users.size());
  for (const auto& [surface, error] : piece.users) {
    const Mat3& linear = surface->place.linear;
    instances.push_back({{linear[0], linear[1], linear[2], scene.fromEye(surface->place.point(mesh.centre))},
                         tintAndLikeness(*surface),
                         static_cast<float>(error),
                         scene.fromEye(surface->bounds.max).y});
  }
  mesh.bind();
  instances_.upload(instances);
  instances_.feed(Per::Instance, {{4, 3, 0},
                                  {5, 3, 12},
                                  {6, 3, 24},
                                  {7, 3, 36},
                                  {8, 4, offsetof(Instance, tint), GL_UNSIGNED_BYTE},
                                  {9, 2, offsetof(Instance, error)}});

  const Material& material = *piece.material;
  const bool burnt = batch.scorch != nullptr || batch.burntOut;
  const bool burntTree = burnt && mesh.trunk.has_value();
  const GpuImage* image = material.texture ? &images_.of(material.texture) : nullptr;
  const bool textured = image != nullptr && (look == Look::Lit || burntTree ? image->decoded : image->cutOut);
  if (textured) image->bindFor(material);
  std::vector<std::string> variant;
  for (const auto& [name, wanted] : {std::pair("SILHOUETTE", look == Look::Silhouette),
                                     {"TEXTURED", textured},
                                     {"BEYOND_SHADOWS", piece.beyondShadows && look == Look::Lit && !burntTree},
                                     {"CUT_OUT", textured && image->cutOut},
                                     {"SCORCHED", burnt && look == Look::Lit},
                                     {"BURNT_OUT", batch.burntOut},
                                     {"TREE", burntTree}}) {
    if (wanted) variant.emplace_back(name);
  }
  if (!shaders_.contains(variant)) {
    std::vector<std::string> vertex = variant;
    std::vector<std::string> fragment = variant;
    vertex.emplace_back("surface.vert");
    fragment.insert(fragment.end(), {"light.glsl", "surface.frag"});
    shaders_.try_emplace(variant, vertex, fragment);
  }

  Shader& shader = shaders_.at(variant);
  shader.run(scene, [&] {
    shader.set("uColour", material.colour);
    shader.set("uTexture", TextureUnit::Image);
    shader.set("uFaceted", piece.faceted);
    if (burntTree) {
      shader.set("uTrunk", *mesh.trunk);
      shader.set("uBare", batch.scorch ? batch.scorch->bareAt(scene.time) : 1.0);
    }
    if (batch.scorch) {
      shader.set("uScorch", TextureUnit::ScorchTimes);
      shader.set("uScorchOrigin", scene.fromEye(batch.scorch->scorch->bounds.min));
      shader.set("uScorchSize", Vec3f(batch.scorch->scorch->bounds.size()));
    }
    glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(3 * piece.faceCount), GL_UNSIGNED_INT,
                            Buffer<Mesh::Face>::at(piece.firstFace), instances_.count());
  });
  triangles_ += piece.faceCount * instances.size();
}

}  // namespace conifer
