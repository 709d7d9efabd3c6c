#pragma once

#include <glm/mat4x4.hpp>

#include "draw/view.h"

namespace conifer {

using Mat4 = glm::dmat4;

inline const Vec3 kSunDirection = normalize(Vec3(0.62, 0.72, 0.3));
inline constexpr int kShadowPixels = 2048;

/// What every pass needs to know about the picture being drawn.
struct Scene {
  View view;  ///< Of the whole picture. Its size is in device pixels.
  double pixelRatio = 1;
  double time = 0;
  double cut = 1e30;  ///< The height above the eye at which the level is cut away.

  // The part of the picture that is on the canvas, in pixels from the bottom left. It is all, but for a large picture.
  Vec2 corner{0};
  Vec2 size = view.size;
  Mat4 viewProjection{1};  ///< From positions measured from the eye, to that part.

  Mat4 toShadow{1};
  double shadowTexel = 1;

  // How far a simplified surface may stray from the true one: so many metres, and so many more for each from the eye.
  double leastError = 0;
  double errorPerMetre = 0;

  double coarseness = 1;  ///< Above 1, grass and flames are drawn fewer and larger.

  Vec3f fromEye(const Vec3& point) const { return point - view.eye.origin; }
  double distanceTo(const Aabb& box) const { return distance(box.nearest(view.eye.origin), view.eye.origin); }
  double allowedError(const Aabb& box) const { return leastError + errorPerMetre * distanceTo(box); }

  /// Whether all of the box, and all within `margin` of it, lies off the shadow map.
  bool beyondShadows(const Aabb& box, double margin) const {
    const Aabb fromEye{box.min - view.eye.origin, box.max - view.eye.origin};
    const Aabb onMap =
        Transform{Mat3(toShadow), Vec3(toShadow[3])}.bounds(fromEye.grown(Vec3(margin + 2 * shadowTexel)));
    return std::max(onMap.min.x, onMap.min.y) > 1 || std::min(onMap.max.x, onMap.max.y) < -1;
  }

  /// The width of a pixel one metre from the eye.
  double pixelAngle() const { return 2 * std::tan(toRadians(view.fov / 2)) / view.size.y; }
};

}  // namespace conifer
