#include "spatial/mesh_retrace.h"

#include <set>

#include "geometry/scalar_kernels.h"
#include "spatial/mesh_traversal.h"

namespace conifer {
namespace {

/// Kernels have no state of their own, so the triangles that these see go into a set that belongs to the thread.
struct WatchedKernels : ScalarKernels {
  static inline thread_local std::set<std::uint32_t> seen;

  static const TrianglePack& noted(const TrianglePack& pack) {
    seen.insert(pack.indices.begin(), pack.indices.end());
    return pack;
  }

  static LaneMask castRay(const TrianglePack& pack, auto&&... rest) {
    return ScalarKernels::castRay(noted(pack), rest...);
  }
  static LaneMask distanceSquared(const TrianglePack& pack, auto&&... rest) {
    return ScalarKernels::distanceSquared(noted(pack), rest...);
  }
  static LaneMask sweepSphere(const TrianglePack& pack, auto&&... rest) {
    return ScalarKernels::sweepSphere(noted(pack), rest...);
  }
  static LaneMask sweepBox(const TrianglePack& pack, auto&&... rest) {
    return ScalarKernels::sweepBox(noted(pack), rest...);
  }
};

}  // namespace

std::vector<Triangle> trianglesTested(const PlacedMesh& mesh, const Sweep& sweep) {
  using Traversal = MeshTraversal<WatchedKernels>;
  if (sweep.radius == 0)
    Traversal::run(mesh, sweep.isBox() ? Search::Box : Search::Ray, sweep);
  else if (!Traversal::run(mesh, Search::Nearest, {.start = sweep.start, .radius = sweep.radius}))
    Traversal::run(mesh, Search::Sphere, sweep);

  std::vector<Triangle> triangles;
  for (const std::uint32_t index : std::exchange(WatchedKernels::seen, {})) {
    const Triangle local = mesh.bvh().triangle(index);
    triangles.push_back({mesh.place().point(local.a), mesh.place().point(local.b), mesh.place().point(local.c)});
  }
  return triangles;
}

}  // namespace conifer
