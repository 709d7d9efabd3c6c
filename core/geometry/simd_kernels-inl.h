// The kernels of triangle.cpp and scalar_kernels.h, which explain the geometry, on a register of lanes at a time.
// Keep the arithmetic in step with them: a test requires the same bits.

#if defined(CONIFER_SIMD_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CONIFER_SIMD_KERNELS_INL_H
#undef CONIFER_SIMD_KERNELS_INL_H
#else
#define CONIFER_SIMD_KERNELS_INL_H
#endif

#include "geometry/simd_vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE {

struct Triangles {
  Points a;
  Points b;
  Points c;
};

HWY_INLINE Points loadCorner(const TrianglePack& pack, std::size_t row, std::size_t first, const QuerySpace& space) {
  Points p{loadWide(pack.coordinates[row], first), loadWide(pack.coordinates[row + 1], first),
           loadWide(pack.coordinates[row + 2], first)};
  if (space.linear) p = all((*space.linear)[0]) * p.x + all((*space.linear)[1]) * p.y + all((*space.linear)[2]) * p.z;
  return p - all(space.start);
}

HWY_INLINE Triangles loadTriangles(const TrianglePack& pack, std::size_t first, const QuerySpace& space) {
  return {loadCorner(pack, 0, first, space), loadCorner(pack, 3, first, space), loadCorner(pack, 6, first, space)};
}

struct Planes {
  Points normal;
  Doubles normalSquared;
  Doubles offset;
  Truths sound;
};

HWY_INLINE Planes planesOf(const Triangles& t) {
  const Points ab = t.b - t.a;
  const Points ac = t.c - t.a;
  const Points normal = cross(ab, ac);
  const Doubles normalSquared = dot(normal, normal);
  return {normal, normalSquared, dot(normal, t.a), normalSquared > all(kSliver) * dot(ab, ab) * dot(ac, ac)};
}

HWY_INLINE Truths overFaces(const Triangles& t, const Points& normal, const Points& point) {
  return least(dot(cross(t.b - t.a, point - t.a), normal), dot(cross(t.c - t.b, point - t.b), normal),
               dot(cross(t.a - t.c, point - t.c), normal)) >= all(0.0);
}

HWY_INLINE Doubles squaredToEdges(const Points& from, const Points& to) {
  const Points edge = to - from;
  const Doubles share = hn::Neg(dot(from, edge)) / hn::Max(dot(edge, edge), all(1e-300));
  const Points nearest = from + edge * hn::Min(hn::Max(share, all(0.0)), all(1.0));
  return dot(nearest, nearest);
}

/// A triangle that is beyond `limit` may be given as infinitely far.
HWY_INLINE Doubles squaredToTriangles(const Triangles& t, double limit) {
  const Planes plane = planesOf(t);
  // The margin is more than the plane of the thinnest sound triangle can be out by.
  const Doubles furthest = all(1.01 * limit) + all(1e-9) * dot(t.a, t.a);
  if (none(hn::Or(hn::Not(plane.sound), plane.offset * plane.offset <= plane.normalSquared * furthest)))
    return all(kInfinity);
  return hn::IfThenElse(hn::And(plane.sound, overFaces(t, plane.normal, all(Vec3(0)))),
                        plane.offset * plane.offset / plane.normalSquared,
                        least(squaredToEdges(t.a, t.b), squaredToEdges(t.b, t.c), squaredToEdges(t.c, t.a)));
}

HWY_INLINE Doubles sweepToCorners(const Points& corner, const Points& direction, Doubles radiusSquared) {
  const Doubles along = dot(corner, direction);
  const Points aside = corner - direction * along;
  const Doubles halfChordSquared = radiusSquared - dot(aside, aside);
  const Truths met = halfChordSquared >= all(0.0);
  if (none(met)) return all(kInfinity);
  const Doubles distance = along - hn::Sqrt(hn::Abs(halfChordSquared));
  return orMissed(hn::And(met, distance >= all(-kContactSlack)), distance);
}

