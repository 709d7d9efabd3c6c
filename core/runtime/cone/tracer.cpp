#include "runtime/cone/tracer.h"

#include <tuple>

#include "runtime/cone/finder.h"
#include "runtime/cone/score.h"
#include "runtime/cone/steps.h"

namespace conifer::runtime::cones {

/// One run of a method. Each gathers the contacts of a step, and then has them judged in order.
class Tracer::Run {
 public:
  Run(Tracer& tracer, const Query& query, Host& host)
      : tracer_(tracer),
        query_(query),
        cone_(query.cone),
        volume_(query.volume),
        host_(host),
        finder_(volume_, cone_.method == CONIFER_HULL ? &tracer.hull_ : nullptr, host),
        targets_(tracer.targets_),
        trace_(tracer.trace_) {}

  void run() {
    host_.gather(query_, region(), tracer_.targets_);
    tracer_.standings_.assign(targets_.size(), {});
    switch (cone_.method) {
      case CONIFER_SLICES: sweepSlices(); break;
      case CONIFER_HULL: overlapHull(); break;
      case CONIFER_EXACT: query_.winnerOnly&& scores() ? overlapBestFirst() : overlapExactly(); break;
      default: sweepGrid(); break;
    }
    if (trace_.hit || trace_.candidates.empty()) return;
    rankByScore(query_, finder_, trace_.candidates);
    trace_.hit = trace_.candidates.front().hit;
  }

 private:
  using Verdict = Hit::Verdict;
  static constexpr int kQuickSightPoints = 5;

  /// Round all that the method can reach, in the cone's own frame.
  Bounds region() const {
    if (cone_.method == CONIFER_HULL) return tracer_.hull_.bounds();
    if (cone_.method == CONIFER_EXACT) return volume_.boundsTo(volume_.length);
    const Bounds lines = query_.isGrid() ? volume_.boundsTo(volume_.length) : Bounds{{0, 0, -volume_.length}, {}};
    return lines.grown(solids::everyWay(stepOf(cone_, volume_, stepCount(cone_) - 1).radius));
  }

  void sweepSlices() {
    for (int index = 0; index < stepCount(cone_) && !trace_.hit; ++index) {
      const Step slice = stepOf(cone_, volume_, index);
      ++trace_.stepsSwept;
      ++trace_.sweeps;
      const Sweep sweep{volume_.onAxis(slice.from), volume_.axis, slice.to - slice.from, slice.radius};
      for (std::size_t which = 0; which < targets_.size(); ++which) {
        if (tracer_.standings_[which].accepted || !sweep.mayTouch(targets_[which].bounds)) continue;
        ++trace_.shapeTests;
        if (const std::optional<Contact> contact = finder_.firstContact(targets_[which], sweep)) {
          const Vec3 centre = sweep.at(contact->distance);
          touch(which, sweep.isRay() ? centre : contact->point, centre);
        }
      }
      judgeTouches(index, sweep.start);
    }
  }

  void sweepGrid() {
    for (std::size_t which = 0; which < targets_.size(); ++which)
      tracer_.standings_[which].own = finder_.ownBoundsOf(targets_[which]);
    for (int index = 0; index < stepCount(cone_) && !trace_.hit; ++index) {
      const Step segment = stepOf(cone_, volume_, index);
      ++trace_.stepsSwept;
      forEachCell(cone_.grid, [&](double /*right*/, double /*up*/) { ++trace_.sweeps; });
      for (std::size_t which = 0; which < targets_.size(); ++which) sweepCells(segment, which);
      judgeTouches(index, volume_.apex());
    }
  }

  void sweepCells(const Step& segment, std::size_t which) {
    const Target& target = targets_[which];
    const Bounds& bounds = tracer_.standings_[which].own;
    if (tracer_.standings_[which].accepted || -bounds.high.z > segment.to + segment.radius ||
        -bounds.low.z < segment.from - segment.radius)
      return;
    const Solid own = target.solid ? target.solid->moved(volume_.toOwnFrame()) : Solid();
    forEachCell(cone_.grid, [&](double right, double up) {
      const Sweep sweep = cellSweep(segment, volume_.radiusAt(1), right, up, cone_.method == CONIFER_GRID_SPHERES);
      if (!sweep.mayTouch(bounds)) return;
      ++trace_.shapeTests;
      const std::optional<Contact> contact =
          target.solid ? firstContact(own, sweep) : host_.sweepInFrame(target, sweep, volume_);
      if (contact) touch(which, volume_.place.point(contact->point), volume_.place.point(sweep.at(contact->distance)));
    });
  }

