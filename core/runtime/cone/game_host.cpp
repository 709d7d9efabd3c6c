#include "runtime/cone/game_host.h"

#include <array>

namespace conifer::runtime::cones {
namespace {

std::string_view textOf(const char* text) {
  return text ? text : "";
}

template <class Test>
bool anyName(std::string_view list, const Test& test) {
  while (!list.empty()) {
    const std::size_t end = std::min(list.find('\n'), list.size());
    if (test(std::string_view(list.data(), end))) return true;
    list.remove_prefix(std::min(end + 1, list.size()));
  }
  return false;
}

bool lists(const char* list, std::string_view name) {
  return anyName(textOf(list), [&](std::string_view each) { return each == name; });
}

ConiferBox boxAt(const Place& place, const Vec3& half) {
  ConiferBox box{};
  store(place.origin, box.centre);
  store(place.linear.x, box.axes);
  store(place.linear.y, box.axes + 3);
  store(place.linear.z, box.axes + 6);
  store(half, box.half);
  return box;
}

/// For a mesh, the box round it.
Solid solidOf(const ConiferShape& shape) {
  // A flat box would have no inverse.
  const Vec3 half = highest(vectorAt(shape.box.half), solids::everyWay(1e-9));
  const Basis axes{vectorAt(shape.box.axes), vectorAt(shape.box.axes + 3), vectorAt(shape.box.axes + 6)};
  const Vec3 centre = vectorAt(shape.box.centre);
  switch (shape.kind) {
    case CONIFER_SHAPE_SPHERE: return Solid::ball(centre, half.x);
    case CONIFER_SHAPE_CAPSULE: return {Solid::Form::Round, {axes, centre}, half.x, std::max(half.y - half.x, 0.0)};
    case CONIFER_SHAPE_CYLINDER:
      return {Solid::Form::Cylinder, {{axes.x * half.x, axes.y * half.y, axes.z * half.x}, centre}};
    case CONIFER_SHAPE_HULL: {
      const auto count = [](const double* list, int size) { return list && size > 0 ? std::size_t(size) : 0; };
      return {Solid::Form::Hull,
              {axes, centre},
              0,
              0,
              0,
              shape.corners,
              count(shape.corners, shape.corner_count),
              shape.planes,
              count(shape.planes, shape.plane_count)};
    }
    default: return {Solid::Form::Box, {{axes.x * half.x, axes.y * half.y, axes.z * half.z}, centre}};
  }
}

/// A shape with no place, such as one whose numbers are NaN, would spoil the order of all the hits.
bool hasPlace(const Solid& solid) {
  const Basis& axes = solid.place.linear;
  const double volume = dot(axes.x, cross(axes.y, axes.z));
  return isFinite(solid.place.origin) && std::isfinite(volume + solid.margin + solid.halfLength) && volume != 0 &&
         (solid.form != Solid::Form::Hull || solid.cornerCount > 0);
}

/// Of a sphere or a capsule. Much of the box that the game is asked about lies beside the cone.
bool plainlyOutside(const ConiferShape& shape, const Volume& volume) {
  if (shape.kind != CONIFER_SHAPE_SPHERE && shape.kind != CONIFER_SHAPE_CAPSULE) return false;
  const double half = shape.kind == CONIFER_SHAPE_SPHERE ? 0 : std::max(shape.box.half[1] - shape.box.half[0], 0.0);
  const Vec3 offset = vectorAt(shape.box.centre) - volume.apex();
  const auto [side, apart] = volume.sideFacing(offset);
  return dot(side, offset) - std::abs(dot(side, vectorAt(shape.box.axes + 3))) * half >
         (std::max(shape.box.half[0], 0.0) + 1e-6) * apart;
}

}  // namespace

bool GameHost::wants(const ConiferShape& shape) const {
  if (shape.actor == 0 || (cone_.ignore_self != 0 && shape.actor == eye_.actor)) return false;
  if (shape.name && lists(cone_.ignore, shape.name)) return false;
  const std::string_view targets = textOf(cone_.targets);
  return targets.empty() || anyName(targets, [&](std::string_view tag) { return lists(shape.tags, tag); });
}

void GameHost::gather(const Query& query, const Bounds& region, Array<Target>& targets) {
  constexpr std::size_t kFirstRoom = 32;
  const Place& frame = query.volume.place;
  const ConiferBox box = boxAt({frame.linear, frame.point(region.centre())}, region.half() + solids::everyWay(1e-3));
  shapes_.resize(std::max(shapes_.size(), kFirstRoom));
  std::size_t count = game_.overlap(game_.user, &cone_, &box, shapes_.data(), shapes_.size());
  if (count > shapes_.size()) {
    shapes_.resize(count);
    count = std::min(count, game_.overlap(game_.user, &cone_, &box, shapes_.data(), count));
  }
  // Which shapes are outside is as good as random, so a batch is sifted with no branch on that.
  std::array<std::size_t, kFirstRoom> inside;
  for (std::size_t index = 0; index < count;) {
    std::size_t kept = 0;
    for (const std::size_t end = std::min(count, index + inside.size()); index < end; ++index) {
      inside[kept] = index;
      kept += static_cast<std::size_t>(cone_.method != CONIFER_EXACT || !plainlyOutside(shapes_[index], query.volume));
    }
    for (std::size_t each = 0; each < kept; ++each) add(inside[each], targets);
  }
}

inline void GameHost::add(std::size_t index, Array<Target>& targets) const {
  const ConiferShape& shape = shapes_[index];
  if (!wants(shape)) return;
  const Solid solid = solidOf(shape);
  if (!hasPlace(solid) || !std::isfinite(shape.priority)) return;
  targets.push_back({shape.actor, textOf(shape.name), shape.priority, index, solid.bounds(),
                     shape.kind == CONIFER_SHAPE_MESH ? std::nullopt : std::optional(solid)});
}

bool GameHost::blocks(const Vec3& from, const Vec3& to, const Target& target) {
  const std::array start{from.x, from.y, from.z};
  const std::array end{to.x, to.y, to.z};
  return game_.ray != nullptr && game_.ray(game_.user, &cone_, start.data(), end.data(), eye_.actor, target.actor) != 0;
}

std::optional<Contact> GameHost::sweepFrom(const Place& frame, const Target& mesh, const Sweep& sweep) const {
  ConiferSweep asked{boxAt({frame.linear, frame.point(sweep.start)}, sweep.extent), sweep.radius, {}, sweep.length};
  store(frame.linear * sweep.direction, asked.direction);
  double travelled = 0;
  std::array<double, 3> point{};
  if (game_.sweep == nullptr ||
      game_.sweep(game_.user, &cone_, &shapes_[mesh.index], &asked, &travelled, point.data()) == 0 ||
      !std::isfinite(travelled) || !isFinite(vectorAt(point.data())))
    return std::nullopt;
  return Contact{travelled, vectorAt(point.data())};
}

std::optional<Contact> GameHost::sweep(const Target& mesh, const Sweep& sweep) {
  return sweepFrom({}, mesh, sweep);
}

std::optional<Contact> GameHost::sweepInFrame(const Target& mesh, const Sweep& sweep, const Volume& volume) {
  std::optional<Contact> contact = sweepFrom(volume.place, mesh, sweep);
  if (contact) contact->point = volume.toOwnFrame().point(contact->point);
  return contact;
}

Vec3 GameHost::velocityOf(const Target& target) {
  const Vec3 velocity = vectorAt(shapes_[target.index].velocity) - vectorAt(eye_.velocity);
  return isFinite(velocity) ? velocity : Vec3();
}

}  // namespace conifer::runtime::cones
