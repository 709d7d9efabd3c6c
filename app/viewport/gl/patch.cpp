#include "viewport/gl/patch.h"

namespace conifer {

Patch::Patch(const Scene& scene) : high_(scene.size) {
  findSides(scene);
}

Patch::Patch(const Scene& scene, std::span<const Aabb> boxes, double margin) : Patch(scene) {
  Patch around(scene);
  around.low_ -= margin;
  around.high_ += margin;
  around.findSides(scene);

  Vec2 low(kInfinity);
  Vec2 high(-kInfinity);
  const auto add = [&](const glm::dvec4& clip) {
    const Vec2 pixel = (Vec2(clip) / clip.w + 1.0) / 2.0 * scene.size;
    low = min(low, pixel);
    high = max(high, pixel);
  };
  // Of a box that reaches behind the eye, only the part beyond this depth counts. It is well short of the near plane.
  constexpr double kLeastDepth = 1e-6;
  for (const Aabb& box : boxes) {
    if (!around.mayShow(box)) continue;
    std::array<glm::dvec4, 8> clips;
    for (int corner = 0; corner < 8; ++corner)
      clips[corner] = scene.viewProjection * glm::dvec4(box.corner(corner) - scene.view.eye.origin, 1);
    for (int corner = 0; corner < 8; ++corner) {
      const glm::dvec4& own = clips[corner];
      if (own.w < kLeastDepth) continue;
      add(own);
      for (const int axis : {1, 2, 4}) {
        const glm::dvec4& other = clips[corner ^ axis];
        if (other.w >= kLeastDepth) continue;
        add({Vec3(mix(own, other, (own.w - kLeastDepth) / (own.w - other.w))), kLeastDepth});
      }
    }
  }
  low_ = clamp(floor(low - margin - 1.0), Vec2(0), scene.size);
  high_ = clamp(ceil(high + margin + 1.0), Vec2(0), scene.size);
  findSides(scene);
}

std::vector<Patch> Patch::several(const Scene& scene, std::span<const Aabb> boxes, double margin) {
  constexpr std::size_t kMostBoxes = 64;
  constexpr double kPixelsThatAPatchCosts = 20'000;
  if (boxes.size() > kMostBoxes) return {Patch(scene, boxes, margin)};
  const auto area = [](const Vec2& size) { return size.x * size.y; };
  std::vector<Patch> patches;
  for (const Aabb& box : boxes) {
    Patch next(scene, {&box, 1}, margin);
    if (next.empty()) continue;
    const auto joins = [&](const Patch& other) {
      const Vec2 shared = min(next.high_, other.high_) - max(next.low_, other.low_);
      const double between = area(max(next.high_, other.high_) - min(next.low_, other.low_)) -
                             area(next.high_ - next.low_) - area(other.high_ - other.low_);
      return (shared.x > 0 && shared.y > 0) || between < kPixelsThatAPatchCosts;
    };
    for (auto other = std::ranges::find_if(patches, joins); other != patches.end();
         other = std::ranges::find_if(patches, joins)) {
      next.low_ = min(next.low_, other->low_);
      next.high_ = max(next.high_, other->high_);
      patches.erase(other);
    }
    next.findSides(scene);
    patches.push_back(next);
  }
  return patches;
}

Patch Patch::showing(const Scene& scene, const Aabb& box, double margin) const {
  Patch part(scene, {&box, box.empty() ? 0U : 1U}, margin);
  part.low_ = max(part.low_, low_);
  part.high_ = min(part.high_, high_);
  part.findSides(scene);
  return part;
}

/// In clip space, a point is right of the line x = l where x - l w is positive; and so for each side.
void Patch::findSides(const Scene& scene) {
  const Mat4 rows = transpose(scene.viewProjection);
  const Vec3 low(low_ / scene.size * 2.0 - 1.0, -1);
  const Vec3 high(high_ / scene.size * 2.0 - 1.0, 1);
  for (int axis = 0; axis < 3; ++axis) {
    sides_[axis] = rows[axis] - rows[3] * low[axis];
    sides_[axis + 3] = rows[3] * high[axis] - rows[axis];
  }
  for (glm::dvec4& side : sides_) side.w -= dot(Vec3(side), scene.view.eye.origin);
}

bool Patch::mayShow(const Aabb& box) const {
  const Vec3 centre = box.centre();
  const Vec3 half = box.size() / 2.0;
  return std::ranges::all_of(sides_, [&](const glm::dvec4& side) {
    return dot(Vec3(side), centre) + dot(abs(Vec3(side)), half) + side.w >= 0;
  });
}

void Patch::confine(const std::function<void()>& draw) const {
  if (empty()) return;
  const glm::ivec4 window(low_, high_ - low_);
  glEnable(GL_SCISSOR_TEST);
  glScissor(window.x, window.y, window.z, window.w);
  draw();
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace conifer
