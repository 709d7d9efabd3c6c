#include "support/cone_game.h"

#include <fmt/format.h>

#include <glm/gtc/type_ptr.hpp>

#include "base/error.h"
#include "collision/engine_rules.h"
#include "export/baked/baked_cones.h"
#include "support/scenes.h"

namespace conifer::testing {
namespace {

ConiferBox gameBox(const Transform& place, const Vec3& half) {
  ConiferBox box{};
  std::copy_n(glm::value_ptr(place.origin), 3, box.centre);
  std::copy_n(glm::value_ptr(place.linear), 9, box.axes);
  std::copy_n(glm::value_ptr(half), 3, box.half);
  return box;
}

ConiferShape gameShape(const Frame& frame, const Body& body, const Collider& collider) {
  const ComponentId id{body.id, collider.component};
  const Component& component = frame.document().component(id);
  const auto as = [&](int kind, const Vec3& half) {
    return ConiferShape{.box = gameBox(frame.placeOf(id), half), .kind = kind};
  };
  if (const auto* sphere = component.as<Sphere>()) return as(CONIFER_SHAPE_SPHERE, Vec3(sphere->radius));
  if (const auto* box = component.as<Box>()) return as(CONIFER_SHAPE_BOX, box->size / 2.0);
  if (const auto* capsule = component.as<Capsule>())
    return as(CONIFER_SHAPE_CAPSULE, {capsule->radius, capsule->height / 2, 0});
  if (const auto* drum = component.as<Cylinder>())
    return as(CONIFER_SHAPE_CYLINDER, {drum->radius, drum->height / 2, 0});
  return {.box = gameBox(Transform::translation(collider.bounds.centre()), collider.bounds.size() / 2.0),
          .kind = CONIFER_SHAPE_MESH};
}

std::size_t overlapInGame(void* user, const ConiferCone* /*cone*/, const ConiferBox* region, ConiferShape* shapes,
                          std::size_t capacity) {
  const ConeGame& game = *static_cast<const ConeGame*>(user);
  const Transform place{glm::make_mat3(region->axes), glm::make_vec3(region->centre)};
  const Aabb bounds = Aabb::around(Vec3(0), glm::make_vec3(region->half));
  std::size_t count = 0;
  for (const ConiferShape& shape : game.shapes) {
    const Vec3 centre = (glm::make_vec3(shape.box.centre) - place.origin) * place.linear;
    if (distance(bounds.nearest(centre), centre) > 1.5 * length(glm::make_vec3(shape.box.half))) continue;
    if (count < capacity) shapes[count] = shape;
    ++count;
  }
  return count;
}

int rayInGame(void* user, const ConiferCone* /*cone*/, const double* from, const double* to, std::uint64_t own,
              std::uint64_t target) {
  const Filter filter{.ignored = {static_cast<ActorId>(own), static_cast<ActorId>(target)}, .followsEngine = true};
  const Sweep line = Sweep::along(glm::make_vec3(from), glm::make_vec3(to) - glm::make_vec3(from));
  return firstBlockingHit(static_cast<const ConeGame*>(user)->frame->world, line, filter) ? 1 : 0;
}

int sweepInGame(void* user, const ConiferCone* /*cone*/, const ConiferShape* mesh, const ConiferSweep* sweep,
                double* travelled, double* point) {
  const World& world = static_cast<const ConeGame*>(user)->frame->world;
  const Transform place{glm::make_mat3(sweep->box.axes), glm::make_vec3(sweep->box.centre)};
  const Shape shape =
      world.find(static_cast<ActorId>(mesh->actor))->colliders[0].shapes(false)[0].moved(place.inverse());
  const Sweep own{Vec3(0), glm::make_vec3(sweep->direction) * place.linear, sweep->length, sweep->radius,
                  glm::make_vec3(sweep->box.half)};
  const std::optional<Contact> contact = contactUnder(world.engine(), shape, own, Asker::Cone);
  if (!contact) return 0;
  *travelled = contact->distance;
  const Vec3 found = place.point(contact->point);
  std::copy_n(glm::value_ptr(found), 3, point);
  return 1;
}

std::string bakedFile(const Document& document) {
  runtime::LevelFileWriter writer;
  bakeCones(document, writer);
  const runtime::ByteWriter whole = writer.finish();
  return {whole.bytes().begin(), whole.bytes().end()};
}

Cone galleryCone(Random& random, int index) {
  Cone cone{.length = random.between(8, 25),
            .angle = random.between(8, 50),
            .method = static_cast<Cone::Method>(index % 5),
            .slices = 1 + static_cast<int>(random.below(6)),
            .grid = 3,
            .segments = 3,
            .shape = static_cast<Cone::Outline>(random.below(3))};
  cone.clampToRange = random.below(3) == 0;
  cone.retestNearest = random.below(3) == 0;
  cone.ignore = {fmt::format("T{}", random.below(20))};
  cone.lineOfSight = random.below(2) == 0;
  if (random.below(2) == 0) cone.targets = {"boss", "enemy"};
  cone.pick = random.below(2) == 0 ? Cone::Pick::Score : Cone::Pick::First;
  cone.distanceWeight = random.between(0, 1);
  cone.stickiness = random.between(0, 0.5);
  cone.sightPoints = random.below(4) == 0 ? 1 : 12;
  cone.detectionTime = 0.2;
  cone.scanAngle = 30;
  return cone;
}

}  // namespace

ConeGame::ConeGame(std::shared_ptr<const Frame> played)
    : frame(std::move(played)),
      file(bakedFile(frame->document())),
      level(conifer_open(file.data(), file.size(), nullptr), conifer_close),
      host{overlapInGame, rayInGame, sweepInGame, this} {
  frame->world.forEachBody([&](const Body& body) {
    for (const Collider& collider : body.colliders) {
      ConiferShape& shape = shapes.emplace_back(gameShape(*frame, body, collider));
      shape.actor = indexOf(body.id);
      shape.component = collider.component;
      shape.name = body.name.c_str();
      shape.tags = conifer_actor_tags(level.get(), shape.name);
      shape.priority = conifer_actor_priority(level.get(), shape.name);
    }
  });
}

ConiferCone ConeGame::cone(const std::string& name, const std::string& profile) const {
  ConiferCone values{};
  if (conifer_cone(level.get(), name.c_str(), profile.c_str(), &values) == 0) throw Error("no cone {}", name);
  return values;
}

ConiferEye ConeGame::eyeOf(const std::string& name) const {
  const Transform place = frame->placeOf(partOf(*frame, name));
  const Mat3& axes = place.linear;
  return {{place.origin.x, place.origin.y, place.origin.z},
          {-axes[2].x, -axes[2].y, -axes[2].z},
          {axes[1].x, axes[1].y, axes[1].z},
          {},
          frame->time,
          indexOf(partOf(*frame, name).actor)};
}

std::string ConeGame::nameOf(std::uint64_t actor) const {
  return actor == 0 ? "" : frame->document().find(static_cast<ActorId>(actor))->name;
}

Document coneGallery(int targets, int cones, std::uint64_t seed) {
  Random random(seed);
  std::vector<Actor> actors;
  for (int index = 0; index < targets; ++index) {
    const double size = random.between(0.3, 1);
    const std::array<ComponentData, 4> shapes{Sphere{size}, Capsule{size / 2, size * 3},
                                              Box{random.between(Vec3(0.5), Vec3(2.5))}, Cylinder{size, size * 2}};
    Actor& target = actors.emplace_back(
        actor(fmt::format("T{}", index), random.between(Vec3(-16, -3, -16), Vec3(16, 3, 16)), {shapes[index % 4]}));
    target.placement.rotation = random.between(Vec3(-180), Vec3(180));
    if (index % 3 == 0) target.add(Component::of(Sphere{0.2}, {{0, 1.6, 0}}));
    if (random.below(2) == 0) target.tags = {"tall", "enemy"};
    if (random.below(4) == 0) target.priority = 0.25;
  }
  for (int index = 0; index < cones; ++index) {
    actors.push_back(actor(fmt::format("C{}", index), random.between(Vec3(-14, -2, -14), Vec3(14, 2, 14)),
                           {galleryCone(random, index), AimAssist{.fullDistance = 6, .fadeDistance = 20}}));
    actors.back().placement.rotation = random.between(Vec3(-12, -180, -180), Vec3(12, 180, 180));
  }
  return sceneOf(actors);
}

Document figureBehindAWall(double showing) {
  Actor enemy = actor("Enemy", {1.2, 0, -12}, {Capsule{0.4, 1.8}});
  enemy.tags = {"enemy"};
  const double slope = std::tan(std::atan2(1.2, 12) - std::asin(0.4 / std::hypot(1.2, 12))) + showing / 12;
  Cone cone{.length = 20, .angle = 20, .method = Cone::Method::Exact, .lineOfSight = true, .targets = {"enemy"}};
  cone.pick = Cone::Pick::Score;
  return sceneOf({actor("C0", Vec3(0), {cone}), enemy, actor("Wall", {slope * 6 + 1, 0, -5.9}, {Box{{2, 4, 0.2}}})});
}

}  // namespace conifer::testing