  void overlapHull() {
    trace_.sweeps = 1;
    const Bounds bounds = tracer_.hull_.bounds().grown(solids::everyWay(1e-6));
    for (std::size_t which = 0; which < targets_.size(); ++which) {
      const Bounds own = finder_.ownBoundsOf(targets_[which]);
      if (bounds.within(own).empty()) continue;
      ++trace_.shapeTests;
      if (!tracer_.hull_.mayTouch(own)) continue;
      if (const std::optional<Vec3> point = finder_.nearestInside(targets_[which], kInfinity))
        touch(which, *point, volume_.apex());
    }
    judgeTouches(0, volume_.apex());
  }

  void overlapExactly() {
    trace_.sweeps = 1;
    double reach = kInfinity;
    for (std::size_t which = 0; which < targets_.size(); ++which) {
      const Bounds& bounds = targets_[which].bounds;
      if (distance(bounds.nearest(volume_.apex()), volume_.apex()) > reach) continue;
      ++trace_.shapeTests;
      if (!volume_.mayTouch(bounds)) continue;
      const std::optional<Vec3> point = finder_.nearestInside(targets_[which], reach);
      if (!point) continue;
      touch(which, *point, volume_.apex());
      if (cone_.line_of_sight == 0 && !scores()) reach = std::min(reach, distance(*point, volume_.apex()) + 1e-6);
    }
    sortTouches(volume_.apex());
    // A partly hidden target may be seen further off than the next one is, so look on until none can be nearer.
    for (const Touch& next : tracer_.touches_) {
      Hit hit = hitAt(next, next.point, 0);
      if (trace_.hit && hit.distance >= trace_.hit->distance) break;
      judgeSight(next, hit);
      if (hit.verdict == Verdict::Occluded || !trace_.hit || hit.distance < trace_.hit->distance) record(next, hit);
    }
    tracer_.touches_.clear();
  }

  /// Takes the actors in order of the most that each could score, until none that is left can win. So most are never
  /// tested against the cone, nor for sight, which costs many rays when a target is hidden.
  void overlapBestFirst() {
    trace_.sweeps = 1;
    Hopes& hopes = tracer_.hopes_;
    hopes.begin(query_, targets_);
    std::optional<Candidate> best;
    while (std::optional<std::size_t> which =
               hopes.takeBest(best ? best->score() : -kInfinity, best ? best->hit.distance : kInfinity)) {
      for (; which; which = hopes.after(*which)) overlapOne(*which);
      rankByScore(query_, finder_, trace_.candidates);
      if (!trace_.candidates.empty() && (!best || outranks(trace_.candidates.front(), *best)))
        best = trace_.candidates.front();
      trace_.candidates.clear();
    }
    if (!best) return;
    trace_.hit = best->hit;
    trace_.candidates.push_back(*best);
  }

  void overlapOne(std::size_t which) {
    if (!volume_.mayTouch(targets_[which].bounds)) return;
    ++trace_.shapeTests;
    const std::optional<Vec3> point = finder_.nearestInside(targets_[which], kInfinity);
    if (!point) return;
    const Touch touched{which, *point, volume_.apex()};
    Hit hit = hitAt(touched, *point, 0);
    judgeSight(touched, hit);
    record(touched, hit);
  }

  void touch(std::size_t which, const Vec3& point, const Vec3& sweptTo) {
    tracer_.touches_.push_back({which, point, sweptTo, tracer_.touches_.size()});
  }

  /// Ties go by name, so that a scene gives the same answer whatever order its actors were made in.
  void sortTouches(const Vec3& from) {
    const auto rank = [&](const Touch& each) {
      return std::tuple(lengthSquared(each.point - from), targets_[each.target].name, each.order);
    };
    std::sort(tracer_.touches_.begin(), tracer_.touches_.end(),
              [&](const Touch& a, const Touch& b) { return rank(a) < rank(b); });
  }

