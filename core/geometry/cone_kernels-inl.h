// The exact cone against triangles and boxes. Each kernel is written once, for a type V that is either one number or a
// register of them, so the scalar and the SIMD answers are the same to the bit.

#if defined(CONIFER_CONE_KERNELS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CONIFER_CONE_KERNELS_INL_H
#undef CONIFER_CONE_KERNELS_INL_H
#else
#define CONIFER_CONE_KERNELS_INL_H
#endif

#include "geometry/cone_slabs.h"
#include "geometry/cone_space.h"
#include "geometry/either_lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE::either {

/// The point of a triangle that is in the cone and nearest its apex. All of this is in the cone's space.
///
/// The cone's cut by the triangle's plane is convex, so it has one nearest point. If the triangle holds that point, it
/// is the answer; if not, the answer is on an edge.
template <class V>
class NearestInCone {
 public:
  using Point = Vectors<V>;

  HWY_INLINE explicit NearestInCone(const ConeSpace& cone)
      : length_(each<V>(cone.length)),
        sine_(each<V>(cone.sine)),
        cosine_(each<V>(cone.cosine)),
        sineSquared_(sine_ * sine_),
        cosineSquared_(cosine_ * cosine_) {}

  V squared = each<V>(kInfinity);  ///< Its distance, squared; infinite if there is no such point.
  Point point{each<V>(0), each<V>(0), each<V>(0)};

  /// A triangle whose plane is further than `limit`, a squared distance, may be reported as missed.
  HWY_INLINE void search(const Point& a, const Point& b, const Point& c, double limit) {
    const V zero = each<V>(0);
    const Point ab = b - a;
    const Point ac = c - a;
    const Point normal = across(ab, ac);
    const V normalSquared = dot(normal, normal);
    const auto sliver = normalSquared <= each<V>(kSliver) * dot(ab, ab) * dot(ac, ac);
    Point onPlane = point;
    const auto cuts = nearestOnPlane(normal, normalSquared, a, onPlane);
    const auto open = anyOf(sliver, both(cuts, dot(onPlane, onPlane) <= each<V>(limit * (1 + 1e-9))));
    if (never(open)) return;

    const Point pa = a - onPlane;
    const Point pb = b - onPlane;
    const Point pc = c - onPlane;
    const auto held = both(dot(across(pa, pb), normal) >= zero, dot(across(pb, pc), normal) >= zero,
                           dot(across(pc, pa), normal) >= zero, unless(sliver));
    offer(held, onPlane);
    searchEdge(a, b);
    searchEdge(b, c);
    searchEdge(c, a);
    squared = pick(open, squared, each<V>(kInfinity));
  }

 private:
  template <class Mask>
  HWY_INLINE void offer(Mask valid, const Point& candidate) {
    const V measure = dot(candidate, candidate);
    const auto better = both(valid, measure < squared);
    squared = pick(better, measure, squared);
    point = {pick(better, candidate.x, point.x), pick(better, candidate.y, point.y),
             pick(better, candidate.z, point.z)};
  }

  /// Positive within the cone's side, and within its mirror image behind the apex.
  HWY_INLINE V form(const Point& p, const Point& q) const {
    return sineSquared_ * (p.z * q.z) - cosineSquared_ * (p.x * q.x + p.y * q.y);
  }

  /// By symmetry the point lies in the plane of the axis and the normal. There the triangle's plane is the line
  /// out r + up z = height, with (out, up) its unit normal, and the cone is a wedge. Returns whether they meet.
  HWY_INLINE auto nearestOnPlane(const Point& normal, V normalSquared, const Point& corner, Point& nearest) const {
    const V zero = each<V>(0);
    const V offset = dot(normal, corner);
    const Point unit = normal * (pick(offset < zero, each<V>(-1), each<V>(1)) / root(normalSquared));
    const V height = dot(unit, corner);
    const V out = root(unit.x * unit.x + unit.y * unit.y);
    const V up = unit.z;
    const V perOut = each<V>(1) / greater(out, each<V>(1e-150));

    // The foot of the perpendicular, if that is within the angle; or else where the nearest side meets the line.
    const auto facing = out * cosine_ <= up * sine_;
    const V closing = out * sine_ + up * cosine_;
    const V travel = height / closing;
    V r = pick(facing, height * out, travel * sine_);
    V z = pick(facing, height * up, travel * cosine_);

    // Past the cap, slide back along the line to it.
    const auto past = z > length_;
    r = pick(past, (height - up * length_) * perOut, r);
    z = pick(past, length_, z);
    const auto meets = both(closing > zero, anyOf(unless(past), both(facing, r * cosine_ <= length_ * sine_)));

    const auto atApex = height <= each<V>(kContactSlack);
    const V spread = pick(atApex, zero, r * perOut);
    nearest = {unit.x * spread, unit.y * spread, pick(atApex, zero, z)};
    return anyOf(atApex, meets);
  }

