#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "geometry/sweep.h"
#include "spatial/placed_mesh.h"

namespace conifer {

enum class Search {
  Ray,
  Sphere,  ///< The sphere must start clear of the mesh.
  Box,
  Nearest,        ///< Within the sweep's radius of its start. It measures squared distance.
  SphereIfClear,  ///< As `Sphere`; but if it starts on the mesh, it gives up with `Found::touching`.
};

/// The best triangle of a search. A heightfield stores no leaves, so what is found in one lasts only until the thread's
/// next search.
struct Found {
  double measure = kInfinity;
  const TrianglePack* leaf = nullptr;
  std::size_t lane = 0;

  static Found touching() { return {-1}; }

  explicit operator bool() const { return leaf != nullptr; }
  std::uint32_t index() const { return leaf->indices[lane]; }
  Triangle triangle(const QuerySpace& space) const { return space.triangle(*leaf, lane); }
};

/// Runs on the widest SIMD that this processor has, or on the scalar kernels if SIMD is switched off.
Found searchMesh(const PlacedMesh& mesh, Search search, const Sweep& sweep, Faces faces = Faces::Both);

/// The same search for a box, through these triangles alone.
Found sweepBoxOver(std::span<const TrianglePack> packs, const QuerySpace& space, const Sweep& box);

/// The instruction set in use, such as "AVX2" or "scalar".
std::string_view simdTargetName();

}  // namespace conifer