  void judgeTouches(int slice, const Vec3& from) {
    sortTouches(from);
    for (const Touch& next : tracer_.touches_) {
      if (tracer_.standings_[next.target].accepted) continue;
      Hit hit = judged(next, next.point, slice);
      if (hit.verdict != Verdict::Accepted && cone_.retest_nearest != 0 && testsAngle()) retest(next, hit);
      if (hit.verdict == Verdict::Accepted) judgeSight(next, hit);
      record(next, hit);
      if (trace_.hit) break;
    }
    tracer_.touches_.clear();
  }

  void record(const Touch& touched, const Hit& hit) {
    if (hit.verdict != Verdict::Accepted) return trace_.rejected.push_back(hit);
    tracer_.standings_[touched.target].accepted = true;
    if (scores())
      trace_.candidates.push_back({hit});
    else
      trace_.hit = hit;
  }

  Hit hitAt(const Touch& touched, const Vec3& point, int slice) const {
    return {&targets_[touched.target], point, distance(point, volume_.apex()),
            volume_.angleTo(point),    slice, touched.sweptTo};
  }

  /// On angle and range.
  Hit judged(const Touch& touched, const Vec3& point, int slice) const {
    Hit hit = hitAt(touched, point, slice);
    if (testsAngle() && hit.angle > volume_.halfAngle)
      hit.verdict = Verdict::Angle;
    else if (cone_.clamp_to_range != 0 && cone_.method != CONIFER_HULL &&
             volume_.depthOf(point) > volume_.length + 1e-9)
      hit.verdict = Verdict::Range;
    return hit;
  }

  void retest(const Touch& touched, Hit& hit) {
    std::optional<Vec3> point = touched.point;
    for (int round = 0; point && round < kRetestRounds; ++round)
      point =
          finder_.closestPoint(*hit.target, volume_.onAxis(std::clamp(volume_.depthOf(*point), 0.0, volume_.length)));
    if (!point) return;
    trace_.shapeTests += kRetestRounds;
    hit = judged(touched, *point, hit.slice);
    hit.retestedFrom = touched.point;
  }

  /// A hidden hit moves to a point that is seen, if one is found.
  void judgeSight(const Touch& touched, Hit& hit) {
    if (cone_.line_of_sight == 0 || !finder_.hidden(*hit.target, hit.point)) return;
    std::optional<Vec3> seen;
    if (!std::exchange(tracer_.standings_[touched.target].searched, true)) {
      const bool thorough = cone_.sight_points == 1 && cone_.method == CONIFER_EXACT;
      // A score does not depend on which point is seen, so a few are tried before the fan that finds the nearest.
      const int spread = thorough && scores() ? kQuickSightPoints : cone_.sight_points - 1;
      if (spread > 0) seen = finder_.visibleAmongSpread(*hit.target, spread);
      if (thorough && !seen && scores()) seen = finder_.visibleAtLeastAngle(*hit.target);
      if (thorough && !seen) seen = finder_.visibleInFan(*hit.target);
    }
    if (seen)
      hit = hitAt(touched, *seen, hit.slice);
    else
      hit.verdict = Verdict::Occluded;
  }

  bool testsAngle() const { return cone_.method == CONIFER_SLICES && cone_.slices > 1; }
  bool scores() const { return cone_.pick == CONIFER_PICK_SCORE; }

  Tracer& tracer_;
  const Query& query_;
  const ConiferCone& cone_;
  const Volume& volume_;
  Host& host_;
  Finder finder_;
  const Array<Target>& targets_;
  Trace& trace_;
};

Tracer::Tracer(Memory memory)
    : hull_(memory), targets_(memory), standings_(memory), touches_(memory), hopes_(memory), trace_(memory) {}

const Trace& Tracer::trace(const Query& query, Host& host) {
  targets_.clear();
  touches_.clear();
  trace_.hit.reset();
  trace_.rejected.clear();
  trace_.candidates.clear();
  trace_.stepsSwept = 0;
  trace_.sweeps = 0;
  trace_.shapeTests = 0;
  if (query.cone.method == CONIFER_HULL) hull_.fit(query.cone);
  Run(*this, query, host).run();
  return trace_;
}

}  // namespace conifer::runtime::cones
