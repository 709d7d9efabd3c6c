#include <fmt/format.h>
#include <gtest/gtest.h>

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/process.h"
#include "export/targets/source.h"
#include "runtime/level/level_file.h"
#include "support/cone_game.h"
#include "support/places.h"
#include "support/scenes.h"

namespace conifer::testing {
namespace {

using nlohmann::json;

constexpr std::array kCaseTimes{0.0, 0.125, 0.25};
constexpr double kCaseSeconds = 0.125;
constexpr std::array kCaseTurn{2.0, -1.0};

/// Godot's triangles face the other way round.
json bodiesOf(const ConeGame& game) {
  constexpr std::array kKinds{"Sphere", "Capsule", "Box", "ConvexPolygon", "Cylinder", "ConcavePolygon"};
  std::map<std::string, json> bodies;
  for (const ConiferShape& shape : game.shapes) {
    std::vector<double> corners(shape.corners, shape.corners + 3 * std::ptrdiff_t{shape.corner_count});
    if (shape.kind == CONIFER_SHAPE_MESH) {
      const PlacedMesh& mesh =
          *game.frame->world.find(static_cast<ActorId>(shape.actor))->colliders[0].complex[0].mesh();
      mesh.anyTriangle([](const Aabb& /*box*/) { return true; },
                       [&](const Triangle& triangle) {
                         const Triangle own = triangle.relativeTo(glm::make_vec3(shape.box.centre));
                         for (const Vec3& corner : {own.a, own.c, own.b})
                           corners.insert(corners.end(), {corner.x, corner.y, corner.z});
                         return false;
                       });
    }
    json& body = bodies[shape.name];
    body["name"] = shape.name;
    body["velocity"] = shape.velocity;
    body["shapes"].push_back({{"kind", kKinds.at(shape.kind)},
                              {"centre", shape.box.centre},
                              {"axes", shape.box.axes},
                              {"half", shape.box.half},
                              {"corners", corners}});
  }
  json list = json::array();
  for (const auto& body : bodies) list.push_back(body.second);
  return list;
}

/// Runs a script of tests/godot beside the cones' scripts, and gives what it prints after "RESULT".
json runGodotScript(const Scratch& scratch, const std::string& script, const std::string& physics) {
  for (const std::string part : {"aim", "cone", "cones", "reach", "solids", "space", "tracer"})
    scratch.write("conifer_" + part + ".gd", engineFile("godot/conifer_" + part + ".gd"));
  scratch.write(script, contentsOf(sourceFolder() / "tests/godot" / script));
  scratch.write("project.godot", "config_version=4\n[physics]\n3d/physics_engine=\"" + physics + "\"\n");
  const std::string home = scratch / "home";
  const ProcessResult result =
      runProcess("/usr/bin/env",
                 {"HOME=" + home, "XDG_DATA_HOME=" + home, "godot3-server", "--path", scratch.folder(), "-s", script},
                 std::chrono::minutes(2), Progress());
  const std::size_t start = result.output.find("RESULT ");
  if (start == std::string::npos) throw Error("godot3-server gave no result: {}", result.output);
  return json::parse(result.output.substr(start + 7, result.output.find('\n', start) - start - 7));
}

json runInGodot(const ConeGame& game, const json& cases, const std::string& physics) {
  const Scratch scratch;
  const runtime::ByteReader section = *runtime::LevelFile(game.file.data(), game.file.size()).section("CONE");
  scratch.write("cones.bin", {reinterpret_cast<const char*>(section.data()), section.left()});
  scratch.write("cases.json", json{{"bodies", bodiesOf(game)},
                                   {"cases", cases},
                                   {"times", kCaseTimes},
                                   {"seconds", kCaseSeconds},
                                   {"turn", kCaseTurn}}
                                  .dump());
  return runGodotScript(scratch, "aim.gd", physics);
}

struct Conformance {
  int steps = 0;
  int hits = 0;
  int samePicks = 0;
  int sameInAll = 0;
};

/// Plays every cone for a few steps through the runtime and through the scripts. Lengths may differ by `within`.
Conformance conformanceOf(const ConeGame& game, const std::string& physics, double within) {
  json cases = json::array();
  for (const auto& cone : game.frame->cones) {
    const Transform place = game.frame->placeOf(cone.first);
    const double* axes = glm::value_ptr(place.linear);
    cases.push_back(
        {{"cone", game.nameOf(indexOf(cone.first.actor))},
         {"profile", cases.empty() ? "Wide" : ""},
         {"eye",
          {{"axes", std::vector(axes, axes + 9)}, {"centre", {place.origin.x, place.origin.y, place.origin.z}}}}});
  }
  const json results = runInGodot(game, cases, physics);
  Conformance count;
  for (const json& each : cases) {
    const GameAim aim = newAim();
    const ConiferCone cone = game.cone(each["cone"], each["profile"]);
    ConiferEye eye = game.eyeOf(each["cone"]);
    for (const double time : kCaseTimes) {
      eye.time = time;
      ConiferHit hit{};
      std::array turn = kCaseTurn;
      count.hits += conifer_aim_update(aim.get(), &cone, &eye, &game.host, kCaseSeconds, &hit);
      conifer_aim_assist(aim.get(), &cone, &eye, &game.host, kCaseSeconds, turn.data());
      const json& theirs = results.at(count.steps++);
      const auto close = [&](const char* key, double own) { return std::abs(theirs.value(key, 0.0) - own) < within; };
      const bool samePick = theirs["actor"] == game.nameOf(hit.actor);
      const bool same = samePick && close("distance", hit.distance) && close("score", hit.score) &&
                        close("meter", conifer_aim_meter(aim.get(), hit.actor)) &&
                        theirs.value("detected", false) == (conifer_aim_detected(aim.get(), hit.actor) != 0) &&
                        distance(Vec2(theirs["turn"][0].get<double>(), theirs["turn"][1].get<double>()),
                                 Vec2(turn[0], turn[1])) < within;
      count.samePicks += samePick ? 1 : 0;
      count.sameInAll += same ? 1 : 0;
      if (!same)
        fmt::print("{} (method {}) at {}: {} at {:.4f}, score {:.4f}, turn {:.4f}; Godot has {}\n", cone.name,
                   cone.method, time, game.nameOf(hit.actor), hit.distance, hit.score, turn[0], theirs.dump());
    }
  }
  fmt::print("{}: of {} steps, {} hit; {} have the same pick, and {} the same numbers too\n", physics, count.steps,
             count.hits, count.samePicks, count.sameInAll);
  return count;
}

Document withAProfile(const Document& scene) {
  return scene.edit([](Edit& edit) {
    edit.settings().engine = Engine::Godot;
    edit.sets() = {{"Wide", {"actors.C0.cone.angle=70"}}};
  });
}

TEST(GodotAim, GivesTheRuntimesAnswersForSolids) {
  ConeGame game(simulate(withAProfile(coneGallery(60, 100, 6))));
  // Half the boxes become hulls, and each actor moves.
  std::deque<std::array<Vec3, 8>> hulls;
  for (ConiferShape& shape : game.shapes) {
    const Vec3 velocity = Random(shape.actor).direction() * 3.0;
    std::copy_n(glm::value_ptr(velocity), 3, shape.velocity);
    if (shape.kind != CONIFER_SHAPE_BOX || shape.actor % 8 < 4) continue;
    std::array<Vec3, 8>& corners = hulls.emplace_back();
    for (int corner = 0; corner < 8; ++corner)
      corners[corner] = Aabb::around(Vec3(0), glm::make_vec3(shape.box.half)).corner(corner);
    shape.kind = CONIFER_SHAPE_HULL;
    shape.corners = glm::value_ptr(corners[0]);
    shape.corner_count = 8;
  }
  for (const std::string physics : {"Bullet", "GodotPhysics"}) {
    // Godot 3.2's own physics has no cylinders.
    if (physics == "GodotPhysics")
      std::erase_if(game.shapes, [](const ConiferShape& shape) { return shape.kind == CONIFER_SHAPE_CYLINDER; });
    // The rest graze, or a box meets a face along a whole edge, and 32-bit vectors fall the other way.
    const Conformance count = conformanceOf(game, physics, 0.01);
    EXPECT_GT(count.hits, count.steps / 3);
    EXPECT_GE(count.samePicks, count.steps * 0.99);
    EXPECT_GE(count.sameInAll, count.steps * 0.95);
  }
}

TEST(GodotAim, HoldsAFigureThatShowsOnlyItsEdgeNearestTheAxis) {
  const Conformance count =
      conformanceOf(ConeGame(simulate(withAProfile(figureBehindAWall(0.005)))), "GodotPhysics", 0.05);
  EXPECT_EQ(count.hits, count.steps);
  EXPECT_EQ(count.sameInAll, count.steps);
}

TEST(GodotAim, FindsAMeshThroughGodotsOwnQueries) {
  const Scratch scratch;
  const Path file = scratch.write("floor.obj", "v -40 0 -40\nv 40 0 -40\nv 40 0 40\nv -40 0 40\nf 1 4 3 2\n");
  const ConeGame game(simulate(withAProfile(coneGallery(0, 30, 7)).edit([&](Edit& edit) {
    Actor floor = actor("Floor", {0, -3.5, 0}, {MeshFile{file.string()}});
    floor.tags = {"enemy"};
    edit.add(floor);
  })));
  for (const std::string physics : {"Bullet", "GodotPhysics"}) {
    const Conformance count = conformanceOf(game, physics, 0.25);
    EXPECT_GT(count.hits, count.steps / 4);
    EXPECT_GE(count.samePicks, count.steps * 0.9);
  }
}

TEST(GodotAim, NeitherScriptIsMisledByOwnPartsParentsBackFacesOrAStartInside) {
  const std::map<std::string, std::string> expected{
      {"own area", "Target"},     {"own area, ray", "Target"},     {"own area, wanted", "Player"},
      {"own shield", "Target"},   {"ignored parent, 1", "Target"}, {"ignored parent, 2", "Target"},
      {"ray from inside", "Fog"}, {"sight from inside", ""},       {"back face", "Target"}};
  for (const std::string physics : {"Bullet", "GodotPhysics"}) {
    const json picks = runGodotScript(Scratch(), "cone_faults.gd", physics);
    for (const auto& [title, pick] : expected)
      EXPECT_EQ(picks.value(title, json()), json::array({pick, pick})) << physics << ": " << title;
  }
}

}  // namespace
}  // namespace conifer::testing
