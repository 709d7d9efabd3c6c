#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "collision/world.h"
#include "spatial/mesh_excerpt.h"

namespace conifer {

/// What keeps a check from seeing a component.
enum class Obstacle {
  None,
  Ignored,
  CollideActors,
  ZeroExtent,
  NonZeroExtent,
  PathColliding,
  Passed,
  Channel,
  OwnResponse
};

/// What a check can see.
struct Filter {
  std::string channel = kVisibility;  ///< Empty for movement, which only the flags govern.
  Response strongest = Response::Block;
  std::vector<ActorId> ignored;
  bool complex = false;
  bool obeysExtentFlags = true;
  bool pathCheck = false;       ///< Of what moves, it sees only what is path_colliding.
  bool passesMoving = false;    ///< It sees only what is static.
  bool passesPushable = false;  ///< It belongs to an encroacher, which goes into what it can push.
  bool followsEngine = false;   ///< It stands for a query in the game, and so obeys the rules of the World's engine.

  Engine engineIn(const World& world) const { return followsEngine ? world.engine() : Engine::None; }

  Obstacle obstacleTo(const World& world, const Body& body, const Collider& collider, bool hasExtent) const;

  /// The weaker of the check's own response and the collider's.
  Response responseTo(const World& world, const Body& body, const Collider& collider, bool hasExtent) const;
};

/// Its pointers are valid for as long as the World that it came from.
struct Hit : Contact {
  const Body* body = nullptr;
  const Collider* collider = nullptr;
  const Shape* shape = nullptr;
  bool blocking = false;
};

/// The first contact with every shape along the sweep, nearest first. Nothing stops it.
std::vector<Hit> allHits(const World& world, const Sweep& sweep, const Filter& filter);

/// The first hit that blocks.
std::optional<Hit> firstBlockingHit(const World& world, const Sweep& sweep, const Filter& filter);

/// The first hit on a collider that `counts`, by that engine's rules.
std::optional<Hit> firstHit(const World& world, const Sweep& sweep, bool complex,
                            const std::function<bool(const Body&, const Collider&)>& counts,
                            Engine engine = Engine::None);

/// What blocks within a small region, found once for the several sweeps that a mover makes there in one step.
class NearbyBlockers {
 public:
  void gather(const World& world, const Aabb& region, const Filter& filter);
  /// Before the World or the filter changes.
  void forget() { region_ = {}; }

  /// Starts what the next gathering and its sweeps will read on its way from memory.
  void prefetch() const {
    prefetchStartOf<1>(items_);
    prefetchStartOf<sizeof(MeshExcerpt) / kCacheLine>(excerpts_);
  }

  /// The answer of `firstBlockingHit`, for any sweep, in the World and by the filter that were gathered from.
  std::optional<Hit> firstHit(const World& world, const Sweep& sweep, const Filter& filter) const;

 private:
  /// Of the level's meshes in the region. They are kept from one gathering to the next, for as long as they cover it.
  void renewExcerpts(bool complex);

  Aabb region_;
  std::vector<ColliderTree::Item> items_;
  std::vector<MeshExcerpt> excerpts_;
};

}  // namespace conifer
