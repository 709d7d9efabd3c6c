#include <btBulletCollisionCommon.h>
#include <hwy/targets.h>

#include "base/runtime.h"
#include "dynamics/bullet_bridge.h"
#include "geometry/heightfield.h"
#include "geometry/primitives.h"
#include "spatial/mesh_excerpt.h"
#include "spatial/mesh_search.h"
#include "support/expect.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace conifer::testing {
namespace {

PlacedMesh placed(Mesh mesh, const Transform& place = {}) {
  return {std::make_shared<TriangleBvh>(std::make_shared<Mesh>(std::move(mesh))), place};
}

/// Rays, spheres and boxes in turn; some along an axis.
Sweep randomSweep(Random& random, const Vec3& centre, int round) {
  Sweep sweep{centre + random.between(Vec3(-12), Vec3(12)), round % 7 == 0 ? -Mat3(1)[round % 3] : random.direction(),
              random.between(0, 30)};
  if (round % 3 == 1) sweep.radius = std::exp(random.between(-4, 1));
  if (round % 3 == 2) sweep.extent = random.between(Vec3(0.01), Vec3(0.8));
  return sweep;
}

/// Every triangle, one at a time, in the world.
double bruteForce(const PlacedMesh& mesh, const Sweep& sweep) {
  double first = kInfinity;
  for (std::size_t index = 0; index < mesh.bvh().mesh()->faces.size(); ++index) {
    const Triangle own = mesh.bvh().mesh()->triangle(index);
    const Triangle t =
        Triangle{mesh.place().point(own.a), mesh.place().point(own.b), mesh.place().point(own.c)}.relativeTo(
            sweep.start);
    if (sweep.isRay())
      first = std::min(first, castRay(t, RayShear(sweep.direction)));
    else if (sweep.isBox())
      first = std::min(first, sweepBox(t, sweep.direction, sweep.extent).distance);
    else
      first = std::min(first, distanceToTriangle(Vec3(0), t) <= sweep.radius
                                  ? 0
                                  : sweepSphere(t, sweep.direction, sweep.radius, 1e9));
  }
  return first <= sweep.length ? first : kInfinity;
}

TEST(Bvh, MatchesBruteForceUnderAnyTransformNearOrFar) {
  Random random(10);
  int hits = 0;
  for (int scene = 0; scene < 24; ++scene) {
    Transform place = scene % 4 == 0 ? Transform() : randomPlace(random);
    if (scene % 3 == 0) place.origin += Vec3(99'000, 0, -70'000);
    const PlacedMesh mesh = placed(randomSoup(random, scene < 3 ? 1 + 4 * scene : 600), place);
    for (int round = 0; round < 300; ++round) {
      const Sweep sweep = randomSweep(random, place.origin, round);
      const double expected = bruteForce(mesh, sweep);
      const std::optional<Contact> contact = mesh.firstContact(sweep);
      ASSERT_EQ(contact.has_value(), !std::isinf(expected)) << scene << ' ' << round;
      if (!contact) continue;
      ++hits;
      ASSERT_NEAR(contact->distance, expected, 1e-6) << scene << ' ' << round;
      ASSERT_EQ(contact->startInside, expected == 0);
      ASSERT_TRUE(mesh.nearestSurface(contact->point, 1e-4)) << "the point is not on the surface";
      if (contact->startInside) continue;
      ASSERT_LE(largest(abs(contact->point - sweep.at(expected)) - sweep.halfSize()), 1e-4)
          << "the point is not on the sweep";
    }
  }
  EXPECT_GT(hits, 1500);
}

TEST(Bvh, ARayAlongAnAxisPassesTheFacesThatItSeesEdgeOn) {
  Random random(16);
  const PlacedMesh crate = placed(boxMesh({1, 2, 3}));
  for (int round = 0; round < 600; ++round) {
    const Vec3 direction = Mat3(round % 2 == 0 ? 1 : -1)[round % 3];
    const Sweep ray{random.between(Vec3(-0.45), Vec3(0.45)) - direction * 5.0, direction, 10};
    const double expected = std::abs(dot(ray.start, direction)) - (round % 3 + 1) / 2.0;
    ASSERT_NEAR(crate.firstContact(ray).value_or(Contact()).distance, expected, 1e-12) << round;
  }
}

TEST(Bvh, ATreeTooLargeForTheCacheMatchesBruteForce) {
  Random random(14);
  const PlacedMesh ground = placed(terrain(200, 0.15));
  int hits = 0;
  for (int round = 0; round < 45; ++round) {
    const Sweep sweep = randomSweep(random, Vec3(0), round);
    const double expected = std::min(bruteForce(ground, sweep), 1e9);
    ASSERT_NEAR(ground.firstContact(sweep).value_or(Contact{1e9}).distance, expected, 1e-6) << round;
    hits += expected < 1e9 ? 1 : 0;
  }
  EXPECT_GT(hits, 5);
}

TEST(MeshExcerpt, GivesTheWholeMeshsAnswerWithinItsRegion) {
  Random random(15);
  Raster heights = Raster::sized(30, 30);
  for (std::uint16_t& sample : heights.samples) sample = static_cast<std::uint16_t>(random.below(65536));
  const Mesh hills =
      standInFor(std::make_shared<const Heightfield>(std::make_shared<const Heightmap>(heights), Vec2(30), 1));
  const std::array meshes{placed(randomSoup(random, 600), randomPlace(random)),
                          placed(boxMesh({20, 0.2, 20}), Transform::translation({0, -0.1, 0})),
                          placed(terrain(30, 1), Transform::translation({99'000, 0, 0})), placed(terrain(60, 0.1)),
                          placed(hills)};
  int hits = 0;
  for (int round = 0; round < 4000; ++round) {
    const PlacedMesh& mesh = meshes[round % meshes.size()];
    setSimdEnabled(round % 2 == 0);
    const Vec3 surface = mesh.place().point(mesh.bvh().triangle(random.below(mesh.bvh().triangles())).a);
    const Vec3 extent = random.between(Vec3(0.05), {0.4, 0.9, 0.4});
    const Sweep box{surface + extent * random.between({-1, 0.9, -1}, {1, 1.5, 1}),
                    round % 3 == 0 ? -kUp : random.direction(), random.between(0, 0.5), 0, extent};
    const Vec3 end = box.at(box.length);
    const MeshExcerpt excerpt(mesh, Aabb{min(box.start, end), max(box.start, end)}.grown(extent + 1e-6));
    const auto numbers = [](const std::optional<Contact>& found) {
      const Contact c = found.value_or(Contact{-1});
      return std::tuple(c.distance, c.point, c.normal, c.push, c.startInside);
    };
    EXPECT_TRUE(numbers(excerpt.firstContact(box)) == numbers(mesh.firstContact(box))) << round;
    hits += excerpt.firstContact(box).value_or(Contact()).distance > 0 ? 1 : 0;
  }
  setSimdEnabled(true);
  EXPECT_GT(hits, 500);
  const MeshExcerpt kept(meshes[1], Aabb::around(Vec3(0), Vec3(1)));
  EXPECT_TRUE(kept.isOf(meshes[1]));
  EXPECT_FALSE(kept.isOf(meshes[1].moved(Transform::translation(kUp))));
  EXPECT_FALSE(kept.isOf(placed(boxMesh({20, 0.4, 20}), meshes[1].place())));
}

TEST(Bvh, EveryInstructionSetGivesTheScalarKernelsBits) {
  Random random(11);
  const std::vector<PlacedMesh> meshes{placed(randomSoup(random, 2000)),
                                       placed(randomSoup(random, 2000), randomPlace(random)), placed(terrain(30, 1))};
  const auto answers = [&] {
    Random same(12);
    std::vector<double> numbers;
    for (int round = 0; round < 9000; ++round) {
      const Contact c = meshes[round / 3 % 3].firstContact(randomSweep(same, Vec3(0), round)).value_or(Contact{-1});
      numbers.insert(numbers.end(), {c.distance, c.point.x, c.point.y, c.point.z, c.normal.x, c.normal.y, c.normal.z});
    }
    return numbers;
  };
  setSimdEnabled(false);
  const std::vector<double> scalar = answers();
  setSimdEnabled(true);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(answers() == scalar) << simdTargetName();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Bvh, NoRaySlipsOutOfAClosedMeshByAnEdgeOrACorner) {
  Random random(13);
  const Mesh box = boxMesh({3, 5, 7});
  for (int round = 0; round < 20'000; ++round) {
    const bool onGround = round % 2 == 0;
    static const PlacedMesh ground = placed(terrain(40, 0.7));
    static const PlacedMesh closed = placed(box);
    const Mesh& mesh = *(onGround ? ground : closed).bvh().mesh();
    const Triangle t =
        mesh.triangle(onGround ? 2 * (40 * (2 + random.below(36)) + 2 + random.below(36)) : random.below(12));
    const Vec3 target = round % 4 < 2 ? t.a : mix(t.a, t.c, random.unit());
    const Vec3 start = onGround ? target + kUp * 9.0 + random.direction() * 4.0 : random.direction();
    ASSERT_TRUE((onGround ? ground : closed).firstContact(Sweep::along(start, (target - start) * 1.5))) << round;
  }
}

TEST(Bvh, IdenticalTrianglesAndWildSpacingsStayWithinTheDepthLimit) {
  Mesh mesh;
  for (std::uint32_t index = 0; index < 5000; ++index) {
    const float x = index < 2500 ? 0 : std::pow(1.006F, static_cast<float>(index - 2500));
    mesh.positions.insert(mesh.positions.end(), {{x, 0, 0}, {x, 1, 0}, {x, 0, 1}});
    mesh.faces.push_back({3 * index, 3 * index + 1, 3 * index + 2});
  }
  const PlacedMesh row = placed(mesh);
  const std::function<std::size_t(std::uint32_t)> depth = [&](std::uint32_t child) -> std::size_t {
    std::size_t below = 0;
    if ((child & TriangleBvh::kLeaf) != 0) return 0;
    for (std::size_t lane = 0; (row.bvh().node(child).used >> lane) != 0; ++lane)
      below = std::max(below, depth(row.bvh().node(child).children[lane]));
    return below + 1;
  };
  EXPECT_LE(depth(0), TriangleBvh::kMaxDepth);
  EXPECT_EQ(searchMesh(row, Search::Ray, {{-1, 0.2, 0.2}, {1, 0, 0}, 10}).index(), 0);
}

TEST(Bvh, AgreesWithBullet) {
  const PlacedMesh mesh = placed(terrain(60, 1));
  btTriangleMesh triangles;
  for (std::size_t index = 0; index < mesh.bvh().mesh()->faces.size(); ++index) {
    const Triangle t = mesh.bvh().mesh()->triangle(index);
    triangles.addTriangle(toBullet(t.a), toBullet(t.b), toBullet(t.c));
  }
  btBvhTriangleMeshShape shape(&triangles, false);
  btCollisionObject object;
  object.setCollisionShape(&shape);

  Random random(14);
  int hits = 0;
  for (int round = 0; round < 1500; ++round) {
    // Steeply, because Bullet stops within a margin of a surface, and a glancing sweep would magnify that.
    Sweep sweep{random.between({-15, 6, -15}, {15, 9, 15}), normalize(random.direction() * 0.6 - kUp),
                random.between(3, 14)};
    const btTransform from = toBullet(Transform::translation(sweep.start));
    const btTransform to = toBullet(Transform::translation(sweep.at(sweep.length)));
    double share = 0;
    if (round % 2 == 0) {
      btCollisionWorld::ClosestRayResultCallback result(from.getOrigin(), to.getOrigin());
      btCollisionWorld::rayTestSingle(from, to, &object, &shape, btTransform::getIdentity(), result);
      share = result.m_closestHitFraction;
    } else {
      const btSphereShape ball(sweep.radius = random.between(0.1, 2));
      btCollisionWorld::ClosestConvexResultCallback result(from.getOrigin(), to.getOrigin());
      btCollisionWorld::objectQuerySingle(&ball, from, to, &object, &shape, btTransform::getIdentity(), result, 0);
      share = result.m_closestHitFraction;
    }
    const std::optional<Contact> contact = mesh.firstContact(sweep);
    hits += contact ? 1 : 0;
    ASSERT_NEAR(contact ? contact->distance : sweep.length, share * sweep.length, sweep.isRay() ? 1e-8 : 5e-3) << round;
  }
  EXPECT_GT(hits, 600);
}

}  // namespace
}  // namespace conifer::testing
