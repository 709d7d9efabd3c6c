#pragma once

#include "geometry/packs.h"
#include "geometry/triangle.h"

namespace conifer {

/// Tests a pack one lane at a time. Each kernel fills in a measure for each lane, and returns the lanes whose measure
/// is within `limit`. SimdKernels has the same members. It gives the same answers for triangles; for boxes, which
/// only steer a search, it may differ in what it lets through needlessly.
struct ScalarKernels {
  /// Whether the kernels for triangles leave out the lanes that are not `wanted`. These measure them all.
  static constexpr bool kSifts = false;

  /// Measures how far the probe travels before it overlaps each box.
  static LaneMask boxesAlong(const BoxPack& boxes, const BoxProbe& probe, float limit, PerLane<float>& entry) {
    return each(limit, entry, [&](std::size_t lane) {
      float enter = 0;
      float leave = limit;
      for (int axis = 0; axis < 3; ++axis) {
        enter = std::max(enter, (boxes.faces[probe.nearFace[axis]][lane] - probe.front[axis]) * probe.perStep[axis]);
        leave = std::min(leave, (boxes.faces[probe.farFace[axis]][lane] - probe.rear[axis]) * probe.perStep[axis]);
      }
      return enter <= leave ? enter : kMissed;
    });
  }

  /// As `boxesAlong`, for a sphere inside the probe's box. That box meets much that the sphere would not, so take one
  /// more step from its entry: the sphere must at least reach the plane through the nearest point of each box.
  static LaneMask boxesAlongSphere(const BoxPack& boxes, const BoxProbe& probe, float radius, float limit,
                                   PerLane<float>& entry) {
    boxesAlong(boxes, probe, limit, entry);
    return each(limit, entry, [&](std::size_t lane) {
      if (entry[lane] > limit) return kMissed;
      const Vec3f offset = offsetTo(boxes, lane, probe.start + probe.direction * entry[lane]);
      const float distance = std::sqrt(dot(offset, offset));
      const float closing = std::max(dot(offset, probe.direction), 1e-20F);
      return entry[lane] + std::max(distance - radius, 0.0F) * distance / closing;
    });
  }

  /// Measures the squared distance to each box.
  static LaneMask boxesNear(const BoxPack& boxes, const Vec3f& point, float limit, PerLane<float>& squared) {
    return each(limit, squared, [&](std::size_t lane) {
      const Vec3f offset = offsetTo(boxes, lane, point);
      return dot(offset, offset);
    });
  }

  static LaneMask castRay(const TrianglePack& pack, const Vec3& start, const RayShear& ray,
                          const RoughRay& /*for SIMD*/, double limit, PerLane<double>& distance) {
    const QuerySpace space{nullptr, start};
    return each(limit, distance, [&](std::size_t lane) { return conifer::castRay(space.triangle(pack, lane), ray); });
  }

  static LaneMask distanceSquared(const TrianglePack& pack, LaneMask /*wanted*/, const QuerySpace& space, double limit,
                                  PerLane<double>& squared) {
    return each(limit, squared, [&](std::size_t lane) { return conifer::distanceSquared(space.triangle(pack, lane)); });
  }

  static LaneMask sweepSphere(const TrianglePack& pack, LaneMask /*wanted*/, const QuerySpace& space,
                              const Vec3& direction, double radius, double limit, PerLane<double>& distance) {
    return each(limit, distance, [&](std::size_t lane) {
      return conifer::sweepSphere(space.triangle(pack, lane), direction, radius, limit);
    });
  }

  static LaneMask sweepBox(const TrianglePack& pack, LaneMask /*wanted*/, const QuerySpace& space,
                           const Vec3& direction, const Vec3& extent, double limit, PerLane<double>& distance) {
    return each(limit, distance, [&](std::size_t lane) {
      return conifer::sweepBox(space.triangle(pack, lane), direction, extent).distance;
    });
  }

 private:
  static constexpr float kMissed = std::numeric_limits<float>::infinity();

  template <class T, class Measure>
  static LaneMask each(T limit, PerLane<T>& measures, const Measure& measure) {
    LaneMask mask = 0;
    for (std::size_t lane = 0; lane < kPackWidth; ++lane) {
      measures[lane] = measure(lane);
      if (measures[lane] <= limit) mask |= 1U << lane;
    }
    return mask;
  }

  static Vec3f offsetTo(const BoxPack& boxes, std::size_t lane, const Vec3f& point) {
    Vec3f offset;
    for (int axis = 0; axis < 3; ++axis) {
      offset[axis] =
          std::min(std::max(point[axis], boxes.faces[axis][lane]), boxes.faces[axis + 3][lane]) - point[axis];
    }
    return offset;
  }
};

}  // namespace conifer
