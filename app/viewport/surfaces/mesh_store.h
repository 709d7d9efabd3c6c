#pragma once

#include <span>

#include "viewport/gl/patch.h"
#include "viewport/surfaces/detail_tree.h"
#include "viewport/surfaces/gpu_mesh.h"
#include "viewport/surfaces/relief_tree.h"

namespace conifer {

/// The GPU's copies of meshes and reliefs, and the choice of which of their chunks to draw, in how much detail.
class MeshStore {
 public:
  /// A run of faces to draw, once for each surface that uses it.
  struct Piece {
    struct User {
      const Surface* surface = nullptr;
      double error = 0;  ///< How far the faces stray from the true ones, in metres.
    };

    const GpuMesh* mesh = nullptr;
    const Material* material = nullptr;
    std::size_t firstFace = 0;
    std::size_t faceCount = 0;
    bool faceted = false;
    std::vector<User> users;
    bool beyondShadows = false;  ///< Set only for chunks of a large surface, which repay a shader of their own.
  };

  /// The surfaces must share one mesh, or be one relief. The patch only culls: it has no say in the detail.
  std::vector<Piece> piecesOf(const Scene& scene, const Patch& patch, std::span<const Surface* const> surfaces);

  void simplifyNow(const std::shared_ptr<const Mesh>& mesh);

  /// Works for a moment on the levels of detail of the meshes that have been drawn. Returns false once all have them.
  bool simplifySome();

  /// How many meshes have been given levels of detail so far.
  int simplified() const { return simplified_; }

  /// Pieces that were handed out before it must not be used after.
  void dropUnused();

 private:
  struct HeldMesh : GpuMesh {
    using GpuMesh::GpuMesh;

    std::optional<DetailTree> tree;
    bool finished = false;  ///< The tree is built, and its faces have taken the place of the mesh's.
  };

  struct HeldRelief {
    struct Chunk : GpuMesh {
      using GpuMesh::GpuMesh;

      bool used = true;
    };

    explicit HeldRelief(const Relief& relief) : tree(relief) {}

    ReliefTree tree;
    std::map<ReliefTree::Chunk, Chunk> chunks;
  };

  std::vector<Piece> piecesOfRelief(const Scene& scene, const Patch& patch, const Surface& surface);
  void advance(const Mesh& mesh, HeldMesh& held);

  Uploads<Mesh, HeldMesh> meshes_;
  Uploads<Relief, HeldRelief> reliefs_;
  int simplified_ = 0;
};

}  // namespace conifer
