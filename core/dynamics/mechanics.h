#pragma once

#include <map>
#include <optional>
#include <vector>

#include "dynamics/blast.h"
#include "dynamics/carrier.h"
#include "dynamics/event_ledger.h"
#include "dynamics/meeting.h"
#include "dynamics/physics.h"

namespace conifer {

/// All that moves in a level, one fixed step after another: kinematic movers first, then walkers and flyers, then
/// rigid bodies. Each encroaches as it moves; touches are found once all have moved.
class Mechanics {
 public:
  /// `routes` holds the stops of the walkers that do not go straight between their points.
  Mechanics(std::vector<Carrier> carriers, World level, const std::map<ActorId, std::vector<Stop>>& routes = {});

  /// Throws the rigid bodies now, so that they are moving in the next step.
  void setOff(const Blast& blast);

  /// Returns false if nothing will ever move again.
  bool step();

  /// One for each carrier.
  const std::vector<Stance>& stances() const { return now_; }
  const Cow<EventLog>& log() const { return ledger_.log(); }
  const MoverState& moverState(std::size_t carrier) const { return moverStates_[carrier]; }

 private:
  std::size_t carrierIndex(ActorId carrier) const { return indices_[indexOf(carrier)]; }
  Vec3 strideOf(ActorId carrier) const;
  bool isEnterable(const Body& body, const Collider& collider) const;
  void remove(ActorId id);
  void move(Body& placed, const Body& original, const Transform& motion);
  void setStance(std::size_t index, const Stance& stance);
  void followMover(std::size_t index);
  void fetchAheadOf(std::size_t index) const;
  void travel(std::size_t index);
  void tumble();
  void encroach(std::size_t index);
  bool canPush(std::size_t index, const Body& other) const;
  /// Returns false if the encroacher must halt.
  bool push(std::size_t index, ActorId actor, ActorId other, const Meeting& meeting);
  void closeStep();
  void findOverlaps(std::size_t index, const Body& body);
  void noteOverlap(std::size_t index, const Body& body, const Collider& ours, const Body& other,
                   const Collider& theirs);

  std::vector<Carrier> carriers_;
  std::vector<std::size_t> indices_;  ///< Of each carrier, by the index of its id.
  World world_;                       ///< No snapshot is taken of it, so its moving bodies are written over.
  std::vector<std::vector<std::shared_ptr<Body>>> loads_;  ///< Those bodies, for each carrier.
  std::vector<ColliderTree::Item> neighbours_;             ///< Kept for its memory.
  std::vector<std::pair<const Collider*, Aabb>> leaving_;  ///< Likewise.
  /// The colliders that do not block, and those of kinematic movers. A blocker that is stopped by what it bumps can
  /// overlap nothing else, so it need not search the whole World after each step.
  ColliderTree enterable_;
  std::vector<Stance> before_;
  std::vector<Stance> now_;
  std::vector<MoverState> moverStates_;  ///< One that has no mover goes only where it is pushed.
  std::optional<Physics> physics_;
  EventLedger ledger_;
  std::multimap<std::size_t, ActorId> deletions_;  ///< By step.
  std::size_t step_ = 0;
};

}  // namespace conifer
