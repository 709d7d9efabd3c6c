#include "dynamics/mechanics.h"

#include <algorithm>

#include "dynamics/recording.h"

namespace conifer {
namespace {

/// Shapes that overlap by less than this are only flush.
constexpr double kFlush = 1e-4;

using EventKind = CollisionEvent::Kind;

Aabb sweptBounds(Aabb end, const Vec3& delta) {
  end.add({end.min - delta, end.max - delta});
  return end.grown(Vec3(1e-6));
}

bool hasMode(const Carrier& carrier, Mover::Mode mode) {
  return carrier.mover && carrier.mover->mode == mode;
}

/// The stance that gives the carrier its recorded place and angles. An angle that was not recorded stays as placed.
Stance recordedStance(const Carrier& carrier, std::size_t step) {
  const TrackRow row = rowAt(*carrier.track, static_cast<double>(step) / kStepsPerSecond);
  if (!row.yaw && !row.pitch) return {row.position};
  const Mat3 placed = carrier.place.rotation();
  const Vec3 angles = rotationDegrees(placed);
  const Mat3 turned = rotationMatrix({row.pitch.value_or(angles.x), row.yaw.value_or(angles.y), angles.z});
  return {row.position, normalize(quat_cast(turned * transpose(placed)))};
}

MoverState moverStateOf(const Carrier& carrier, const World& world, std::vector<Stop> stops) {
  Mover mover = carrier.mover.value_or(Mover{.mode = Mover::Mode::Fly});
  Filter filter{.channel = "", .complex = carrier.flags.collideComplex, .passesPushable = carrier.encroaches()};
  for (const std::shared_ptr<const Body>& body : carrier.load) filter.ignored.push_back(body->id);
  // What does not block is not blocked; but a walker still needs the level to stand on.
  if (!carrier.load.empty() && !carrier.blocks()) {
    filter.passesMoving = true;
    if (mover.mode == Mover::Mode::Fly) mover.mode = Mover::Mode::Kinematic;
  }
  return {std::move(mover), carrier.place, carrier.box, std::move(filter), world, std::move(stops)};
}

/// Of all the pairs of their shapes, the deepest meeting, at the time of the first.
std::optional<Meeting> meetingOf(const Collider& moving, const Vec3& delta, const Collider& other, bool complex) {
  std::optional<Meeting> deepest;
  double first = 1;
  for (const Shape& ours : moving.shapes(false)) {
    for (const Shape& theirs : other.shapes(complex)) {
      const std::optional<Meeting> met = meetingOf(ours, delta, theirs);
      if (met) first = std::min(first, met->share);
      if (met && (!deepest || met->depth > deepest->depth)) deepest = met;
    }
  }
  if (deepest) deepest->share = first;
  return deepest;
}

/// The share of the move at which two shapes parted: where they would meet if the move were made backwards.
double shareAtLeaving(Collider ours, const Vec3& delta, const Collider& theirs, bool complex) {
  for (auto* shapes : {&ours.complex, &ours.simple}) {
    for (Shape& shape : *shapes) shape = shape.moved(Transform::translation(-delta));
  }
  return 1 - meetingOf(ours, -delta, theirs, complex).value_or(Meeting{1}).share;
}

}  // namespace

Mechanics::Mechanics(std::vector<Carrier> carriers, World level, const std::map<ActorId, std::vector<Stop>>& routes)
    : carriers_(std::move(carriers)), world_(std::move(level)) {
  for (const Carrier& carrier : carriers_) {
    indices_.resize(std::max<std::size_t>(indices_.size(), indexOf(carrier.id) + 1));
    indices_[indexOf(carrier.id)] = now_.size();
    now_.push_back({carrier.place.origin});
    loads_.emplace_back();
    for (const std::shared_ptr<const Body>& body : carrier.load) {
      loads_.back().push_back(std::make_shared<Body>(*body));
      if (deletionStep(*body) > 0)
        world_.place(loads_.back().back());
      else
        world_.remove(body->id);
      if (std::isfinite(body->lifeSpan)) deletions_.emplace(deletionStep(*body), body->id);
    }
  }
  world_.forEachBody([&](const Body& body) {
    for (const Collider& collider : body.colliders) {
      if (isEnterable(body, collider)) enterable_.insert({&body, &collider});
    }
  });
  for (std::size_t index = 0; index < carriers_.size(); ++index) {
    const auto route = routes.find(carriers_[index].id);
    moverStates_.push_back(
        moverStateOf(carriers_[index], world_, route == routes.end() ? std::vector<Stop>() : route->second));
    followMover(index);
  }
  if (std::ranges::any_of(carriers_, [](const Carrier& carrier) { return carrier.rigid.has_value(); }))
    physics_.emplace(carriers_);
  before_ = now_;
  closeStep();
}

bool Mechanics::step() {
  ++step_;
  before_ = now_;
  while (!deletions_.empty() && deletions_.begin()->first <= step_)
    remove(deletions_.extract(deletions_.begin()).mapped());
  for (const bool kinematic : {true, false}) {
    for (std::size_t index = 0; index < carriers_.size(); ++index) {
      if (carriers_[index].mover && hasMode(carriers_[index], Mover::Mode::Kinematic) == kinematic) travel(index);
    }
  }
  if (physics_) tumble();
  closeStep();
  const auto playsOn = [&](const Carrier& carrier) {
    return carrier.track && stepAt(carrier.track->back().time) >= step_;
  };
  return before_ != now_ || !deletions_.empty() || (physics_ && physics_->awake()) ||
         std::ranges::any_of(moverStates_, &MoverState::pending) || std::ranges::any_of(carriers_, playsOn);
}

void Mechanics::setOff(const Blast& blast) {
  std::map<std::size_t, Vec3> thrown;
  world_.forEachColliderIn(
      Aabb::around(blast.centre, Vec3(blast.radius)), [&](const Body& body, const Collider& collider) {
        if (body.carrier == ActorId::None || !carriers_[carrierIndex(body.carrier)].rigid) return;
        const double share = 1 - distance(collider.bounds.nearest(blast.centre), blast.centre) / blast.radius;
        const Vec3 away = collider.bounds.centre() - blast.centre;
        // Only the level shields a body. What the blast is inside does not.
        const std::vector<Hit> between =
            allHits(world_, Sweep::along(blast.centre, away), {.channel = "", .passesMoving = true});
        const auto isWall = [&](const Hit& hit) {
          return hit.blocking && !hit.startInside && hit.body->id != blast.source;
        };
        if (!(share > 0) || std::ranges::any_of(between, isWall)) return;
        // Some lift takes a body off the floor, where friction would stop it at once.
        const Vec3 velocity = unitOr(unitOr(away, kUp) + kUp * 0.5, kUp) * (blast.speed * share);
        Vec3& fastest = thrown.try_emplace(carrierIndex(body.carrier), velocity).first->second;
        if (length(velocity) > length(fastest)) fastest = velocity;
      });
  for (const auto& [index, velocity] : thrown) physics_->kick(index, velocity);
}

Vec3 Mechanics::strideOf(ActorId carrier) const {
  if (carrier == ActorId::None) return Vec3(0);
  const std::size_t index = carrierIndex(carrier);
  return now_[index].position - before_[index].position;
}

bool Mechanics::isEnterable(const Body& body, const Collider& collider) const {
  return collider.flags.collideActors &&
         (!collider.flags.blockActors ||
          (body.carrier != ActorId::None && hasMode(carriers_[carrierIndex(body.carrier)], Mover::Mode::Kinematic)));
}

void Mechanics::remove(ActorId id) {
  const Body* body = world_.find(id);
  if (!body) return;
  for (const Collider& collider : body->colliders) {
    if (isEnterable(*body, collider)) enterable_.remove({body, &collider});
  }
  world_.remove(id);
}

void Mechanics::move(Body& placed, const Body& original, const Transform& motion) {
  leaving_.clear();
  for (const Collider& collider : placed.colliders) {
    if (isEnterable(placed, collider)) leaving_.emplace_back(&collider, collider.bounds);
  }
  world_.move(placed, original, motion);
  for (const auto& [collider, before] : leaving_) enterable_.follow({&placed, collider}, before);
}

void Mechanics::setStance(std::size_t index, const Stance& stance) {
  if (std::exchange(now_[index], stance) == stance) return;
  const Carrier& carrier = carriers_[index];
  const Transform motion = carrier.motionTo(stance);
  for (std::size_t each = 0; each < carrier.load.size(); ++each) {
    Body& placed = *loads_[index][each];
    if (step_ < deletionStep(placed)) move(placed, *carrier.load[each], motion);
  }
}

void Mechanics::followMover(std::size_t index) {
  if (carriers_[index].track) {
    setStance(index, recordedStance(carriers_[index], step_));
    return;
  }
  const Pose& pose = moverStates_[index].pose();
  setStance(index, {pose.position, angleAxis(toRadians(pose.turn), kUp)});
}

/// A crowd does not fit in the processor's cache. A carrier's shapes lie at the end of a chain of pointers, so each
/// link is fetched a turn before the next is read.
void Mechanics::fetchAheadOf(std::size_t index) const {
  if (index + 5 >= carriers_.size()) return;
  prefetchLines<sizeof(Carrier) / kCacheLine + 1>(&carriers_[index + 5]);
  prefetchLines<sizeof(MoverState) / kCacheLine + 1>(&moverStates_[index + 5]);
  prefetchStartOf<1>(carriers_[index + 4].load);
  prefetchStartOf<1>(loads_[index + 4]);
  const auto withBodies = [&](std::size_t ahead, const auto& fetch) {
    if (loads_[index + ahead].empty()) return;
    fetch(*loads_[index + ahead].front());
    fetch(*carriers_[index + ahead].load.front());
  };
  withBodies(3, [](const Body& body) { prefetchLines<3>(&body); });
  withBodies(2, [](const Body& body) { prefetchStartOf<3>(body.colliders); });
  withBodies(1, [](const Body& body) {
    if (!body.colliders.empty()) prefetchStartOf<4>(body.colliders.front().complex);
  });
  moverStates_[index + 1].prefetch();
}

void Mechanics::travel(std::size_t index) {
  fetchAheadOf(index);
  const Carrier& carrier = carriers_[index];
  const Body* self = loads_[index].empty() ? nullptr : loads_[index].front().get();
  if (self && self->id == carrier.id && step_ >= deletionStep(*self)) return;
  MoverState& state = moverStates_[index];
  if (const Body* floor = world_.find(state.floor()); floor && floor->carrier != ActorId::None)
    state.push(world_, strideOf(floor->carrier), floor->id);
  state.step(world_);
  followMover(index);
  if (self && !state.obstructions().empty() && carrier.blocks()) {
    for (const MoverState::Obstruction& met : state.obstructions())
      ledger_.press(EventKind::Bump, *self, *world_.find(met.actor), met.point);
  }
  encroach(index);
}

void Mechanics::tumble() {
  std::vector<Stance> stances = now_;
  const std::vector<Knock> knocks = physics_->step(world_, before_, stances);
  for (std::size_t index = 0; index < carriers_.size(); ++index) setStance(index, stances[index]);
  for (const Knock& knock : knocks) {
    const Body& self = *carriers_[knock.carrier].load.front();
    const Body& other = *world_.find(knock.other);
    if (self.flags.blockActors && other.flags.blockActors) ledger_.press(EventKind::Bump, self, other, knock.point);
    if (canPush(knock.carrier, other))
      push(knock.carrier, self.id, other.id, {1, knock.point, knock.away, knock.depth});
  }
  for (std::size_t index = 0; index < carriers_.size(); ++index) {
    if (carriers_[index].rigid) encroach(index);
  }
}

bool Mechanics::canPush(std::size_t index, const Body& other) const {
  return carriers_[index].encroaches() && other.flags.pushedByEncroachers && other.flags.collideActors &&
         !other.flags.noEncroachCheck && other.carrier == other.id && other.carrier != carriers_[index].id;
}

void Mechanics::encroach(std::size_t index) {
  const Carrier& carrier = carriers_[index];
  if (!carrier.encroaches()) return;
  const Vec3 delta = strideOf(carrier.id);
  if (delta == Vec3(0)) return;
  std::map<ActorId, std::pair<ActorId, Meeting>> met;  // Pushing changes the world, so it waits until all are found.
  for (const std::shared_ptr<const Body>& placed : carrier.load) {
    const Body* body = world_.find(placed->id);
    if (!body) continue;
    for (const Collider& ours : body->colliders) {
      world_.forEachColliderIn(sweptBounds(ours.bounds, delta), [&](const Body& other, const Collider& theirs) {
        // Bullet has already dealt with what stops a rigid body.
        if (!ours.flags.collideActors || !theirs.flags.collideActors || !canPush(index, other) ||
            (carrier.rigid && other.flags.blockRigidBody))
          return;
        const std::optional<Meeting> meeting = meetingOf(ours, delta, theirs, carrier.flags.collideComplex);
        if (meeting && meeting->depth > std::max(met[other.id].second.depth, 1e-7) && dot(meeting->away, delta) > 0)
          met[other.id] = {body->id, *meeting};
      });
    }
  }

  std::optional<double> halt;
  for (const auto& [other, how] : met) {
    if (how.first != ActorId::None && !push(index, how.first, other, how.second))
      halt = std::min(halt.value_or(1), how.second.share);
  }
  if (halt && carrier.rigid) {
    setStance(index, {before_[index].position + delta * *halt, before_[index].turn});
    physics_->put(index, now_[index], true);
  } else if (halt) {
    moverStates_[index].stopShort(delta * (1 - *halt));
    followMover(index);
  }
}

bool Mechanics::push(std::size_t index, ActorId actor, ActorId other, const Meeting& meeting) {
  const Body& pusher = *world_.find(actor);
  const Body& pushed = *world_.find(other);
  ledger_.press(EventKind::EncroachingOn, pusher, pushed, meeting.point, meeting.share);
  if (pusher.flags.blockActors && pushed.flags.blockActors)
    ledger_.press(EventKind::Bump, pusher, pushed, meeting.point, meeting.share);
  if (carriers_[index].onEncroach == OnEncroach::Stop || pushed.onEncroach == OnEncroach::Stop) return false;

  const std::size_t victim = carrierIndex(other);
  const Vec3 from = now_[victim].position;
  if (carriers_[victim].rigid) {
    if (pusher.flags.blockRigidBody) return true;  // Bullet pushes it.
    setStance(victim, {from + meeting.away * meeting.depth, now_[victim].turn});
    physics_->put(victim, now_[victim], false);
    return true;
  }
  moverStates_[victim].push(world_, meeting.away * meeting.depth, actor);
  followMover(victim);
  // It is not pushed through a wall. Then only a kinematic mover carries on.
  return hasMode(carriers_[index], Mover::Mode::Kinematic) ||
         dot(now_[victim].position - from, meeting.away) > meeting.depth - kFlush;
}

void Mechanics::closeStep() {
  for (std::size_t index = 0; index < carriers_.size(); ++index) {
    if (step_ > 0 && before_[index] == now_[index]) continue;
    for (const std::shared_ptr<Body>& body : loads_[index]) {
      if (step_ < deletionStep(*body)) findOverlaps(index, *body);
    }
  }
  ledger_.closeStep(world_, [&](const Body& body) {
    return body.carrier != ActorId::None && before_[carrierIndex(body.carrier)] != now_[carrierIndex(body.carrier)];
  });
}

void Mechanics::findOverlaps(std::size_t index, const Body& body) {
  const Vec3 stride = strideOf(body.carrier);
  for (const Collider& ours : body.colliders) {
    if (!ours.flags.collideActors) continue;
    // Another mover may have crossed this one's way and gone on by a stride of its own. The faster of the two looks
    // that far for both, so that one bullet does not make every walker search the whole level.
    const Aabb reach = sweptBounds(ours.bounds, stride).grown(Vec3(length(stride)));
    (isEnterable(body, ours) ? world_.tree() : enterable_).findOverlapping(reach, neighbours_);
    for (const ColliderTree::Item& neighbour : neighbours_) {
      const Body& other = *neighbour.body;
      const Collider& theirs = *neighbour.collider;
      if (other.carrier == body.carrier || !theirs.flags.collideActors) continue;
      noteOverlap(index, body, ours, other, theirs);
      const Vec3 theirStride = strideOf(other.carrier);
      if (theirStride != Vec3(0) &&
          !sweptBounds(theirs.bounds, theirStride).grown(Vec3(length(theirStride))).overlaps(ours.bounds))
        noteOverlap(carrierIndex(other.carrier), other, theirs, body, ours);
    }
  }
}

void Mechanics::noteOverlap(std::size_t index, const Body& body, const Collider& ours, const Body& other,
                            const Collider& theirs) {
  const Carrier& carrier = carriers_[index];
  const bool still = other.carrier == ActorId::None;
  // Every move has extent. Between two movers the answer must not depend on which of them is asking.
  if (!theirs.flags.blockNonZeroExtent && (still || !ours.flags.blockNonZeroExtent)) return;
  const Vec3 delta = strideOf(body.carrier) - strideOf(other.carrier);
  if (!sweptBounds(ours.bounds, delta).overlaps(theirs.bounds)) return;
  const bool complex = still && carrier.flags.collideComplex;

  if (ours.flags.blockActors && theirs.flags.blockActors) {
    // The others are stopped by what they bump. A kinematic mover goes into it.
    if (!hasMode(carrier, Mover::Mode::Kinematic) || !theirs.flags.blockNonZeroExtent) return;
    if (!still &&
        (carriers_[carrierIndex(other.carrier)].rigid || moverStates_[carrierIndex(other.carrier)].floor() == body.id))
      return;
    const std::optional<Meeting> meeting = meetingOf(ours, delta, theirs, complex);
    if (meeting && meeting->depth > kFlush) ledger_.press(EventKind::Bump, body, other, meeting->point, meeting->share);
    return;
  }

  const bool holdsItUp = theirs.flags.blockActors &&
                         (carrier.rigid ? other.flags.blockRigidBody : still && hasMode(carrier, Mover::Mode::Walk));
  if (holdsItUp || body.flags.noEncroachCheck || other.flags.noEncroachCheck) return;
  const std::optional<Meeting> entering = meetingOf(ours, delta, theirs, complex);
  if (!entering) return;
  const std::optional<Meeting> now = meetingOf(ours, Vec3(0), theirs, complex);
  const bool left = !now || now->depth <= kFlush;
  if (left && entering->depth <= kFlush) return;
  ledger_.overlap(body, other, entering->point, entering->share,
                  left ? std::optional(shareAtLeaving(ours, delta, theirs, complex)) : std::nullopt);
}

}  // namespace conifer
