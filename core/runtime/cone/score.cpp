#include "runtime/cone/score.h"

#include <tuple>

namespace conifer::runtime::cones {

bool outranks(const Candidate& a, const Candidate& b) {
  const auto rank = [](const Candidate& each) {
    return std::tuple(-each.score(), each.hit.distance, each.hit.target->name, each.hit.target->index);
  };
  return rank(a) < rank(b);
}

void rankByScore(const Query& query, const Finder& finder, Array<Candidate>& candidates) {
  const ConiferCone& cone = query.cone;
  for (Candidate& each : candidates) {
    const Target& target = *each.hit.target;
    if (cone.angle_weight != 0)
      each.forAngle = cone.angle_weight * (1 - finder.leastAngle(target, each.hit.point) / query.volume.halfAngle);
    if (cone.distance_weight != 0)
      each.forDistance = cone.distance_weight * (1 - finder.leastDistance(target, each.hit.point) / cone.length);
    each.priority = target.priority;
    each.stickiness = target.actor == query.held ? cone.stickiness : 0;
  }

  if (candidates.size() < 2) return;
  const auto actorOf = [](const Candidate& each) { return each.hit.target->actor; };
  std::sort(candidates.begin(), candidates.end(), [&](const Candidate& a, const Candidate& b) {
    return actorOf(a) != actorOf(b) ? actorOf(a) < actorOf(b) : outranks(a, b);
  });
  std::size_t kept = 0;
  for (const Candidate& each : candidates) {
    if (kept == 0 || actorOf(candidates[kept - 1]) != actorOf(each)) candidates[kept++] = each;
    Candidate& best = candidates[kept - 1];
    best.forAngle = std::max(best.forAngle, each.forAngle);
    best.forDistance = std::max(best.forDistance, each.forDistance);
  }
  candidates.resize(kept);
  std::sort(candidates.begin(), candidates.end(), outranks);
}

}  // namespace conifer::runtime::cones
