#include "spatial/mesh_search.h"

#include "base/runtime.h"
#include "geometry/scalar_kernels.h"
#include "spatial/mesh_traversal.h"

// Highway includes this file again for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/mesh_search.cpp"
#include <hwy/foreach_target.h>

#include "geometry/simd_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE {

// Flattened, so that the shared traversal is compiled for this instruction set with the kernels inside it.
HWY_FLATTEN Found searchWithSimd(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces) {
  return MeshTraversal<SimdKernels>::runOn<StoredNodes>(mesh, search, sweep, faces);
}

HWY_FLATTEN Found searchFieldWithSimd(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces) {
  return MeshTraversal<SimdKernels>::runOn<HeightfieldNodes>(mesh, search, sweep, faces);
}

// A ray is so quick that sharing a function, and so its registers, with the sweeps would show.
HWY_FLATTEN Found castWithSimd(const PlacedMesh& mesh, const Sweep& sweep, Faces faces) {
  return MeshTraversal<SimdKernels>::runOn<StoredNodes>(mesh, Search::Ray, sweep, faces);
}

HWY_FLATTEN Found sweepBoxWithSimd(std::span<const TrianglePack> packs, const QuerySpace& space, const Sweep& box) {
  return MeshTraversal<SimdKernels>::sweepBoxOver(packs, space, box);
}

const char* targetName() {
  return hwy::TargetName(HWY_TARGET);
}

}  // namespace conifer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace conifer {

HWY_EXPORT(searchWithSimd);
HWY_EXPORT(searchFieldWithSimd);
HWY_EXPORT(castWithSimd);
HWY_EXPORT(sweepBoxWithSimd);
HWY_EXPORT(targetName);

Found searchMesh(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces) {
  if (!simdEnabled()) return MeshTraversal<ScalarKernels>::run(mesh, search, sweep, faces);
  if (mesh.bvh().heightfield()) return HWY_DYNAMIC_DISPATCH(searchFieldWithSimd)(mesh, search, sweep, faces);
  return search == Search::Ray ? HWY_DYNAMIC_DISPATCH(castWithSimd)(mesh, sweep, faces)
                               : HWY_DYNAMIC_DISPATCH(searchWithSimd)(mesh, search, sweep, faces);
}

Found sweepBoxOver(std::span<const TrianglePack> packs, const QuerySpace& space, const Sweep& box) {
  return simdEnabled() ? HWY_DYNAMIC_DISPATCH(sweepBoxWithSimd)(packs, space, box)
                       : MeshTraversal<ScalarKernels>::sweepBoxOver(packs, space, box);
}

std::string_view simdTargetName() {
  return simdEnabled() ? HWY_DYNAMIC_DISPATCH(targetName)() : "scalar";
}

}  // namespace conifer
#endif
