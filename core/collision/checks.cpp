#include "collision/checks.h"

#include <tuple>

#include "collision/engine_rules.h"

namespace conifer {
namespace {

/// Ties go by name, not by id, so that a scene gives the same answer whatever order its actors were made in.
bool comesFirst(const Hit& a, const Hit& b) {
  if (a.distance != b.distance) return a.distance < b.distance;
  return std::tie(a.body->name, a.collider) < std::tie(b.body->name, b.collider);
}

/// Asking whether a collider counts fetches its body from memory. If nearly all do, only those that are hit are asked.
enum class Asking { BeforeTesting, AfterHitting };

auto contactsUnder(Engine engine) {
  return [=](const Shape& shape, const Sweep& sweep) { return contactUnder(engine, shape, sweep, Asker::Probe); };
}

/// Null for a shape that is more than its triangles.
const PlacedMesh* plainMeshOf(const Shape& shape) {
  return shape.solid() ? nullptr : shape.mesh();
}

/// `search` shows colliders to a visitor, as ColliderTree::along does.
template <class Search, class Counts, class ContactWith>
std::optional<Hit> firstCounted(const Search& search, const Sweep& sweep, bool complex, const Counts& counts,
                                const ContactWith& contactWith, Asking asking) {
  std::optional<Hit> first;
  Sweep left = sweep;
  const auto visit = [&](const ColliderTree::Item& item) {
    if (asking == Asking::BeforeTesting && !counts(*item.body, *item.collider)) return left.length;
    for (const Shape& shape : item.collider->shapes(complex)) {
      const std::optional<Contact> contact = contactWith(shape, left);
      if (!contact) continue;
      if (asking == Asking::AfterHitting && !counts(*item.body, *item.collider)) break;
      if (const Hit hit{*contact, item.body, item.collider, &shape, true}; !first || comesFirst(hit, *first))
        first = hit;
      left.length = std::min(sweep.length, first->distance + 1e-6);
    }
    return left.length;
  };
  search(visit);
  return first;
}

auto searchAlong(const World& world, const Sweep& sweep) {
  return [&](const auto& visit) { world.tree().along(sweep, std::cref(visit)); };
}

}  // namespace

Obstacle Filter::obstacleTo(const World& world, const Body& body, const Collider& collider, bool hasExtent) const {
  if (std::ranges::count(ignored, body.id) > 0) return Obstacle::Ignored;
  if (!collider.flags.collideActors) return Obstacle::CollideActors;
  if (obeysExtentFlags && !hasExtent && !collider.flags.blockZeroExtent) return Obstacle::ZeroExtent;
  if (obeysExtentFlags && hasExtent && !collider.flags.blockNonZeroExtent) return Obstacle::NonZeroExtent;
  if (body.carrier != ActorId::None) {
    if (pathCheck && !body.flags.pathColliding) return Obstacle::PathColliding;
    if (passesMoving || (passesPushable && body.flags.pushedByEncroachers && body.carrier == body.id))
      return Obstacle::Passed;
  }
  if (!channel.empty() && world.response(body, channel) == Response::Ignore) return Obstacle::Channel;
  return strongest == Response::Ignore ? Obstacle::OwnResponse : Obstacle::None;
}

Response Filter::responseTo(const World& world, const Body& body, const Collider& collider, bool hasExtent) const {
  if (obstacleTo(world, body, collider, hasExtent) != Obstacle::None) return Response::Ignore;
  return std::min({strongest, collider.flags.blockActors ? Response::Block : Response::Overlap,
                   channel.empty() ? Response::Block : world.response(body, channel)});
}

std::vector<Hit> allHits(const World& world, const Sweep& sweep, const Filter& filter) {
  std::vector<Hit> hits;
  const auto visit = [&](const ColliderTree::Item& item) {
    const Response response = filter.responseTo(world, *item.body, *item.collider, !sweep.isRay());
    if (response == Response::Ignore) return sweep.length;
    for (const Shape& shape : item.collider->shapes(filter.complex)) {
      if (const std::optional<Contact> contact = contactUnder(filter.engineIn(world), shape, sweep, Asker::Probe))
        hits.push_back({*contact, item.body, item.collider, &shape, response == Response::Block});
    }
    return sweep.length;
  };
  world.tree().along(sweep, std::cref(visit));
  if (hits.size() > 1) std::ranges::stable_sort(hits, comesFirst);
  return hits;
}

std::optional<Hit> firstBlockingHit(const World& world, const Sweep& sweep, const Filter& filter) {
  const auto blocks = [&](const Body& body, const Collider& collider) {
    return filter.responseTo(world, body, collider, !sweep.isRay()) == Response::Block;
  };
  const bool picky = !filter.ignored.empty() || filter.passesMoving;
  return firstCounted(searchAlong(world, sweep), sweep, filter.complex, blocks, contactsUnder(filter.engineIn(world)),
                      picky ? Asking::BeforeTesting : Asking::AfterHitting);
}

void NearbyBlockers::gather(const World& world, const Aabb& region, const Filter& filter) {
  region_ = region;
  world.tree().findOverlapping(region, items_);
  std::erase_if(items_, [&](const ColliderTree::Item& item) {
    return filter.responseTo(world, *item.body, *item.collider, true) != Response::Block;
  });
  if (filter.engineIn(world) == Engine::None)
    renewExcerpts(filter.complex);
  else
    excerpts_.clear();  // They know nothing of an engine's rules.
}

void NearbyBlockers::renewExcerpts(bool complex) {
  constexpr Vec3 kRoom{0.4, 0.15, 0.4};
  std::size_t kept = 0;
  for (const ColliderTree::Item& item : items_) {
    if (item.body->carrier != ActorId::None) continue;
    for (const Shape& shape : item.collider->shapes(complex)) {
      const PlacedMesh* mesh = plainMeshOf(shape);
      if (!mesh) continue;
      if (kept == excerpts_.size())
        excerpts_.emplace_back(*mesh, region_.grown(kRoom));
      else if (!excerpts_[kept].isOf(*mesh) || !excerpts_[kept].region().contains(region_))
        excerpts_[kept] = MeshExcerpt(*mesh, region_.grown(kRoom));
      ++kept;
    }
  }
  excerpts_.erase(excerpts_.begin() + static_cast<std::ptrdiff_t>(kept), excerpts_.end());
}

std::optional<Hit> NearbyBlockers::firstHit(const World& world, const Sweep& sweep, const Filter& filter) const {
  const Vec3 end = sweep.at(sweep.length);
  const Aabb swept = Aabb{min(sweep.start, end), max(sweep.start, end)}.grown(sweep.halfSize() + 1e-6);
  if (sweep.isRay() || !region_.contains(swept)) return firstBlockingHit(world, sweep, filter);
  const auto search = [&](const auto& visit) {
    for (const ColliderTree::Item& item : items_) {
      if (item.collider->bounds.overlaps(swept)) visit(item);
    }
  };
  const auto all = [](const Body& /*body*/, const Collider& /*collider*/) { return true; };
  const Engine engine = filter.engineIn(world);
  const auto contactWith = [&](const Shape& shape, const Sweep& left) {
    if (const PlacedMesh* mesh = plainMeshOf(shape); mesh && left.isBox()) {
      for (const MeshExcerpt& excerpt : excerpts_) {
        if (excerpt.isOf(*mesh)) return excerpt.firstContact(left);
      }
    }
    return contactUnder(engine, shape, left, Asker::Probe);
  };
  return firstCounted(search, sweep, filter.complex, all, contactWith, Asking::BeforeTesting);
}

std::optional<Hit> firstHit(const World& world, const Sweep& sweep, bool complex,
                            const std::function<bool(const Body&, const Collider&)>& counts, Engine engine) {
  return firstCounted(searchAlong(world, sweep), sweep, complex, counts, contactsUnder(engine), Asking::BeforeTesting);
}

}  // namespace conifer
