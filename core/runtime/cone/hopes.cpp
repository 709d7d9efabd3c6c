#include "runtime/cone/hopes.h"

#include "runtime/cone/round_target.h"

namespace conifer::runtime::cones {
namespace {

/// No point of the box is nearer to the axis than the box's nearest side, nor deeper than its far one.
double leastSineOf(const Bounds& box, const Volume& volume) {
  const Vec3 offset = box.centre() - volume.apex();
  const Vec3 half = box.half() + solids::everyWay(1e-6);
  const Vec3 across = volume.acrossTo(offset);
  const double apartSquared = lengthSquared(across);
  // Both are times the length of `across`.
  const double aside = std::max(apartSquared - dot(solids::sizes(across), half), 0.0);
  const double depthSquared =
      square(std::abs(dot(offset, volume.axis)) + dot(solids::sizes(volume.axis), half)) * apartSquared;
  return aside / std::sqrt(square(aside) + depthSquared + 1e-300);
}

}  // namespace

inline void Hopes::raise(Hope& hope, const Target& target, double sine) const {
  const ConiferCone& cone = query_->cone;
  const Volume& volume = query_->volume;
  const double apart = std::max(distance(target.bounds.nearest(volume.apex()), volume.apex()) - 1e-6, 0.0);
  // An angle in radians is never less than its sine.
  hope.forAngle = std::max(hope.forAngle, cone.angle_weight * (1 - toDegrees(sine) / volume.halfAngle));
  hope.forDistance = std::max(hope.forDistance, cone.distance_weight * (1 - apart / cone.length));
  hope.priority = std::max(hope.priority, target.priority);
  hope.stickiness = target.actor == query_->held ? cone.stickiness : 0;
  hope.distance = std::min(hope.distance, apart);
}

void Hopes::begin(const Query& query, const Array<Target>& targets) {
  query_ = &query;
  targets_ = targets.data();
  actors_.clear();
  nextOfActor_.resize(targets.size());
  std::size_t slots = 32;
  while (slots < 4 * targets.size()) slots *= 2;
  slots_.assign(slots, kNoIndex);
  for (std::size_t index = 0; index < targets.size(); ++index) {
    const Target& target = targets[index];
    auto slot = static_cast<std::size_t>(target.actor * 0x9E3779B97F4A7C15 >> 32) & (slots - 1);
    while (slots_[slot] != kNoIndex && targets[actors_[slots_[slot]].first].actor != target.actor)
      slot = (slot + 1) & (slots - 1);
    if (slots_[slot] == kNoIndex) {
      slots_[slot] = actors_.size();
      actors_.emplace_back().first = kNoIndex;
    }
    Actor& actor = actors_[slots_[slot]];
    nextOfActor_[index] = std::exchange(actor.first, index);
    raise(actor.hope, target, leastSineOf(target.bounds, query.volume));
  }
}

void Hopes::makeClose(Actor& actor) const {
  const Volume& volume = query_->volume;
  actor.hope = {};
  actor.close = true;
  for (std::optional<std::size_t> index = actor.first; index; index = after(*index)) {
    const Target& target = targets_[*index];
    const bool round = target.solid && target.solid->isRound();
    raise(actor.hope, target,
          round ? RoundTarget(*target.solid, volume.apex(), volume.axis).leastSine()
                : leastSineOf(target.bounds, volume));
  }
}

std::optional<std::size_t> Hopes::takeBest(double score, double distance) {
  while (!actors_.empty()) {
    Actor* best = actors_.data();
    for (Actor& other : actors_) best = best->hope.mayOutrank(other.hope.score(), other.hope.distance) ? best : &other;
    if (!best->hope.mayOutrank(score, distance)) break;
    if (best->close) {
      const std::size_t first = best->first;
      *best = actors_.back();
      actors_.pop_back();
      return first;
    }
    makeClose(*best);
  }
  return std::nullopt;
}

}  // namespace conifer::runtime::cones
