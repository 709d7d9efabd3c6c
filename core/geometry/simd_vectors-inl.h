// Three-dimensional vectors whose coordinates are SIMD registers. Highway compiles this once for each instruction set,
// which is why the guard toggles.

#if defined(CONIFER_SIMD_VECTORS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef CONIFER_SIMD_VECTORS_INL_H
#undef CONIFER_SIMD_VECTORS_INL_H
#else
#define CONIFER_SIMD_VECTORS_INL_H
#endif

#include <hwy/highway.h>

#include "geometry/sifting.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, kPackWidth>;
using Floats = hn::Vec<Tag<float>>;
using Doubles = hn::Vec<Tag<double>>;
using Truths = hn::Mask<Tag<double>>;

HWY_INLINE Floats all(float value) {
  return hn::Set(Tag<float>(), value);
}
HWY_INLINE Doubles all(double value) {
  return hn::Set(Tag<double>(), value);
}
HWY_INLINE bool none(Truths truths) {
  return hn::AllFalse(Tag<double>(), truths);
}

HWY_INLINE Floats load(const PerLane<float>& lanes, std::size_t first) {
  return hn::LoadU(Tag<float>(), &lanes[first]);
}

HWY_INLINE Doubles loadWide(const PerLane<float>& lanes, std::size_t first) {
  return hn::PromoteTo(Tag<double>(), hn::LoadU(hn::Rebind<float, Tag<double>>(), &lanes[first]));
}

/// The corners of the `wanted` triangles, in the order of kLanesOf, so that they fill as few registers as they can.
HWY_INLINE TrianglePack gathered(const TrianglePack& pack, LaneMask wanted) {
  const PerLane<std::uint8_t>& lanes = kLanesOf[wanted];
  TrianglePack front;
  HWY_UNROLL(9)
  for (std::size_t row = 0; row < pack.coordinates.size(); ++row) {
#if HWY_MAX_BYTES >= 32
    const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Tag<float>>(), lanes.data());
    const auto order = hn::IndicesFromVec(Tag<float>(), hn::PromoteTo(Tag<std::int32_t>(), bytes));
    hn::StoreU(hn::TableLookupLanes(load(pack.coordinates[row], 0), order), Tag<float>(),
               front.coordinates[row].data());
#else
    for (std::size_t at = 0; at < kPackWidth; ++at) front.coordinates[row][at] = pack.coordinates[row][lanes[at]];
#endif
  }
  return front;
}

/// Stores the measures of the lanes from `first` on, and returns those that are `wanted`.
template <class T>
HWY_INLINE LaneMask keepIf(hn::Mask<Tag<T>> wanted, hn::Vec<Tag<T>> measure, PerLane<T>& measures, std::size_t first) {
  hn::StoreU(measure, Tag<T>(), &measures[first]);
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Tag<T>(), wanted, bits.data());
  return LaneMask{bits[0]} << first;
}

/// The same for those within `limit`.
template <class T>
HWY_INLINE LaneMask keep(hn::Vec<Tag<T>> measure, T limit, PerLane<T>& measures, std::size_t first) {
  return keepIf<T>(measure <= all(limit), measure, measures, first);
}

template <class V>
struct Vectors {
  V x;
  V y;
  V z;
};
using Points = Vectors<Doubles>;

HWY_INLINE Points all(const Vec3& v) {
  return {all(v.x), all(v.y), all(v.z)};
}
HWY_INLINE Vectors<Floats> all(const Vec3f& v) {
  return {all(v.x), all(v.y), all(v.z)};
}

template <class V>
HWY_INLINE Vectors<V> operator+(const Vectors<V>& a, const Vectors<V>& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}

template <class V>
HWY_INLINE Vectors<V> operator-(const Vectors<V>& a, const Vectors<V>& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}

template <class V>
HWY_INLINE Vectors<V> operator*(const Vectors<V>& a, V scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}

template <class V>
HWY_INLINE V dot(const Vectors<V>& a, const Vectors<V>& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

HWY_INLINE Points cross(const Points& a, const Points& b) {
  return {a.y * b.z - b.y * a.z, a.z * b.x - b.z * a.x, a.x * b.y - b.x * a.y};
}

HWY_INLINE Doubles least(Doubles a, Doubles b, Doubles c) {
  return hn::Min(hn::Min(a, b), c);
}
HWY_INLINE Doubles most(Doubles a, Doubles b, Doubles c) {
  return hn::Max(hn::Max(a, b), c);
}
HWY_INLINE Truths allOf(Truths a, Truths b, Truths c) {
  return hn::And(hn::And(a, b), c);
}
HWY_INLINE Doubles orMissed(Truths hit, Doubles measure) {
  return hn::IfThenElse(hit, measure, all(kInfinity));
}

}  // namespace conifer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
