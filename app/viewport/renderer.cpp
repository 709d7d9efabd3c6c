#include "viewport/renderer.h"

#include "draw/palette.h"
#include "viewport/fire/fire_pass.h"
#include "viewport/gl/loader.h"
#include "viewport/grass/grass_pass.h"
#include "viewport/overlays/diagram_pass.h"
#include "viewport/overlays/floor_pass.h"
#include "viewport/surfaces/shadows.h"
#include "viewport/surfaces/static_layer_cache.h"

#include <glm/ext/matrix_clip_space.hpp>

namespace conifer {
namespace {

Scene sceneFor(const DrawList& list, const View& view, const Renderer::Quality& quality,
               const std::optional<Renderer::Region>& region) {
  Scene scene{view, quality.pixelRatio, list.time, list.cutHeight ? *list.cutHeight - view.eye.origin.y : 1e30};
  scene.view.size = max(round(view.size * quality.pixelRatio), 1.0);
  scene.corner = region ? Vec2(region->corner) : Vec2(0);
  scene.size = region ? Vec2(region->size) : scene.view.size;
  const Vec2 span = Vec2(view.aspect(), 1) * (2 * std::tan(toRadians(view.fov / 2)) * view.near());
  const Vec2 low = (scene.corner / scene.view.size - 0.5) * span;
  const Vec2 high = low + scene.size / scene.view.size * span;
  scene.viewProjection =
      glm::frustum(low.x, high.x, low.y, high.y, view.near(), view.far()) * Mat4(transpose(view.eye.linear));
  scene.errorPerMetre = scene.pixelAngle() * (quality.hurried ? 1.5 : 0.75);
  scene.coarseness = quality.smooth ? 1 : 1.4;
  return scene;
}

}  // namespace

class Renderer::Passes {
 public:
  const Canvas& picture() const { return plainCanvas_; }
  SurfacePass& surfaces() { return surfaces_; }

  std::size_t draw(const DrawList& list, Scene scene, const Quality& quality) {
    surfaces_.begin(list);
    resetState();

    glEnable(GL_CLIP_DISTANCE0);
    const Patch outlined = drawMask(scene, list);
    shadows_.update(scene, surfaces_);
    plainCanvas_.bind(scene.size, 0);
    const StaticLayerCache::Style style{list.grid, quality.hurried};
    const std::size_t drawn = quality.smooth ? smoothLayer_.drawInto(smoothCanvas_, scene, style, surfaces_)
                                             : plainLayer_.drawInto(plainCanvas_, scene, style, surfaces_);
    glEnable(GL_CLIP_DISTANCE0);
    grass_.draw(scene, list);
    glFlush();  // The software renderer can then fill in these pixels while it works out the next pass's corners.

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    fire_.drawCells(scene, list);
    glFlush();
    floors_.draw(scene, list.shapes.maps);
    glDisable(GL_CLIP_DISTANCE0);
    fire_.drawFlames(scene, list);
    diagrams_.draw(scene, list);
    glDisable(GL_DEPTH_TEST);
    outlined.confine([&] { drawOutline(scene); });

    if (quality.smooth) smoothCanvas_.copyTo(plainCanvas_.name());
    glBindVertexArray(0);
    glBindBuffer(GL_ARRAY_BUFFER, 0);
    glActiveTexture(GL_TEXTURE0);
    return drawn;
  }

 private:
  static constexpr int kSamples = 4;
  static constexpr double kOutlinePixels = 1.6;

  /// The last picture's passes, or another user of the context, may have left it in any state.
  static void resetState() {
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_SCISSOR_TEST, GL_STENCIL_TEST}) glDisable(feature);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glClearDepth(1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);  // Every shader multiplies its colour by its alpha.
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  }

  /// Draws the selection's silhouette, and returns the part of the picture that its outline lies in.
  Patch drawMask(const Scene& scene, const DrawList& list) {
    const Patch whole(scene);
    std::vector<const Surface*> seen;
    Aabb bounds;
    for (const Surface& surface : list.outlined) {
      if (!whole.mayShow(surface.bounds)) continue;
      seen.push_back(&surface);
      bounds.add(surface.bounds);
    }
    if (seen.empty()) return {scene, {}};
    mask_.begin(scene.size);
    surfaces_.draw(scene, whole, seen, SurfacePass::Look::Silhouette);
    return {scene, {&bounds, 1}, kOutlinePixels * scene.pixelRatio};
  }

  void drawOutline(const Scene& scene) {
    noVertices_.bind();
    mask_.texture().bind(GL_TEXTURE_2D, TextureUnit::Image);
    outline_.run(scene, [&] {
      outline_.set("uColour", palette::kSelection);
      outline_.set("uReach", Vec2f(kOutlinePixels * scene.pixelRatio / scene.size));
      glDrawArrays(GL_TRIANGLES, 0, 3);
    });
  }

  SurfacePass surfaces_;
  Shadows shadows_;
  StaticLayerCache plainLayer_{0};
  StaticLayerCache smoothLayer_{kSamples};
  GrassPass grass_;
  FirePass fire_;
  FloorPass floors_;
  DiagramPass diagrams_;
  Shader outline_{{"sky.vert"}, {"outline.frag"}};
  VertexArray noVertices_;
  Canvas smoothCanvas_;
  Canvas plainCanvas_;
  TextureTarget mask_{TextureTarget::Holds::Mask};
};

Renderer::Renderer() {
  loadOpenGl();
  inSoftware_ = std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER))).find("llvmpipe") !=
                std::string_view::npos;
  passes_ = std::make_unique<Passes>();
}

Renderer::~Renderer() = default;

void Renderer::draw(const DrawList& list, const View& view, const Quality& quality,
                    const std::optional<Region>& region) {
  surfacesDrawn_ = passes_->draw(list, sceneFor(list, view, quality, region), quality);
}

int Renderer::regionMargin(const View& view) {
  return ShapeCues::reach({view}) + 4;
}

bool Renderer::simplifyMeshes() {
  return passes_->surfaces().meshes().simplifySome();
}

std::size_t Renderer::trianglesDrawn() const {
  return passes_->surfaces().trianglesDrawn();
}

QImage Renderer::picture() const {
  const Canvas& canvas = passes_->picture();
  QImage image(canvas.size().x, canvas.size().y, QImage::Format_RGB32);
  if (image.isNull()) throw std::bad_alloc();
  glBindFramebuffer(GL_FRAMEBUFFER, canvas.name());
  glReadPixels(0, 0, image.width(), image.height(), GL_BGRA, GL_UNSIGNED_INT_8_8_8_8_REV, image.bits());
  // Blending leaves alpha a little short, and this conversion sets it.
  image.reinterpretAsFormat(QImage::Format_ARGB32);
  return std::move(image).mirrored().convertToFormat(QImage::Format_RGB32);
}

}  // namespace conifer
