#pragma once

#include "viewport/gl/patch.h"
#include "viewport/surfaces/shape_cues.h"
#include "viewport/surfaces/surface_pass.h"

namespace conifer {

/// The surfaces and the sky, with their depth, which all else is drawn over. While the view holds still, only what has
/// changed and its shadow are drawn again; so a click or a drag costs the same however large the level is.
class StaticLayerCache {
 public:
  struct Style {
    bool grid = false;
    bool hurried = false;  ///< The view is moving, so the layer has no ambient occlusion and is not worth keeping.

    friend bool operator==(const Style&, const Style&) = default;
  };

  /// With zero samples to a pixel, it is not multisampled.
  explicit StaticLayerCache(int samples) : samples_(samples) {}

  /// Copies the layer into `target`, and leaves that bound. Returns how many surfaces had to be drawn.
  std::size_t drawInto(Canvas& target, const Scene& scene, const Style& style, SurfacePass& pass);

 private:
  struct Shown {
    Scene scene;
    Style style;
    SurfacePass::Contents contents;
  };

  std::vector<Patch> staleParts(const Scene& scene, const Style& style, const SurfacePass::Contents& contents) const;
  void drawSky(const Scene& scene, bool grid);

  int samples_;
  Canvas canvas_;
  std::optional<Shown> shown_;
  ShapeCues cues_;
  Shader sky_{{"sky.vert"}, {"sky.frag"}};
  Shader skyWithGrid_{{"sky.vert"}, {"GRID", "sky.frag"}};
  VertexArray noVertices_;
};

}  // namespace conifer