HWY_INLINE Doubles sweepToEdges(const Points& from, const Points& to, const Points& direction, Doubles radiusSquared) {
  const Points edge = to - from;
  const Points across = cross(edge, direction);
  const Doubles edgeSquared = dot(edge, edge);
  const Doubles acrossSquared = dot(across, across);
  const Doubles aside = dot(across, from);
  const Doubles discriminant = edgeSquared * (acrossSquared * radiusSquared - aside * aside);
  const Doubles distance = (dot(across, cross(edge, from)) - hn::Sqrt(hn::Abs(discriminant))) / acrossSquared;
  const Doubles along = distance * dot(edge, direction) - dot(edge, from);
  return orMissed(allOf(discriminant >= all(0.0), acrossSquared > all(kSliver) * edgeSquared,
                        allOf(distance >= all(-kContactSlack), along >= all(0.0), along <= edgeSquared)),
                  distance);
}

HWY_INLINE Doubles sweepSphereToTriangles(const Triangles& t, const Points& direction, double radius, double limit) {
  const Doubles zero = all(0.0);
  const Planes plane = planesOf(t);
  const Doubles size = hn::Sqrt(plane.normalSquared);
  const Doubles gap = hn::Abs(plane.offset) - all(radius) * size;
  const Doubles speed = dot(plane.normal, direction);
  const Doubles closing = hn::IfThenElse(plane.offset < zero, hn::Neg(speed), speed);
  const Truths reaches = hn::Not(hn::And(plane.sound, gap > hn::Max(closing * all(limit), zero)));
  if (none(reaches)) return all(kInfinity);

  const Doubles toFace = hn::Max(gap / closing, zero);
  const Truths onFace = hn::And(allOf(plane.sound, closing > zero, gap >= all(-kContactSlack) * size),
                                overFaces(t, plane.normal, direction * toFace));
  const Doubles r2 = all(radius * radius);
  const Doubles toEdge = least(sweepToEdges(t.a, t.b, direction, r2), sweepToEdges(t.b, t.c, direction, r2),
                               sweepToEdges(t.c, t.a, direction, r2));
  const Doubles toCorner =
      least(sweepToCorners(t.a, direction, r2), sweepToCorners(t.b, direction, r2), sweepToCorners(t.c, direction, r2));
  return orMissed(reaches, hn::IfThenElse(onFace, toFace, hn::Max(hn::Min(toEdge, toCorner), zero)));
}

/// The stretch of a box's travel in which no axis so far has separated it from each triangle.
struct BoxOverlap {
  const Triangles& t;
  Points direction;
  Points extent;
  Doubles enter;
  Doubles leave;

  HWY_INLINE void on(const Points& axis) {
    const Doubles zero = all(0.0);
    const Points shadow{dot(axis, t.a), dot(axis, t.b), dot(axis, t.c)};
    const Doubles reach = dot(Points{hn::Abs(axis.x), hn::Abs(axis.y), hn::Abs(axis.z)}, extent);
    const Doubles low = least(shadow.x, shadow.y, shadow.z) - reach;
    const Doubles high = most(shadow.x, shadow.y, shadow.z) + reach;
    const Doubles speed = dot(axis, direction);
    const Truths still = speed == zero;
    const Truths rising = speed > zero;
    const Doubles stillLeave = hn::IfThenElse(hn::Or(low > zero, high < zero), all(-1.0), leave);
    // A walker's drop is at right angles to five of the axes.
    if (none(hn::Not(still))) {
      leave = hn::Min(leave, stillLeave);
      return;
    }
    enter = hn::Max(enter, hn::IfThenZeroElse(still, hn::IfThenElse(rising, low, high) / speed));
    leave = hn::Min(leave, hn::IfThenElse(still, stillLeave, hn::IfThenElse(rising, high, low) / speed));
  }

