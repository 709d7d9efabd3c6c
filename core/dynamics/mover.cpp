#include "dynamics/mover.h"

#include <utility>

#include "base/clock.h"
#include "base/limits.h"
#include "base/schema.h"

namespace conifer {
namespace {

/// A walker that gets no nearer to its next stop for this long is stuck.
constexpr std::size_t kStuckSteps = 120;

}  // namespace

void describe(Schema<Mover>& schema) {
  schema.add("mode", &Mover::mode,
             "A walker keeps to the ground; a flyer goes straight until blocked; nothing stops a kinematic mover.",
             {"walk", "fly", "kinematic"});
  schema.add("path", &Mover::path, "The world points that it goes through after its start.").coordinates();
  schema.add("route", &Mover::route, "A walker goes straight to each point, or finds its way there on the navmesh.",
             {"straight", "navmesh"});
  schema
      .add("waits", &Mover::waits,
           "How long it stands at each point of its path. If it repeats, one more is for its start, when it gets back.")
      .in(Unit::Seconds)
      .between(0, limits::kTime);
  schema
      .add("steering", &Mover::steering,
           "Velocities, as steering it records them. Each holds until the next; from the first on, it leaves its path.")
      .in(Unit::MetresPerSecond)
      .between(-10'000, 10'000);
  schema.add("speed", &Mover::speed, "How fast it goes.").in(Unit::MetresPerSecond).between(0, 10'000).slider(0, 10);
  schema.add("repeat", &Mover::repeat, "What it does at the end of the path.", {"once", "loop", "back_and_forth"});
  schema.add("turn_speed", &Mover::turnSpeed, "How fast a walker turns to face the way it goes; 0 keeps it as placed.")
      .in(Unit::DegreesPerSecond)
      .between(0, 21'600)
      .slider(0, 720);
  schema.add("step_height", &Mover::stepHeight, "The tallest step that a walker climbs.")
      .in(Unit::Metres)
      .between(0, 100)
      .slider(0, 1.5);
  schema.add("max_slope", &Mover::maxSlope, "The steepest ground that a walker climbs.")
      .in(Unit::Degrees)
      .between(0, 89);
}

std::vector<Stop> stopsOf(const Mover& mover, const Vec3& start) {
  const std::size_t points = mover.path.size();
  std::vector<Stop> stops;
  const auto add = [&](std::size_t index) {
    stops.push_back(
        {index < points ? mover.path[index] : start, index, index < mover.waits.size() ? mover.waits[index] : 0});
  };
  for (std::size_t index = 0; index < points; ++index) add(index);
  for (std::size_t back = 2; back <= points && mover.repeat == Mover::Repeat::BackAndForth; ++back) add(points - back);
  if (points > 0 && mover.repeat != Mover::Repeat::Once) add(points);
  return stops;
}

MoverState::MoverState(Mover mover, const Transform& start, const Aabb& box, Filter filter, const World& world,
                       std::vector<Stop> stops)
    : mover_(std::move(mover)),
      filter_(std::move(filter)),
      stops_(stops.empty() ? stopsOf(mover_, start.origin) : std::move(stops)),
      boxOffset_(box.centre() - start.origin),
      extent_(max(box.size() * 0.5 - kSkin, Vec3(1e-4))),
      startYaw_(rotationFacing(start.forward()).y),
      leastUpright_(std::cos(toRadians(mover_.maxSlope))),
      pose_{start.origin},
      lowest_(-limits::kDistance) {
  if (mover_.mode != Mover::Mode::Walk) return;
  standUp(world);
  if (floor_ == ActorId::None && !travel(world, pose_.position, -kUp * (2 * limits::kDistance)).hit)
    lowest_ = pose_.position.y;
}

void MoverState::step(const World& world) {
  legBefore_ = leg_;
  obstructions_.clear();
  const Vec3 from = pose_.position;
  const Vec3 delta = stride();
  if (mover_.mode == Mover::Mode::Kinematic) {
    pose_.position += delta;
    return;
  }
  const bool walks = mover_.mode == Mover::Mode::Walk;
  if (walks) {
    walk(world, delta);
    turnTowards(delta);
  } else {
    const Travel flown = travel(world, from, delta);
    pose_.position = flown.end;
    if (flown.hit) obstructions_.push_back({flown.hit->body->id, flown.hit->point});
  }
  // A stop is passed only by getting there.
  const Vec3 shortfall = walks ? horizontal(from + delta - pose_.position) : from + delta - pose_.position;
  if (length(shortfall) > std::min(2 * kSkin, length(delta) / 2 + 1e-9)) {
    leg_ = legBefore_;
    leg_.wait = std::max(leg_.wait - kStepSeconds, 0.0);
    if (walks && mover_.route == Mover::Route::Navmesh && underWay()) giveWay(world, delta, shortfall);
  }
  if (walks) watchProgress();
}

void MoverState::push(const World& world, const Vec3& delta, ActorId by) {
  filter_.ignored.push_back(by);
  pose_.position =
      mover_.mode == Mover::Mode::Kinematic ? pose_.position + delta : slide(world, pose_.position, delta).end;
  filter_.ignored.pop_back();
}

void MoverState::stopShort(const Vec3& excess) {
  pose_.position -= excess;
  leg_ = legBefore_;
}

bool MoverState::pending() const {
  const bool stuck = !standstills_.empty() && standstills_.back().until > steps_;
  return awaitsSteering() ||
         (underWay() && (leg_.wait > 0 || legBefore_.wait > 0 || (mover_.mode == Mover::Mode::Walk && !stuck)));
}

/// Whether it is following its path and has a stop still to go to.
bool MoverState::underWay() const {
  return keysTaken_ == 0 && mover_.speed > 0 && !stops_.empty() &&
         (mover_.repeat != Mover::Repeat::Once || leg_.number < stops_.size());
}

const Stop& MoverState::target() const {
  return stops_[leg_.number % stops_.size()];
}

/// This step's way along the path, if nothing is in it.
Vec3 MoverState::stride() {
  while (awaitsSteering() && mover_.steering[keysTaken_].time * kStepsPerSecond < static_cast<double>(steps_) + 0.5)
    ++keysTaken_;
  ++steps_;
  if (keysTaken_ > 0) {
    const Vec3& velocity = mover_.steering[keysTaken_ - 1].value;
    return (mover_.mode == Mover::Mode::Walk ? horizontal(velocity) : velocity) * kStepSeconds;
  }
  double left = mover_.speed * kStepSeconds;
  Vec3 delta(0);
  if (aside_ != Vec3(0)) {
    delta = length(aside_) > left ? normalize(aside_) * left : aside_;
    aside_ -= delta;
    return delta;
  }
  for (const std::size_t lastLeg = leg_.number + stops_.size(); leg_.number < lastLeg && underWay();) {
    if (leg_.wait * mover_.speed >= left) {
      leg_.wait -= left / mover_.speed;
      break;
    }
    left -= std::exchange(leg_.wait, 0) * mover_.speed;
    Vec3 ahead = target().point - (pose_.position + delta);
    if (mover_.mode == Mover::Mode::Walk) ahead.y = 0;
    const double distance = length(ahead);
    if (distance > left) return delta + ahead * (left / distance);
    delta += ahead;
    left -= distance;
    // A step ends at a corner of the navmesh, since cutting it would lead into the wall that makes it.
    if (target().corner) left = 0;
    leg_ = {leg_.number + 1, target().wait};
  }
  return delta;
}

void MoverState::turnTowards(const Vec3& heading) {
  if (length(heading) < 1e-9) return;
  const double most = mover_.turnSpeed * kStepSeconds;
  const double left = toDegrees(std::atan2(-heading.x, -heading.z)) - startYaw_ - pose_.turn;
  pose_.turn += std::clamp(std::abs(left) <= 180 ? left : std::remainder(left, 360), -most, most);
}

/// For a walker on the navmesh that something has held up. The mesh holds no movers, so it steps round those.
void MoverState::giveWay(const World& world, const Vec3& delta, const Vec3& shortfall) {
  if (dot(shortfall, delta) < 0.7 * lengthSquared(delta)) return;
  if (aside_ != Vec3(0)) {
    aside_ = Vec3(0);
    asideSign_ = -asideSign_;
    return;
  }
  const auto other = std::ranges::find_if(
      obstructions_, [&](const Obstruction& met) { return world.find(met.actor)->carrier != ActorId::None; });
  const double width = 2 * std::max(extent_.x, extent_.z);
  // Another walker may be standing on the very corner.
  const double slack = std::max(target().slack, other == obstructions_.end() ? 0 : 1.5 * width);
  if (length(horizontal(target().point - pose_.position)) <= slack) {
    leg_ = {leg_.number + 1, target().wait};
  } else if (other != obstructions_.end()) {
    // Boxes meet on a face, so the way round is along X or Z.
    const Vec3 across = horizontal(world.find(other->actor)->bounds().centre() - pose_.position - boxOffset_);
    const Vec3 facing = std::abs(across.x) > std::abs(across.z) ? Vec3(across.x, 0, 0) : Vec3(0, 0, across.z);
    aside_ = cross(unitOr(facing, kForward), kUp) * (asideSign_ * width * 1.1);
  } else {
    // The mesh is true only to within a cell, so the walker may have caught a corner or a door's jamb by a little.
    const Vec3 ahead = normalize(delta) * (width / 4);
    const double legs = std::min(mover_.stepHeight + kSkin, extent_.y);
    for (int tried = 0; tried < 24 && aside_ == Vec3(0); ++tried) {
      const int notch = (tried / 2 + 1) * (tried % 2 == 0 ? 1 : -1);
      const Vec3 side = slide(world, pose_.position, cross(ahead, kUp) * (notch / 6.0), legs).end;
      if (dot(slide(world, side, ahead, legs).end - side, ahead) > 0.6 * lengthSquared(ahead))
        aside_ = side - pose_.position;
    }
  }
}

void MoverState::watchProgress() {
  const bool going = underWay() && leg_.wait == 0;
  const double left = going ? length(horizontal(target().point - pose_.position)) : 0;
  const bool stuck = !standstills_.empty() && standstills_.back().until > steps_;
  if (!going || leg_.number != watchedLeg_ || left < nearest_ - std::min(0.02, mover_.speed / 4)) {
    watchedLeg_ = leg_.number;
    nearest_ = going ? left : kInfinity;
    lastProgress_ = steps_;
    if (stuck) standstills_.back().until = steps_;
  } else if (!stuck && steps_ >= lastProgress_ + kStuckSteps) {
    standstills_.push_back({.since = lastProgress_,
                            .noticed = steps_,
                            .position = pose_.position,
                            .point = target().index,
                            .blocker = obstructions_.empty() ? ActorId::None : obstructions_.front().actor});
  }
}

}  // namespace conifer