  /// The edge is in the cone along one stretch. The answer is the edge's own nearest point, if that is in the
  /// stretch, and otherwise an end of it: where the edge crosses the side or the cap.
  HWY_INLINE void searchEdge(const Point& from, const Point& to) {
    const V zero = each<V>(0);
    const V one = each<V>(1);
    const Point edge = to - from;
    const V share = (zero - dot(from, edge)) / greater(dot(edge, edge), each<V>(1e-300));
    const Point own = from + edge * lesser(greater(share, zero), one);
    offer(anyOf(both(form(own, own) >= zero, own.z >= zero, own.z <= length_),
                dot(own, own) <= each<V>(kContactSlack * kContactSlack)),
          own);

    // The roots of form(from + u edge) = 0. Written through the edge's moment, the discriminant keeps its precision
    // however narrow or wide the cone.
    const Point moment = across(from, edge);
    const V discriminant = cosineSquared_ * (sineSquared_ * (moment.x * moment.x + moment.y * moment.y) -
                                             cosineSquared_ * (moment.z * moment.z));
    const auto crosses = discriminant >= zero;
    if (!never(crosses)) {
      const V slope = form(from, edge);
      const V size = root(greater(discriminant, zero));
      const V q = pick(slope < zero, size - slope, zero - size - slope);
      searchSide(crosses, from, edge, q / form(edge, edge));
      searchSide(crosses, from, edge, form(from, from) / q);
    }

    const auto spansCap = both(lesser(from.z, to.z) <= length_, greater(from.z, to.z) > length_);
    if (never(spansCap)) return;
    const Point onCap = from + edge * ((length_ - from.z) / edge.z);
    offer(both(spansCap, form(onCap, onCap) >= zero), onCap);
  }

  template <class Mask>
  HWY_INLINE void searchSide(Mask crosses, const Point& from, const Point& edge, V share) {
    const Point onSide = from + edge * share;
    offer(both(crosses, share >= each<V>(0), share <= each<V>(1), onSide.z >= each<V>(0), onSide.z <= length_), onSide);
  }

  V length_;
  V sine_;
  V cosine_;
  V sineSquared_;
  V cosineSquared_;
};

template <class V>
HWY_INLINE Vectors<V> cornerInCone(const TrianglePack& pack, std::size_t row, std::size_t first,
                                   const ConeSpace& cone) {
  const auto column = [&](int axis) {
    return eachOf<V>(cone.linear[axis]) * widened<V>(pack.coordinates[row + axis], first);
  };
  return column(0) + column(1) + column(2) + eachOf<V>(cone.offset);
}

/// For the triangles in the lanes from `first` on.
template <class V>
HWY_INLINE NearestInCone<V> trianglesInCone(const TrianglePack& pack, std::size_t first, const ConeSpace& cone,
                                            double limit) {
  NearestInCone<V> nearest(cone);
  nearest.search(cornerInCone<V>(pack, 0, first, cone), cornerInCone<V>(pack, 3, first, cone),
                 cornerInCone<V>(pack, 6, first, cone), limit);
  return nearest;
}

/// The squared distance from the apex to each box, in the mesh's coordinates. It is infinite for a box that is beyond
/// one of three planes that the cone lies behind: its cap, its apex, and its side where that faces the box.
template <class V>
HWY_INLINE V boxesInCone(const BoxPack& boxes, std::size_t first, const ConeBoxProbe& cone) {
  const V zero = each<V>(0);
  const auto faces = [&](std::size_t row) {
    return Vectors<V>{loaded<V>(boxes.faces[row], first), loaded<V>(boxes.faces[row + 1], first),
                      loaded<V>(boxes.faces[row + 2], first)};
  };
  const Vectors<V> half = (faces(3) - faces(0)) * each<V>(0.5);
  const Vectors<V> local = faces(0) - eachOf<V>(cone.apex) + half;
  const Vectors<V> x = eachOf<V>(cone.linear[0]);
  const Vectors<V> y = eachOf<V>(cone.linear[1]);
  const Vectors<V> z = eachOf<V>(cone.linear[2]);
  const Vectors<V> centre = x * local.x + y * local.y + z * local.z;
  const V padding = each<V>(cone.padding);

  const V depth = dot(sizes(Vectors<V>{x.z, y.z, z.z}), half) + padding;
  const V out = root(centre.x * centre.x + centre.y * centre.y);
  const Vectors<V> side{centre.x * each<V>(cone.cosine), centre.y * each<V>(cone.cosine),
                        zero - out * each<V>(cone.sine)};  // Its length is `out`.
  const V width = dot(sizes(Vectors<V>{dot(x, side), dot(y, side), dot(z, side)}), half) + padding * out;
  const auto met = both(centre.z - depth <= each<V>(cone.length), centre.z + depth >= zero, dot(side, centre) <= width);

  const Vectors<V> over = sizes(local) - half;
  const Vectors<V> gap{greater(over.x, zero), greater(over.y, zero), greater(over.z, zero)};
  return pick(met, dot(gap, gap), each<V>(kInfinity));
}

/// The square of a distance before which no ray of the cone is in each box. It is infinite if none ever is.
template <class V>
HWY_INLINE V boxesInSlabs(const BoxPack& boxes, std::size_t first, const ConeSlabs& slabs) {
  V enter = each<V>(0);
  V leave = each<V>(slabs.furthest);
  HWY_UNROLL(6)
  for (std::size_t row = 0; row < slabs.faces.size(); ++row) {
    const ConeSlabs::Face& face = slabs.faces[row];
    const V reached = loaded<V>(boxes.faces[row], first) * each<V>(face.perGain) - each<V>(face.lead);
    enter = greater(enter, lesser(reached, each<V>(face.role)));
    leave = lesser(leave, greater(reached, each<V>(face.role)));
  }
  return pick(enter <= leave, enter * enter, each<V>(kInfinity));
}

}  // namespace conifer::HWY_NAMESPACE::either
HWY_AFTER_NAMESPACE();

#endif
