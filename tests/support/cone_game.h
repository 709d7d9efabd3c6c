#pragma once

#include <memory>
#include <string>
#include <vector>

#include "runtime/cone/cone_api.h"
#include "simulate/frame.h"

namespace conifer::testing {

/// A game that has the shapes of a frame and the conifer.bin of its scene. It uses the C interface alone.
class ConeGame {
 public:
  explicit ConeGame(std::shared_ptr<const Frame> played);
  ConeGame(const ConeGame&) = delete;
  ConeGame& operator=(const ConeGame&) = delete;

  ConiferCone cone(const std::string& name, const std::string& profile = "") const;
  /// Where the designer put that actor's first cone.
  ConiferEye eyeOf(const std::string& name) const;
  std::string nameOf(std::uint64_t actor) const;

  std::shared_ptr<const Frame> frame;
  std::string file;
  std::unique_ptr<ConiferLevel, void (*)(ConiferLevel*)> level;
  std::vector<ConiferShape> shapes;
  ConiferHost host;
};

using GameAim = std::unique_ptr<ConiferAim, void (*)(ConiferAim*)>;

inline GameAim newAim(const ConiferAllocator* allocator = nullptr) {
  return {conifer_aim_create(allocator), conifer_aim_destroy};
}

/// Solids of every kind, some of them tagged "enemy", and among them cones "C0", "C1"... with every method and key.
Document coneGallery(int targets, int cones, std::uint64_t seed);

/// An exact, scored cone "C0", and a figure "Enemy" to its right, of whose left side `showing` metres show past a wall.
Document figureBehindAWall(double showing);

}  // namespace conifer::testing