  HWY_INLINE void across(const Points& edge) {
    on({all(0.0), hn::Neg(edge.z), edge.y});
    on({edge.z, all(0.0), hn::Neg(edge.x)});
    on({hn::Neg(edge.y), edge.x, all(0.0)});
  }
};

HWY_INLINE Doubles sweepBoxToTriangles(const Triangles& t, const Vec3& direction, const Vec3& extent, double limit) {
  BoxOverlap overlap{t, all(direction), all(extent), all(0.0), all(limit)};
  overlap.on(cross(t.b - t.a, t.c - t.a));
  overlap.on(all(Vec3(1, 0, 0)));
  overlap.on(all(Vec3(0, 1, 0)));
  overlap.on(all(Vec3(0, 0, 1)));
  if (none(overlap.enter <= overlap.leave)) return all(kInfinity);
  overlap.across(t.b - t.a);
  overlap.across(t.c - t.b);
  overlap.across(t.a - t.c);
  return orMissed(overlap.enter <= overlap.leave, overlap.enter);
}

/// castRayAlongZ, for a register that holds a whole pack. `start` is in the order of the shear's axes.
HWY_INLINE LaneMask castRayAtTriangles(const TrianglePack& pack, const Vec3& start, const RayShear& ray, double limit,
                                       PerLane<double>& distances) {
  const auto seen = [&](std::size_t row) HWY_ATTR {
    const Points p = Points{loadWide(pack.coordinates[row + ray.x], 0), loadWide(pack.coordinates[row + ray.y], 0),
                            loadWide(pack.coordinates[row + ray.z], 0)} -
                     all(start);
    return Points{p.x - all(ray.xPerZ) * p.z, p.y - all(ray.yPerZ) * p.z, p.z};
  };
  const Points a = seen(0);
  const Points b = seen(3);
  const Points c = seen(6);
  const Doubles zero = all(0.0);
  const Points areas{c.x * b.y - c.y * b.x, a.x * c.y - a.y * c.x, b.x * a.y - b.y * a.x};
  const Truths within = hn::Or(least(areas.x, areas.y, areas.z) >= zero, most(areas.x, areas.y, areas.z) <= zero);
  if (none(within)) return 0;

  const Truths spanned = hn::And(hn::Max(least(a.x, b.x, c.x), least(a.y, b.y, c.y)) <= zero,
                                 hn::Min(most(a.x, b.x, c.x), most(a.y, b.y, c.y)) >= zero);
  const Doubles total = areas.x + areas.y + areas.z;
  const Doubles distance = dot(areas, Points{a.z, b.z, c.z}) * all(ray.perZ) / total;
  // Where the total is zero the distance is infinite or no number, and so out of range.
  return keepIf(hn::And(hn::And(within, spanned), hn::And(distance >= zero, distance <= all(limit))), distance,
                distances, 0);
}

/// The three areas of castRay, in floats. A triangle is passed over only if two of them differ in sign by more than
/// rounding could explain. That leaves one lane or none, as a rule, for the exact test.
HWY_INLINE LaneMask trianglesNearRay(const TrianglePack& pack, std::size_t first, const RayShear& ray,
                                     const RoughRay& rough) {
  const auto seen = [&](std::size_t row, int axis, float start, float perZ) HWY_ATTR {
    const Floats depth = load(pack.coordinates[row + ray.z], first) - all(rough.start.z);
    return load(pack.coordinates[row + axis], first) - all(start) - all(perZ) * depth;
  };
  const Floats ax = seen(0, ray.x, rough.start.x, rough.xPerZ);
  const Floats ay = seen(0, ray.y, rough.start.y, rough.yPerZ);
  const Floats bx = seen(3, ray.x, rough.start.x, rough.xPerZ);
  const Floats by = seen(3, ray.y, rough.start.y, rough.yPerZ);
  const Floats cx = seen(6, ray.x, rough.start.x, rough.xPerZ);
  const Floats cy = seen(6, ray.y, rough.start.y, rough.yPerZ);
  const Vectors<Floats> areas{cx * by - cy * bx, ax * cy - ay * cx, bx * ay - by * ax};
  const Floats spread = (hn::Abs(ax) + hn::Abs(ay)) + (hn::Abs(bx) + hn::Abs(by)) + (hn::Abs(cx) + hn::Abs(cy));
  const Floats doubt = (spread + all(rough.error)) * all(2 * rough.error);
  const Floats discord =
      hn::Min(hn::Neg(hn::Min(hn::Min(areas.x, areas.y), areas.z)), hn::Max(hn::Max(areas.x, areas.y), areas.z));
  PerLane<float> unused;
  return keep(discord - doubt, 0.0F, unused, first);
}

