#pragma once

#include "runtime/cone/host.h"

namespace conifer::runtime::cones {

/// What an actor cannot do better than. It costs far less to find than a score.
struct Hope {
  double forAngle = -kInfinity;
  double forDistance = -kInfinity;
  double priority = -kInfinity;
  double stickiness = 0;
  double distance = kInfinity;

  double score() const { return forAngle + forDistance + priority + stickiness; }
  /// Of two that score the same, the nearer wins.
  bool mayOutrank(double otherScore, double otherDistance) const {
    return score() > otherScore || (score() == otherScore && distance <= otherDistance);
  }
};

/// The actors of a trace's targets, in order of the most that each could score. A hope is first found from bounds
/// alone, and is made closer only if it comes to the top. It keeps its memory from one trace to the next.
class Hopes {
 public:
  explicit Hopes(Memory memory) : actors_(memory), nextOfActor_(memory), slots_(memory) {}

  /// The query and the targets must outlive the calls that follow.
  void begin(const Query& query, const Array<Target>& targets);

  /// Takes out the most hopeful actor, if it may outrank one with that score and distance, and gives the index of one
  /// of its targets.
  std::optional<std::size_t> takeBest(double score, double distance);
  /// The index of another target of the same actor, until each has been given.
  std::optional<std::size_t> after(std::size_t target) const {
    return nextOfActor_[target] == kNoIndex ? std::nullopt : std::optional(nextOfActor_[target]);
  }

 private:
  static constexpr std::size_t kNoIndex = ~std::size_t{0};

  struct Actor {
    Hope hope;
    std::size_t first = 0;
    bool close = false;
  };

  /// `sine` is of an angle from the axis that none of the target comes within.
  void raise(Hope& hope, const Target& target, double sine) const;
  void makeClose(Actor& actor) const;

  const Query* query_ = nullptr;
  const Target* targets_ = nullptr;
  Array<Actor> actors_;
  Array<std::size_t> nextOfActor_;  ///< By target.
  Array<std::size_t> slots_;        ///< A hash table of the actors' places.
};

}  // namespace conifer::runtime::cones
