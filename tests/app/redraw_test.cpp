#include <gtest/gtest.h>

#include <glm/ext/matrix_transform.hpp>

#include "draw/scene/draw_list_builder.h"
#include "scene/scene_file.h"
#include "simulate/simulation.h"
#include "support/places.h"
#include "support/random_edits.h"
#include "support/scenes.h"
#include "tools/actor_edits.h"
#include "viewport/gl/scene.h"
#include "viewport/offscreen.h"
#include "viewport/renderer.h"

namespace conifer::testing {
namespace {

/// One renderer keeps what it can from picture to picture. The other is made to start each from nothing.
class Redraw : public ::testing::TestWithParam<bool> {
 protected:
  /// How many pixels differ between the two by more than rounding, which is one level of 255.
  std::size_t draw(const Document& document, double time) {
    const DrawList list = builder_.draw(*simulation_.frameAt(document, time, progress_), options, progress_);
    afresh.draw({}, {.eye = Transform::translation(Vec3(5000)), .size = view.size}, {1, GetParam()});
    const QImage expected = pictureBy(afresh, list);
    const QImage actual = pictureBy(kept, list);
    std::size_t differing = 0;
    for (int y = 0; y < actual.height() && actual != expected; ++y) {
      for (int x = 0; x < actual.width(); ++x) {
        const QRgb a = actual.pixel(x, y);
        const QRgb b = expected.pixel(x, y);
        differing +=
            std::max({std::abs(qRed(a) - qRed(b)), std::abs(qGreen(a) - qGreen(b)), std::abs(qBlue(a) - qBlue(b))}) > 1
                ? 1
                : 0;
      }
    }
    return differing;
  }

  HeadlessContext context;
  Renderer kept;
  Renderer afresh;
  DrawOptions options;
  View view;

 private:
  QImage pictureBy(Renderer& renderer, const DrawList& list) const {
    renderer.draw(list, view, {1, GetParam()});
    return renderer.picture();
  }

  Simulation simulation_;
  DrawListBuilder builder_;
  Progress progress_;
};

TEST_P(Redraw, AnEditDrawsOnlyWhatIsNearItAndItsShadow) {
  Document document = town(5000).edit([](Edit& edit) { edit.add(ground(500)); });
  view = View::framing(Aabb::around(Vec3(0), {25, 1, 25}), {0.4, -0.5, -1}, 50, {400, 240});
  ASSERT_EQ(draw(document, 0), 0U);
  const std::size_t all = kept.surfacesDrawn();
  ASSERT_GT(all, 500U);

  Random random(3);
  for (int round = 0; round < 12; ++round) {
    const ActorId id = document.childrenOf(ActorId::None)[1 + random.below(60)];
    options.selection = {id};
    ASSERT_EQ(draw(document, 0), 0U) << round;
    EXPECT_EQ(kept.surfacesDrawn(), 0U) << "selecting";

    options.selection.clear();
    document = document.edit([&](Edit& edit) {
      if (round % 4 == 0) edit.remove({id});
      if (round % 4 == 1) edit.actor(id).hidden = true;
      if (round % 4 > 1) shiftActor(edit, id, random.between({-3, 0, -3}, {3, 9, 3}));
    });
    ASSERT_EQ(draw(document, 0), 0U) << round;
    EXPECT_LT(kept.surfacesDrawn(), all / 4) << round;
  }
}

TEST_P(Redraw, AnyEditOrMomentGivesThePictureOfAFreshStart) {
  Document document = loadScene(sourceFolder() / "tests/formats/1/everything.conifer");
  Random random(8);
  for (int round = 0; round < 40; ++round) {
    // Some views are from among the actors, where a shadow reaches behind the eye.
    if (round % 10 == 0)
      view = View::framing(Aabb::around(Vec3(0), Vec3(12 - round / 4.0)), {-0.5, -0.6, -1}, 50, {320, 200});
    if (round % 7 == 6) options.cutHeight = random.between(0.5, 6);
    if (round % 3 != 0) document = randomEdit(document, random);
    ASSERT_EQ(draw(document, std::floor(round / 3.0) * 2.5), 0U) << round;
  }
}

TEST_P(Redraw, AWallThatRunsPastTheEyeIsDrawnAgainWhereverItShows) {
  Document document = sceneOf({ground(80), actor("Wall", {2, 1, 0}, {Box{.size = {0.3, 2, 30}}})});
  const ActorId wall = document.find("Wall")->id;
  Random random(9);
  view.size = {320, 200};
  for (int round = 0; round < 12; ++round) {
    if (round % 3 == 0) view.eye = {rotationMatrix(random.between({-40, -70, -20}, {20, 70, 20})), kUp * 1.6};
    document = document.edit([&](Edit& edit) { shiftActor(edit, wall, random.between(Vec3(-0.3), Vec3(0.3))); });
    ASSERT_EQ(draw(document, 0), 0U) << round;
  }
}

TEST_P(Redraw, AViewThatComesBackToRestIsWhole) {
  const Document document = town(50);
  view = View::framing(Aabb::around(Vec3(0), {12, 1, 12}), {0.4, -0.5, -1}, 50, {320, 200});
  ASSERT_EQ(draw(document, 0), 0U);
  kept.draw({}, view, {0.5, false, true});
  EXPECT_EQ(draw(document, 0), 0U);
}

TEST_P(Redraw, ABarnGoesOnCharringWhileNothingMoves) {
  Actor barn = actor("Barn", {0, 2, 0}, {Box{.size = Vec3(4)}});
  barn.flammable.fuel = "straw";
  const Document document = sceneOf({ground(40), barn, actor("Fire", {2, 0.5, 2}, {FireSource()})});
  view = View::framing(Aabb::around(Vec3(0), Vec3(6)), {-0.5, -0.4, -1}, 50, {320, 200});
  for (const double time : {0.0, 2.0, 5.0, 1.0}) {
    ASSERT_EQ(draw(document, time), 0U) << time;
    EXPECT_GT(kept.surfacesDrawn(), 0U);
  }
}

INSTANTIATE_TEST_SUITE_P(PlainAndSmooth, Redraw, ::testing::Bool());

TEST(ShadowMap, NoPointOfAChunkThatIsDrawnWithoutItLiesOnIt) {
  Random random(10);
  Scene scene{{.eye = Transform::translation({9000, 12, -40})}};
  scene.toShadow = glm::translate(Mat4(1), {0.2, -0.3, 0}) * Mat4(randomPlace(random).rotation() / 30.0);
  scene.shadowTexel = 60.0 / kShadowPixels;
  int beyond = 0;
  for (int round = 0; round < 2000; ++round) {
    const Aabb box =
        Aabb::around(scene.view.eye.origin + random.between(Vec3(-70), Vec3(70)), random.between(Vec3(1), Vec3(20)));
    if (!scene.beyondShadows(box, 0.5)) continue;
    ++beyond;
    const Aabb near = box.grown(Vec3(0.5));
    for (int sample = 0; sample < 40; ++sample) {
      const Vec3 point = sample < 8 ? near.corner(sample) : random.between(near.min, near.max);
      const glm::dvec4 place = scene.toShadow * glm::dvec4(point - scene.view.eye.origin, 1);
      ASSERT_GT(std::max(std::abs(place.x), std::abs(place.y)), 1) << round;
    }
  }
  EXPECT_GT(beyond, 500);
}

}  // namespace
}  // namespace conifer::testing