/// The stretch of the probe's travel in which it overlaps each box. It misses those that it leaves before it enters.
struct BoxPassage {
  Floats enter;
  Floats leave;
};

HWY_INLINE BoxPassage passBoxes(const BoxPack& boxes, std::size_t first, const BoxProbe& probe, float limit) {
  const auto to = [&](const std::array<int, 3>& faces, const Vec3f& steps) HWY_ATTR {
    return Vectors<Floats>{hn::MulSub(load(boxes.faces[faces[0]], first), all(probe.perStep.x), all(steps.x)),
                           hn::MulSub(load(boxes.faces[faces[1]], first), all(probe.perStep.y), all(steps.y)),
                           hn::MulSub(load(boxes.faces[faces[2]], first), all(probe.perStep.z), all(steps.z))};
  };
  const Vectors<Floats> in = to(probe.nearFace, probe.frontSteps);
  const Vectors<Floats> out = to(probe.farFace, probe.rearSteps);
  return {hn::Max(hn::Max(in.x, in.y), hn::Max(in.z, all(0.0F))),
          hn::Min(hn::Min(out.x, out.y), hn::Min(out.z, all(limit)))};
}

HWY_INLINE Vectors<Floats> offsetsTo(const BoxPack& boxes, std::size_t first, const Vectors<Floats>& point) {
  return Vectors<Floats>{hn::Min(hn::Max(point.x, load(boxes.faces[0], first)), load(boxes.faces[3], first)),
                         hn::Min(hn::Max(point.y, load(boxes.faces[1], first)), load(boxes.faces[4], first)),
                         hn::Min(hn::Max(point.z, load(boxes.faces[2], first)), load(boxes.faces[5], first))} -
         point;
}

struct SimdKernels {
  static constexpr std::size_t kFloats = hn::MaxLanes(Tag<float>());
  static constexpr std::size_t kDoubles = hn::MaxLanes(Tag<double>());
  /// Where one register holds all the doubles, sifting the triangles in floats first would cost more than it saves.
  static constexpr bool kSifts = kDoubles < kPackWidth;

