#include "analysis/explanation.h"
#include "analysis/feel/model_player.h"
#include "analysis/timeline/timeline.h"
#include "base/clock.h"
#include "cone/runtime_values.h"
#include "cone/sight.h"
#include "cone/sight_shape.h"
#include "geometry/polytope.h"
#include "runtime/cone/round_target.h"
#include "simulate/simulation.h"
#include "support/cone_game.h"
#include "support/expect.h"
#include "support/places.h"
#include "support/scenes.h"

namespace conifer::testing {
namespace {

const ConeTrace& traceIn(const Frame& frame) {
  return frame.cones.begin()->second.trace;
}

std::string pickIn(const Frame& frame) {
  return traceIn(frame).hit ? traceIn(frame).hit->body->name : "";
}

Actor runner(const std::string& name, const Vec3& from, const Vec3& to, double speed, double radius = 0.1) {
  return actor(
      name, from,
      {Sphere{radius},
       Mover{.mode = Mover::Mode::Kinematic, .path = {to}, .speed = speed, .repeat = Mover::Repeat::BackAndForth}});
}

ConeLane laneOf(const Document& scene, double until) {
  Motion motion;
  Progress progress;
  return followCones({simulate(scene), until}, motion, progress).lanes.begin()->second;
}

TEST(ConeScore, TheLeastAngleIsThatOfTheNarrowestConeThatTouches) {
  Random random(31);
  int apart = 0;
  for (int round = 0; round < 60; ++round) {
    const Transform place =
        Transform::translation(random.between({-6, -6, -25}, {6, 6, -8})) * Transform{randomPlace(random).linear};
    const std::array solids{
        Convex::box({1, 2, 0.5}, place), Convex::capsule(0.4, 1.8, {place.rotation(), place.origin}),
        Convex::cylinder(0.5, 1, place), Convex::box({200, 1, 200}, Transform::translation({0, -2, 0}))};
    const Convex& solid = solids[round % 4];
    const double least = runtime::cones::leastAngle(solid.portable(), {}, {0, 0, -1});
    const auto touches = [&](double half) {
      return ConeVolume({.length = 200, .angle = 2 * half}, {}).touches(Shape(solid));
    };
    EXPECT_TRUE(touches(least + 1e-3)) << round;
    if (least < 2e-3) continue;
    ++apart;
    EXPECT_FALSE(touches(least - 1e-3)) << round;
  }
  EXPECT_GT(apart, 40);
}

TEST(ConeScore, AFiguresClosedFormsAgreeWithTheSearches) {
  Random random(32);
  int met = 0;
  for (int round = 0; round < 3000; ++round) {
    const Vec3 centre =
        round % 5 == 0 ? random.between({-0.3, -3, -0.3}, {0.3, -1, 0.3}) : random.direction() * random.between(1, 20);
    const Convex figure = Convex::capsule(0.4, round % 4 == 0 ? 0.8 : 1.8,
                                          {round % 2 == 0 ? Mat3(1) : randomPlace(random).rotation(), centre});
    const Vec3 axis = round % 25 == 0 ? -kUp : normalize(centre + random.direction() * random.between(0, 0.9));
    const runtime::cones::RoundTarget target(figure.portable(), {}, toRuntime(axis));
    const std::optional<Contact> contact = Shape(figure).firstContact({Vec3(0), axis, 100});
    ASSERT_NEAR(target.entryAlong(toRuntime(axis)).value_or(-1), contact ? contact->distance : -1, 1e-5) << round;
    met += contact ? 1 : 0;

    const Vec3 point = fromRuntime(target.wayToLeastAngle());
    ASSERT_TRUE(near(Shape(figure).nearestSurface(point).point, point, 1e-9)) << round;
    ASSERT_NEAR(angleBetween(point, axis), target.leastAngle(), 1e-6) << round;
  }
  EXPECT_GT(met, 1000);
  EXPECT_LT(met, 2800);
}

TEST(ConeScore, ItsPartsFollowTheFormulaByEveryMethod) {
  Actor rim = actor("Rim", {1.4, 0, -9}, {Sphere{0.4}});
  rim.priority = 0.125;
  for (int method = 0; method < 5; ++method) {
    const Cone cone{.method = static_cast<Cone::Method>(method),
                    .retestNearest = true,
                    .pick = Cone::Pick::Score,
                    .distanceWeight = 0.5};
    const auto frame =
        simulate(sceneOf({actor("Aim", Vec3(0), {cone}), rim, actor("Middle", {0, 0, -14}, {Sphere{0.4}})}));
    ASSERT_EQ(traceIn(*frame).candidates.size(), 2U) << method;
    EXPECT_EQ(pickIn(*frame), "Middle");
    const double range = std::hypot(1.4, 9);
    const double angle = toDegrees(std::atan(1.4 / 9) - std::asin(0.4 / range));
    EXPECT_NEAR(traceIn(*frame).candidates[1].score(), 1 - angle / 10 + 0.5 * (1 - (range - 0.4) / 30) + 0.125, 1e-7);
    EXPECT_THAT(explain(*frame, partOf(*frame, "Aim"), partOf(*frame, "Rim").actor).text,
                ::testing::HasSubstr("for Middle"));
  }
}

TEST(ConeScore, AMeshScoresAsTheSameSolidDoes) {
  const Scratch scratch;
  const Path file = scratch.write("panel.obj", "v -0.5 -1 0\nv 0.5 -1 0\nv 0.5 1 0\nv -0.5 1 0\nf 1 2 3 4\n");
  const Cone cone{.method = Cone::Method::Exact, .pick = Cone::Pick::Score, .distanceWeight = 1};
  const double expected = 1 - toDegrees(std::atan(0.1)) / 10 + 1 - std::hypot(1, 10) / 30;
  for (const Engine engine : {Engine::None, Engine::Unity}) {
    const auto frame = simulate(sceneOf(
        {actor("Aim", Vec3(0), {cone}), actor("Panel", {1.5, 0, -10}, {MeshFile{file.string()}})}, {.engine = engine}));
    EXPECT_NEAR(traceIn(*frame).candidates.at(0).score(), expected, 1e-3);
  }
}

TEST(ConeEngine, NoMethodSeesTheBackOfAMesh) {
  const Scratch scratch;
  const Path file = scratch.write("panel.obj", "v -2 -2 0\nv 2 -2 0\nv 2 2 0\nv -2 2 0\nf 1 2 3 4\n");
  for (int method = 0; method < 5; ++method) {
    const auto pick = [&](Engine engine, double turn) {
      Actor panel = actor("Panel", {0, 0, -12}, {MeshFile{file.string()}});
      panel.placement.rotation.y = turn;
      return pickIn(*simulate(sceneOf(
          {actor("Aim", Vec3(0), {Cone{.method = static_cast<Cone::Method>(method)}}), panel}, {.engine = engine})));
    };
    EXPECT_EQ(pick(Engine::None, 180), "Panel") << method;
    EXPECT_EQ(pick(Engine::Unity, 0), "Panel") << method;
    EXPECT_EQ(pick(Engine::Unity, 180), "") << method;
  }
}

TEST(ConeSight, AnyPartThatShowsPastCoverIsSeenAndNothingElse) {
  Actor enemy = actor("Enemy", {0, 0.9, -12}, {Capsule()});
  enemy.tags = {"enemy"};
  for (int method = 0; method < 5; ++method) {
    const auto pick = [&](int points, const Vec3& centre, const Vec3& size) {
      const Cone cone{.method = static_cast<Cone::Method>(method),
                      .lineOfSight = true,
                      .targets = {"enemy"},
                      .sightPoints = points};
      const auto frame =
          simulate(sceneOf({actor("Aim", {0, 1, 0}, {cone}), enemy, actor("Cover", centre, {Box{size}})}));
      if (const std::optional<ConeHit>& hit = traceIn(*frame).hit) {
        EXPECT_FALSE(isOccluded(frame->world, frame->cones.begin()->second.query, *hit->body, hit->point));
      }
      return pickIn(*frame);
    };
    EXPECT_EQ(pick(2, {0, 0.8, -11}, {3, 1.6, 0.3}), "Enemy") << method;
    EXPECT_EQ(pick(4, {-1.2, 1.5, -11}, {3, 3, 0.3}), "Enemy") << method;
    EXPECT_EQ(pick(64, {0, 1, -11}, {3, 2, 0.3}), "") << method;
  }
}

TEST(ConeSight, AFigureThatShowsOnlyItsEdgeNearestTheAxisIsScored) {
  EXPECT_EQ(pickIn(*simulate(figureBehindAWall(0.005))), "Enemy");
  EXPECT_EQ(pickIn(*simulate(figureBehindAWall(-0.005))), "");
}

TEST(ConeSight, TheFloorThatIsDrawnIsTheFloorThatIsSeen) {
  Actor aim = actor("Aim", {0, 1.6, 0}, {Cone{.length = 15, .angle = 90, .lineOfSight = true}});
  Actor wall = actor("Wall", {4, 1.5, -8}, {Box{{6, 3, 0.4}}});
  wall.placement.rotation.y = 30;
  const auto frame = simulate(sceneOf({aim, ground(60), wall, actor("Crate", {-2, 0.4, -5}, {Box{{1.5, 0.8, 1}}})}));
  const ConeQuery& query = frame->cones.begin()->second.query;
  // Up to the width of a spoke is lost along each edge of a shadow, so take many.
  double drawn = 0;
  for (const std::array<Vec3, 4>& piece : sightShapeOf(frame->world, query, 384).floor)
    drawn += piece[0].y < 0.01 ? areaOf({piece.begin(), piece.end()}) : 0;
  double seen = 0;
  const Body& floor = *frame->world.find(partOf(*frame, "Ground").actor);
  for (int cell = 0; cell < 120 * 60; ++cell) {
    const auto [row, column] = std::div(cell, 120);
    const Vec3 point(-14.875 + column * 0.25, 0, -0.125 - row * 0.25);
    seen += query.volume.angleTo(point) <= 45 && !isOccluded(frame->world, query, floor, point) ? 0.0625 : 0;
  }
  EXPECT_NEAR(drawn, seen, 0.025 * seen);
}

TEST(ConeTimeline, HoldsAndDetectionComeWhenTheGeometrySays) {
  const ConeLane lane =
      laneOf(sceneOf({actor("Aim", Vec3(0), {Cone{.method = Cone::Method::Exact, .detectionTime = 1}}),
                      runner("Runner", {-4, 0, -10}, {4, 0, -10}, 2, 0.5)}),
             4);
  const double half = (0.5 + 10 * std::sin(toRadians(10))) / std::cos(toRadians(10));
  ASSERT_EQ(lane.holds.size(), 1U);
  EXPECT_NEAR(lane.holds[0].from, (4 - half) / 2, kStepSeconds);
  EXPECT_NEAR(lane.holds[0].to, (4 + half) / 2, kStepSeconds);
  EXPECT_NEAR(lane.detected.at(0).time, lane.holds[0].from + 1, 1e-9);
  EXPECT_TRUE(lane.flickers.empty());
}

TEST(ConeTimeline, AFrameHoldsWhatTheLaneDoesInAnyOrderOfScrubbing) {
  const auto scene = [](double stickiness) {
    return sceneOf({actor("Aim", Vec3(0),
                          {Cone{.method = Cone::Method::Exact, .pick = Cone::Pick::Score, .stickiness = stickiness}}),
                    runner("Slow", {-1, 0.3, -10}, {2.5, 0.3, -10}, 1.3),
                    runner("Quick", {3, 0, -12}, {-3, 0, -12}, 7)});
  };
  const ConeLane loose = laneOf(scene(0), 4);
  const ConeLane lane = laneOf(scene(0.45), 4);
  EXPECT_FALSE(loose.flickers.empty());
  EXPECT_GT(loose.switches, lane.switches);
  const Document sticky = scene(0.45);
  Simulation simulation;
  Progress progress;
  Random random(32);
  for (int round = 0; round < 60; ++round) {
    const double time = static_cast<double>(random.below(240)) / kStepsPerSecond;
    const auto hold =
        std::ranges::find_if(lane.holds, [&](const ConeHold& each) { return each.from <= time && time < each.to; });
    EXPECT_EQ(pickIn(*simulation.frameAt(sticky, time, progress)),
              hold == lane.holds.end() ? "" : sticky.find(hold->actor)->name)
        << time;
  }
}

TEST(ConeTimeline, ShowsWhereARecordingsPickDiffers) {
  const Scratch scratch;
  const Path file = scratch.write("play.csv",
                                  "time,actor,x,y,z,yaw,pitch,picked\n0,Aim,0,0,0,0,0,Post\n0.5,Aim,0,0,0,0,0,\n"
                                  "1,Aim,0,0,0,0,0,\n1.5,Aim,0,0,0,90,0,\n2,Aim,0,0,0,90,0,Post\n");
  const Document scene =
      sceneOf({actor("Aim", Vec3(0), {Cone(), Track{file.string()}}), actor("Post", {0, 0, -9}, {Sphere()})});
  const ConeLane lane = laneOf(scene, 2);
  ASSERT_EQ(lane.differs.size(), 2U);
  EXPECT_EQ(std::tuple(lane.differs[0].picked, lane.differs[0].actor, lane.differs[0].from, lane.differs[0].to),
            std::tuple("", scene.find("Post")->id, 0.5, 1));
  EXPECT_EQ(std::tuple(lane.differs[1].picked, lane.differs[1].actor, lane.differs[1].from),
            std::tuple("Post", ActorId::None, 2));
}

TEST(ModelPlayer, IsHelpedByAssistAndTunedSettingsKeepTheirPromise) {
  FeelRequest request{.cone = {.method = Cone::Method::Exact}, .player = {.seconds = 10}};
  const FeelResult plain = measureFeel(request, Progress());
  EXPECT_GT(plain.assisted, plain.unassisted + 0.05);
  request.goal = plain.unassisted + 0.1;
  const FeelResult::Tuned tuned = measureFeel(request, Progress()).tuned.value();
  EXPECT_TRUE(tuned.goalMet);
  EXPECT_EQ(measureFeel({request.cone, tuned.assist, request.player}, Progress()).assisted, tuned.onTarget);
  EXPECT_EQ(measureFeel({.player = {.targetSpeed = 0, .shake = 0, .seconds = 1}}, Progress()).unassisted, 1);
}

TEST(ConeAdvice, AnAssistWithNoConeAndATagThatNobodyHasAreProblems) {
  const auto frame =
      simulate(sceneOf({actor("Aim", Vec3(0), {Cone{.targets = {"enemey"}}}), actor("Hands", Vec3(0), {AimAssist()})}));
  EXPECT_THAT(frame->problems,
              ::testing::IsSupersetOf({::testing::Field(&Problem::message, ::testing::HasSubstr("enemey")),
                                       ::testing::Field(&Problem::message, ::testing::HasSubstr("has no cone"))}));
}

}  // namespace
}  // namespace conifer::testing
