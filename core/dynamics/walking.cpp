#include "base/clock.h"
#include "dynamics/mover.h"

// How a MoverState's box gets over the level. mover.cpp decides where it is to go.

namespace conifer {
namespace {

constexpr double kTerminalSpeed = 55;

}  // namespace

MoverState::Travel MoverState::travel(const World& world, const Vec3& from, const Vec3& delta, double legs,
                                      bool wantsPoint) const {
  if (delta == Vec3(0)) return {from};
  Sweep sweep = Sweep::along(from + boxOffset_ + kUp * (legs / 2), delta);
  if (sweep.length == 0) return {from};
  const double wanted = sweep.length;
  sweep.extent = extent_ - kUp * (legs / 2);
  sweep.length += kSkin;
  sweep.wantsPoint = wantsPoint;
  // Something that has moved onto the mover does not hold it, as long as it is heading out.
  const auto holds = [&](const Hit& hit) { return hit.blocking && (!hit.startInside || dot(hit.push, delta) < 0); };
  std::optional<Hit> hit = nearby_.firstHit(world, sweep, filter_);
  if (hit && !holds(*hit)) {
    const std::vector<Hit> hits = allHits(world, sweep, filter_);
    const auto holding = std::ranges::find_if(hits, holds);
    hit = holding == hits.end() ? std::nullopt : std::optional(*holding);
  }
  if (!hit) return {from + delta};
  const double clear = hit->distance - kSkin / std::max(-dot(hit->push, sweep.direction), 0.1);
  return {from + sweep.direction * std::clamp(clear, 0.0, wanted), hit, clear < -1e-7};
}

/// Goes as far as it can, and then along what stopped it.
MoverState::Advance MoverState::slide(const World& world, const Vec3& from, const Vec3& delta, double legs) const {
  Advance advance{from};
  Vec3 left = delta;
  for (int wall = 0; wall < 3 && dot(left, delta) > 1e-12; ++wall) {
    // Most of what a walker meets is rising ground, and where it touches that is of no interest.
    Travel moved = travel(world, advance.end, left, legs, false);
    if (moved.hit && !canStandOn(*moved.hit)) {
      if (moved.hit->shape->mesh()) moved = travel(world, advance.end, left, legs);
      advance.met.push_back({moved.hit->body->id, moved.hit->point});
    }
    left -= moved.end - advance.end;
    advance.end = moved.end;
    if (!moved.hit) break;
    const Vec3 away = unitOr(horizontal(moved.hit->push), -normalize(delta));
    left -= away * dot(left, away);
  }
  return advance;
}

/// A walker placed by eye is usually a little into the ground, or a little above it.
void MoverState::standUp(const World& world) {
  const auto standAt = [&](double lift) {
    const Vec3 raised = pose_.position + kUp * lift;
    if (firstBlockingHit(world, {.start = raised + boxOffset_, .extent = extent_}, filter_)) return false;
    const Travel down = travel(world, raised, -kUp * (lift + mover_.stepHeight));
    pose_.position = down.hit ? down.end : raised;
    if (down.hit) floor_ = down.hit->body->id;
    return true;
  };
  if (standAt(0)) return;
  // Under a low ceiling only the very height of the floor will do, which its upper half finds by dropping.
  const Travel drop = travel(world, pose_.position, -kUp * extent_.y, extent_.y);
  if (drop.hit && standAt(drop.end.y + extent_.y - pose_.position.y)) return;
  double lift = 0.05;
  while (lift <= 2 * extent_.y + mover_.stepHeight && !standAt(lift)) lift *= 1.5;
}

bool MoverState::canStandOn(const Hit& hit) const {
  return std::max(hit.normal.y, hit.push.y) >= leastUpright_;
}

/// Up by `lift`, forward, and down again: the one move that climbs stairs, follows slopes and goes down steps. It gives
/// nothing if that finds no floor, or one too steep to climb.
std::optional<MoverState::Advance> MoverState::stepOver(const World& world, const Vec3& from, const Vec3& delta,
                                                        double lift) const {
  const Vec3 raised = travel(world, from, kUp * lift, 0, false).end;
  Advance advance = slide(world, raised, delta);
  const Travel landing = travel(world, advance.end, -kUp * (raised.y - from.y + mover_.stepHeight), 0, false);
  if (!landing.hit || (!canStandOn(*landing.hit) && landing.end.y > from.y)) return std::nullopt;
  advance.end = landing.end;
  advance.floor = landing.hit->body->id;
  advance.sunk = landing.sunk;
  return advance;
}

/// One move over the ground, with the lift that gets furthest.
std::optional<MoverState::Advance> MoverState::bestStep(const World& world, const Vec3& from, const Vec3& delta) const {
  const auto gain = [&](const std::optional<Advance>& advance) {
    return advance ? dot(advance->end - from, unitOr(delta, Vec3(0))) : -kInfinity;
  };
  const auto whole = [&](const std::optional<Advance>& advance) { return gain(advance) >= length(delta) - 1e-9; };
  // Most steps are on the level, and need no lift.
  if (std::optional<Advance> level = stepOver(world, from, delta, 0); whole(level) && !level->sunk) return level;
  std::optional<Advance> high = stepOver(world, from, delta, mover_.stepHeight);
  if (whole(high)) return high;

  // Lifted by a whole step, it may have met a lintel that it fits under. Its body without the legs passes over the step
  // and under the lintel, and there it can feel how much headroom there is.
  const double legs = std::min(mover_.stepHeight + kSkin, 1.99 * extent_.y);
  const Vec3 piece = delta * std::min(1.0, 2 * std::min(extent_.x, extent_.z) / length(delta));
  const Vec3 ahead = slide(world, from, piece, legs).end;
  const Travel up = travel(world, ahead, kUp * mover_.stepHeight, legs);
  if (!up.hit) return high;
  std::optional<Advance> low = stepOver(world, from, piece, up.end.y - from.y);
  return gain(low) > gain(high) + 1e-9 ? low : high;
}

void MoverState::walk(const World& world, const Vec3& delta) {
  // On a ramp or stairs under a low ceiling, each move gains only a little before it must rise or sink again.
  constexpr int kMostMoves = 32;
  const Vec3 from = pose_.position;
  const Vec3 reach = extent_ + abs(delta) + kUp * mover_.stepHeight + 3 * kSkin;
  nearby_.gather(world, Aabb::around(from + boxOffset_, reach), filter_);
  std::optional<Advance> advance = fallSpeed_ == 0 ? bestStep(world, from, delta) : std::nullopt;
  Vec3 before = from;
  for (int move = 1; advance && move < kMostMoves; ++move) {
    const Vec3 left = horizontal(from + delta - advance->end);
    const bool gained = std::abs(advance->end.y - before.y) > 1e-6 || (advance->met.empty() && advance->end != before);
    if (length(left) < 1e-9 || !gained) break;
    before = advance->end;
    std::optional<Advance> further = bestStep(world, before, left);
    if (!further) break;
    advance = std::move(further);
  }
  if (!advance) {
    fallSpeed_ = std::min(fallSpeed_ + kGravity * kStepSeconds, kTerminalSpeed);
    advance = slide(world, from, delta);
    const Travel fall = travel(world, advance->end, -kUp * (fallSpeed_ * kStepSeconds));
    if (fall.hit || fall.end.y <= lowest_) fallSpeed_ = 0;
    advance->floor = fall.hit ? fall.hit->body->id : ActorId::None;
    advance->end = {fall.end.x, std::max(fall.end.y, lowest_), fall.end.z};
  }
  nearby_.forget();
  pose_.position = advance->end;
  floor_ = advance->floor;
  obstructions_ = std::move(advance->met);
}

}  // namespace conifer