  static LaneMask boxesAlong(const BoxPack& boxes, const BoxProbe& probe, float limit, PerLane<float>& entry) {
    LaneMask mask = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kFloats) {
      const auto [enter, leave] = passBoxes(boxes, first, probe, limit);
      mask |= keepIf(enter <= leave, enter, entry, first);
    }
    return mask;
  }

  static LaneMask boxesAlongSphere(const BoxPack& boxes, const BoxProbe& probe, float radius, float limit,
                                   PerLane<float>& entry) {
    LaneMask mask = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kFloats) {
      const auto [enter, leave] = passBoxes(boxes, first, probe, limit);
      if (hn::AllFalse(Tag<float>(), enter <= leave)) continue;
      const Vectors<Floats> offset = offsetsTo(boxes, first, all(probe.start) + all(probe.direction) * enter);
      // High in a tree, the sphere is in each box as soon as its own box is.
      if (hn::AllFalse(Tag<float>(), hn::And(enter <= leave, dot(offset, offset) > all(radius * radius)))) {
        mask |= keepIf(enter <= leave, enter, entry, first);
        continue;
      }
      const Floats distance = hn::Sqrt(dot(offset, offset));
      const Floats closing = hn::Max(dot(offset, all(probe.direction)), all(1e-20F));
      // Whether it gets there is known before the division is done.
      const Floats gap = hn::Max(distance - all(radius), all(0.0F)) * distance;
      mask |= keepIf(hn::And(enter <= leave, gap <= (leave - enter) * closing), enter + gap / closing, entry, first);
    }
    return mask;
  }

  static LaneMask boxesNear(const BoxPack& boxes, const Vec3f& point, float limit, PerLane<float>& squared) {
    LaneMask mask = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kFloats) {
      const Vectors<Floats> offset = offsetsTo(boxes, first, all(point));
      mask |= keep(dot(offset, offset), limit, squared, first);
    }
    return mask;
  }

  static LaneMask castRay(const TrianglePack& pack, const Vec3& start, const RayShear& ray, const RoughRay& rough,
                          double limit, PerLane<double>& distance) {
    if constexpr (!kSifts) return castRayAtTriangles(pack, ray.turned(start), ray, limit, distance);
    LaneMask near = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kFloats) near |= trianglesNearRay(pack, first, ray, rough);
    LaneMask mask = 0;
    for (; near != 0; near &= near - 1) {
      const int lane = std::countr_zero(near);
      if (lane > 0 && pack.indices[lane] == pack.indices[lane - 1]) break;
      const auto corner = [&](std::size_t row) HWY_ATTR {
        return Vec3(pack.coordinates[row + ray.x][lane], pack.coordinates[row + ray.y][lane],
                    pack.coordinates[row + ray.z][lane]) -
               ray.turned(start);
      };
      distance[lane] = castRayAlongZ({corner(0), corner(3), corner(6)}, ray);
      mask |= static_cast<LaneMask>(distance[lane] <= limit) << lane;
    }
    return mask;
  }

  static LaneMask distanceSquared(const TrianglePack& pack, LaneMask wanted, const QuerySpace& space, double limit,
                                  PerLane<double>& squared) {
    return each(pack, wanted, space, limit, squared,
                [&](const Triangles& t) HWY_ATTR { return squaredToTriangles(t, limit); });
  }

  static LaneMask sweepSphere(const TrianglePack& pack, LaneMask wanted, const QuerySpace& space, const Vec3& direction,
                              double radius, double limit, PerLane<double>& distance) {
    return each(pack, wanted, space, limit, distance,
                [&](const Triangles& t) HWY_ATTR { return sweepSphereToTriangles(t, all(direction), radius, limit); });
  }

  static LaneMask sweepBox(const TrianglePack& pack, LaneMask wanted, const QuerySpace& space, const Vec3& direction,
                           const Vec3& extent, double limit, PerLane<double>& distance) {
    return each(pack, wanted, space, limit, distance,
                [&](const Triangles& t) HWY_ATTR { return sweepBoxToTriangles(t, direction, extent, limit); });
  }

 private:
  template <class Measure>
  static HWY_INLINE LaneMask each(const TrianglePack& pack, LaneMask wanted, const QuerySpace& space, double limit,
                                  PerLane<double>& measures, const Measure& measure) {
    if constexpr (!kSifts) return keep(measure(loadTriangles(pack, 0, space)), limit, measures, 0);
    if (wanted == 0) return 0;
    const PerLane<std::uint8_t>& lanes = kLanesOf[wanted];
    const TrianglePack front = gathered(pack, wanted);
    const auto count = static_cast<std::size_t>(std::popcount(wanted));
    LaneMask mask = 0;
    for (std::size_t first = 0; first < count; first += kDoubles) {
      PerLane<double> found;
      const LaneMask within = keep(measure(loadTriangles(front, first, space)), limit, found, first);
      if (within == 0) continue;
      HWY_UNROLL(4)
      for (std::size_t at = first; at < first + kDoubles; ++at) {
        measures[lanes[at]] = found[at];
        mask |= (within >> at & 1) << lanes[at];
      }
    }
    return mask;
  }
};

}  // namespace conifer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
