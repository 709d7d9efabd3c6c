#include "viewport/surfaces/static_layer_cache.h"

#include "viewport/surfaces/shadows.h"

namespace conifer {

std::vector<Patch> StaticLayerCache::staleParts(const Scene& scene, const Style& style,
                                                const SurfacePass::Contents& contents) const {
  const auto framing = [](const Scene& of) { return std::tie(of.view, of.corner, of.size, of.errorPerMetre); };
  if (!shown_ || framing(shown_->scene) != framing(scene) || shown_->style != style) return {Patch(scene)};
  std::optional<std::vector<Aabb>> stale = contents.differencesFrom(shown_->contents);
  if (!stale) return {Patch(scene)};
  const double floor = stale->empty() ? 0 : contents.surfaces.bounds().min.y;
  for (Aabb& box : *stale) box = Shadows::reachOf(scene, box, std::min(floor, box.min.y));
  // A simplified surface looks for its shadows from as far away as it strays, which off the middle is more pixels.
  return Patch::several(scene, *stale, ShapeCues::reach(scene) + 3 * scene.errorPerMetre / scene.pixelAngle());
}

std::size_t StaticLayerCache::drawInto(Canvas& target, const Scene& scene, const Style& style, SurfacePass& pass) {
  const View& view = scene.view;
  std::size_t drawn = 0;
  const auto redraw = [&](Canvas& canvas, const Patch& patch) {
    std::vector<const Surface*> seen =
        pass.contents().surfaces.where([&](const Aabb& bounds) { return patch.mayShow(bounds); });
    std::erase_if(seen, [&](const Surface* surface) {
      return surface->actor == view.viewer && view.viewer != ActorId::None && scene.distanceTo(surface->bounds) < 0.5;
    });
    canvas.bind(scene.size, samples_);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_CLIP_DISTANCE0);
    pass.draw(scene, patch, seen, SurfacePass::Look::Lit);
    glDisable(GL_CLIP_DISTANCE0);
    drawSky(scene, style.grid);
    // The depth round the patch is still right, so the cues within it come out as they would in a whole picture.
    // The sky takes none.
    Aabb solid;
    for (const Surface* surface : seen) solid.add(surface->bounds);
    patch.showing(scene, solid, 2).confine([&] { cues_.draw(scene, canvas, !style.hurried); });
    drawn += seen.size();
  };
  if (style.hurried) {
    redraw(target, Patch(scene));
    shown_.reset();
    return drawn;
  }

  target.bind(scene.size, samples_);
  for (const Patch& patch : staleParts(scene, style, pass.contents())) {
    // With multisampling, Mesa's software renderer also shades samples just outside a scissor. That rim is put back.
    const glm::ivec2 low = max(patch.low() - 1, 0);
    const glm::ivec2 high = min(patch.high() + 1, target.size());
    const bool keepsRim = samples_ > 0 && !patch.empty() && (low != patch.low() || high != patch.high());
    if (keepsRim) canvas_.copyPartTo(target.name(), low, high);
    patch.confine([&] { redraw(canvas_, patch); });
    if (!keepsRim) continue;
    canvas_.copyPartTo(target.name(), patch.low(), patch.high());
    target.copyPartTo(canvas_.name(), low, high);
  }
  shown_ = {scene, style, pass.contents()};

  canvas_.copyTo(target.name(), GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  return drawn;
}

void StaticLayerCache::drawSky(const Scene& scene, bool grid) {
  const View& view = scene.view;
  const Vec2 half = scene.size / 2.0 * scene.pixelAngle();
  const Vec2 middle = (scene.corner + (scene.size - view.size) / 2.0) * scene.pixelAngle();
  noVertices_.bind();
  Shader& sky = grid ? skyWithGrid_ : sky_;
  sky.run(scene, [&] {
    sky.set("uPixelToRay", view.eye.linear * Mat3(Vec3(half.x, 0, 0), Vec3(0, half.y, 0), Vec3(-middle, 1)));
    sky.set("uEye", Vec3f(std::fmod(view.eye.origin.x, 100), view.eye.origin.y, std::fmod(view.eye.origin.z, 100)));
    glDrawArrays(GL_TRIANGLES, 0, 3);
  });
}

}  // namespace conifer
