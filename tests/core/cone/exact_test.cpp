#include "base/runtime.h"
#include "support/cone_oracle.h"
#include "support/expect.h"
#include "support/oracle.h"
#include "support/scenes.h"

namespace conifer::testing {
namespace {

Shape shapeOfMesh(Mesh mesh, const Transform& place = {}) {
  return Shape(PlacedMesh(std::make_shared<TriangleBvh>(std::make_shared<Mesh>(std::move(mesh))), place));
}

Shape shapeOfTriangle(const Triangle& t) {
  return shapeOfMesh({.positions = {t.a, t.b, t.c}, .faces = {{0, 1, 2}}});
}

/// A third are nearly a line or nearly a half-space. Each is aimed near `at`.
ConeVolume randomCone(Random& random, const Vec3& at, double spread) {
  const std::array angles{
      0.01, 179.99, random.between(0.5, 10), random.between(10, 60), random.between(10, 60), random.between(60, 175)};
  const Vec3 apex = at + random.direction() * random.between(0.05, 8);
  const Mat3 turn = rotationMatrix(rotationFacing(at + random.direction() * spread - apex));
  return {{.length = random.between(1, 12), .angle = angles[random.below(angles.size())]}, {turn, apex}};
}

TEST(ExactCone, FindsTheNearestPointOfATriangle) {
  Random random(16);
  const Mesh soup = randomSoup(random, 1500);
  int inside = 0;
  int noCornerInside = 0;
  for (std::size_t index = 0; index < soup.faces.size(); ++index) {
    const Triangle t = soup.triangle(index);
    const ConeVolume cone = randomCone(random, (t.a + t.b + t.c) / 3.0, random.between(0, 1) * distance(t.a, t.b));
    const Searched expected = searchTriangle(cone, t);
    const std::optional<Vec3> found = cone.nearestIn(shapeOfTriangle(t));
    if (std::abs(expected.clearance) < 1e-9) continue;
    ASSERT_EQ(found.has_value(), expected.clearance < 0) << index << ' ' << expected.clearance;
    if (!found) continue;
    ++inside;
    noCornerInside += std::min({excessOver(cone, t.a), excessOver(cone, t.b), excessOver(cone, t.c)}) > 0 ? 1 : 0;
    ASSERT_LT(excessOver(cone, *found), 1e-7) << index;
    ASSERT_LT(distanceToTriangle(*found, t), 1e-7) << index;
    ASSERT_NEAR(distance(*found, cone.apex), expected.distance, 1e-4) << index;
  }
  EXPECT_GT(inside, 500);
  EXPECT_GT(noCornerInside, 80);
}

TEST(ExactCone, FindsTheNearestPointOfEverySolid) {
  Random random(17);
  int inside = 0;
  int holdingTheApex = 0;
  for (int round = 0; round < 80; ++round) {
    const double r = random.between(0.2, 1.5);
    const double h = r + random.between(0, 1.5);
    const Transform place = round % 8 < 4 ? randomPlace(random) : Transform::translation(Vec3(5000, 20, -3000));
    const std::vector<std::pair<Convex, Excess>> solids{
        {Convex::sphere(r, place), [&](const Vec3& p) { return length(p) - r; }},
        {Convex::box({2 * r, 2 * h, r}, place), [&](const Vec3& p) { return largest(abs(p) - Vec3(r, h, r / 2)); }},
        {Convex::capsule(r, 2 * h, place),
         [&](const Vec3& p) { return length(p - kUp * std::clamp(p.y, r - h, h - r)) - r; }},
        {Convex::cylinder(r, 2 * h, place),
         [&](const Vec3& p) { return std::max(length(horizontal(p)) - r, std::abs(p.y) - h); }}};
    const auto& [solid, excess] = solids[round % 4];
    const ConeVolume cone = randomCone(random, place.origin, random.between(0, 3));
    const Searched expected = searchSolid(cone, excess, place, h + 0.1);
    const std::optional<Vec3> found = cone.nearestIn(Shape(solid));
    if (found) {
      ASSERT_LT(std::max(excessOver(cone, *found), excess(place.inverse().point(*found))), 1e-5) << round;
    }
    if (std::abs(expected.clearance) < 2e-3) continue;
    ASSERT_EQ(found.has_value(), expected.clearance < 0) << round << ' ' << expected.clearance;
    if (!found) continue;
    ++inside;
    holdingTheApex += *found == cone.apex ? 1 : 0;
    ASSERT_NEAR(distance(*found, cone.apex), expected.distance, 2e-3) << round;
  }
  EXPECT_GT(inside, 25);
  EXPECT_GT(holdingTheApex, 2);
}

TEST(ExactCone, ANeedleOfAConeFindsWhatARayDoes) {
  Random random(18);
  int hits = 0;
  for (int round = 0; round < 2000; ++round) {
    const Transform place = randomPlace(random);
    const Shape shape(round % 2 == 0 ? Convex::box(Vec3(2), place) : Convex::capsule(1, 3, place));
    const Vec3 apex = place.origin + random.direction() * 30.0;
    const Vec3 aim = normalize(place.origin + random.direction() * 2.0 - apex);
    const ConeVolume cone({.length = 60, .angle = 1e-5}, {rotationMatrix(rotationFacing(aim)), apex});
    const std::optional<Contact> contact = shape.firstContact({apex, aim, 60});
    const std::optional<Vec3> found = cone.nearestIn(shape);
    ASSERT_EQ(found.has_value(), contact.has_value()) << round;
    if (!found || !contact) continue;
    ++hits;
    ASSERT_NEAR(distance(*found, apex), contact->distance, 2e-3) << round;
  }
  EXPECT_GT(hits, 500);
}

TEST(ExactCone, TheTreeAndSimdChangeNothing) {
  Random random(19);
  const Mesh soup = randomSoup(random, 150);
  std::vector<Shape> pieces;
  for (std::size_t index = 0; index < soup.faces.size(); ++index)
    pieces.push_back(shapeOfTriangle(soup.triangle(index)));
  const Shape whole = shapeOfMesh(soup);
  int hits = 0;
  for (int round = 0; round < 600; ++round) {
    const Transform place = Transform::translation(Vec3(round % 3 == 0 ? 9000 : 0)) * randomPlace(random);
    const ConeVolume cone = randomCone(random, place.point(random.between(Vec3(-8), Vec3(8))), 1);
    const std::optional<Vec3> found = cone.nearestIn(whole.moved(place));
    setSimdEnabled(false);
    const std::optional<Vec3> scalar = cone.nearestIn(whole.moved(place));
    setSimdEnabled(true);
    ASSERT_EQ(found, scalar) << round;
    double nearest = 1e9;
    for (const Shape& piece : pieces) {
      if (const std::optional<Vec3> point = cone.nearestIn(piece.moved(place)))
        nearest = std::min(nearest, distance(*point, cone.apex));
    }
    ASSERT_NEAR(found ? distance(*found, cone.apex) : 1e9, nearest, 1e-9) << round;
    hits += found ? 1 : 0;
  }
  EXPECT_GT(hits, 200);
}

TEST(ExactCone, ASpeckJustWithinTheRimIsFoundUnderAnyTransform) {
  Random random(20);
  for (int round = 0; round < 6000; ++round) {
    const Transform place =
        Transform::translation(Vec3(round % 5 == 0 ? 9000 : 0)) * (round % 2 == 0 ? randomPlace(random) : Transform());
    const Vec3 corner = Vec3f(random.between(Vec3(-8), Vec3(8)));
    const Shape speck = shapeOfMesh({.positions = {corner}, .faces = {{0, 0, 0}}}, place);
    // A third look along an axis, or have a side that runs along one.
    const double angle = std::array{0.5, 20.0, 90.0, 170.0}[random.below(4)];
    const auto whole = [&](std::uint64_t end) { return static_cast<double>(random.below(end)); };
    const Mat3 turn =
        round % 3 == 0 ? rotationMatrix({whole(2) * angle / 2, 90 * whole(4), 0}) : randomPlace(random).rotation();
    const Cone cone{.length = 12, .angle = angle};
    const double bearing = round % 3 == 0 ? kPi / 2 * whole(4) : random.between(0, 2 * kPi);
    const double depth = round % 4 == 0 ? cone.length - 1e-6 : random.between(0.1, cone.length);
    const Vec3 way = ConeVolume(cone, {turn}).onSection(depth, Vec2(std::cos(bearing), std::sin(bearing)) * (1 - 1e-6));
    const std::optional<Vec3> found = ConeVolume(cone, {turn, place.point(corner) - way}).nearestIn(speck);
    ASSERT_TRUE(found && near(*found, place.point(corner), 1e-6)) << round;
  }
}

TEST(ExactCone, AnApexOnASurfaceTouchesIt) {
  const Shape floor = shapeOfTriangle({{-5, 0, -5}, {5, 0, -5}, {0, 0, 5}});
  const ConeVolume upwards({}, {rotationMatrix({90, 0, 0}), {0.3, 0, 0.2}});
  EXPECT_EQ(upwards.nearestIn(floor), upwards.apex);
  EXPECT_FALSE(ConeVolume({}, {rotationMatrix({90, 0, 0}), {0.3, 1e-5, 0.2}}).touches(floor));
}

}  // namespace
}  // namespace conifer::testing
