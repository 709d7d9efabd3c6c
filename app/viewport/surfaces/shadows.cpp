#include "viewport/surfaces/shadows.h"

#include <glm/ext/matrix_transform.hpp>

#include "viewport/gl/patch.h"

namespace conifer {
namespace {

/// light.glsl has the same axes.
Mat3 sunAxes() {
  return rotationMatrix(rotationFacing(-kSunDirection));
}

}  // namespace

Shadows::Coverage::Coverage(const View& view)
    : radius(std::pow(1.5, std::ceil(std::log(std::clamp(12.0, view.focus, view.focus * 12) * 1.25) / std::log(1.5)))) {
  const double stride = radius / 8;
  centre = round((view.eye.origin - view.eye.linear[2] * view.focus) * sunAxes() / stride) * stride;
}

Mat4 Shadows::Coverage::projection(const Vec3& eye) const {
  return glm::scale(Mat4(1), Vec3(1, 1, -0.25) / radius) * glm::translate(Mat4(1), eye * sunAxes() - centre) *
         Mat4(transpose(sunAxes()));
}

void Shadows::update(Scene& scene, SurfacePass& pass) {
  const Coverage coverage(scene.view);
  scene.toShadow = coverage.projection(scene.view.eye.origin);
  scene.shadowTexel = 2 * coverage.radius / kShadowPixels;

  Scene fromSun = scene;
  fromSun.viewProjection = scene.toShadow;
  fromSun.size = Vec2(kShadowPixels);
  fromSun.leastError = scene.shadowTexel;
  fromSun.errorPerMetre = 0;
  const SurfacePass::Contents& contents = pass.contents();
  const auto stale = coverage_ == coverage ? contents.differencesFrom(drawn_) : std::nullopt;
  for (const Patch& patch : stale ? Patch::several(fromSun, *stale, 0) : std::vector{Patch(fromSun)}) {
    patch.confine([&] {
      target_.begin(glm::ivec2(kShadowPixels));
      pass.draw(fromSun, patch, contents.surfaces.where([&](const Aabb& bounds) { return patch.mayShow(bounds); }),
                SurfacePass::Look::Silhouette);
    });
  }
  coverage_ = coverage;
  drawn_ = contents;
  target_.texture().bind(GL_TEXTURE_2D, TextureUnit::ShadowMap);
}

Aabb Shadows::reachOf(const Scene& scene, const Aabb& box, double floor) {
  // light.glsl looks up to 2.6 texels aside, and blends in the next.
  Aabb reach = box.grown(Vec3(5 * scene.shadowTexel));
  const Vec3 fall = kSunDirection * ((floor - reach.max.y) / kSunDirection.y);
  reach.add({reach.min + horizontal(fall), reach.max + horizontal(fall)});
  reach.min.y = std::min(reach.min.y, floor);
  return reach;
}

}  // namespace conifer
