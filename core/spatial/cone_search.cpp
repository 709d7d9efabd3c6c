#include "spatial/cone_search.h"

#include <bit>

#include "base/runtime.h"
#include "spatial/triangle_bvh.h"

// Highway includes this file again for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/cone_search.cpp"
#include <hwy/foreach_target.h>

#include "geometry/cone_kernels-inl.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE::either {

/// Visits the boxes that the cone may touch, nearest the apex first, and drops those beyond the best triangle so far.
/// `Narrow` holds floats and `Wide` doubles, one of them or a register of them.
template <class Narrow, class Wide>
class ConeWalk {
 public:
  HWY_INLINE ConeWalk(const PlacedMesh& mesh, const ConeSpace& cone, const Vec3& localApex)
      : bvh_(mesh.bvh()),
        cone_(cone),
        stretch_(mesh.localStretch()),
        localPadding_(kFloatError * (largest(abs(localApex)) + bvh_.reach())),
        probe_(cone, localApex,
               localPadding_ * largest(abs(cone.linear[0]) + abs(cone.linear[1]) + abs(cone.linear[2]))),
        slabs_(cone, localApex, localPadding_, stretch_) {}

  HWY_INLINE std::optional<Vec3> run(double reach) {
    setBest(square(std::min(reach, 2 * cone_.length / cone_.cosine)));
    TriangleBvh::Node madeNode;
    TrianglePack madeLeaf;
    for (std::uint32_t child = 0;; child = stack_[--size_].child) {
      if ((child & TriangleBvh::kLeaf) != 0) {
        visit(bvh_.leaf(child, madeLeaf));
      } else {
        bvh_.prefetchChildren(child);
        visit(bvh_.node(child, madeNode));
      }
      while (size_ > 0 && stack_[size_ - 1].squared > cutOff_) --size_;
      if (size_ == 0) break;
    }
    return index_ != kNoTriangle ? std::optional(point_) : std::nullopt;
  }

 private:
  /// Several times what the box test can lose, as a share of its largest operand.
  static constexpr double kFloatError = 2e-6;
  static constexpr double kWideSine = 0.35;
  static constexpr std::uint32_t kNoTriangle = ~0U;
  static constexpr std::size_t kNarrowLanes = kOneLane<Narrow> ? 1 : hn::MaxLanes(Tag<float>());
  static constexpr std::size_t kWideLanes = kOneLane<Wide> ? 1 : hn::MaxLanes(Tag<double>());

  struct Waiting {
    std::uint32_t child;
    float squared;
  };

  HWY_INLINE void setBest(double squared) {
    best_ = squared;
    cutOff_ = static_cast<float>(std::min(square(std::sqrt(squared) * stretch_ + localPadding_), 1e30));
  }

  /// A squared distance that nothing of the cone in each box is nearer than. The slabs alone fit a narrow cone well.
  HWY_INLINE Narrow measure(const BoxPack& boxes, std::size_t first, bool closely) const {
    const auto bySlabs = boxesInSlabs<Narrow>(boxes, first, slabs_);
    return closely ? greater(bySlabs, boxesInCone<Narrow>(boxes, first, probe_)) : bySlabs;
  }

  HWY_INLINE void visit(const TriangleBvh::Node& node) {
    PerLane<float> squared;
    LaneMask lanes = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kNarrowLanes)
      lanes |= kept(measure(node.boxes, first, cone_.sine > kWideSine), cutOff_, squared, first);
    const std::size_t bottom = size_;
    for (lanes &= node.used; lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (!bvh_.heightfield()) bvh_.prefetch(node.children[lane]);
      std::size_t slot = size_++;
      for (; slot > bottom && stack_[slot - 1].squared < squared[lane]; --slot) stack_[slot] = stack_[slot - 1];
      stack_[slot] = {node.children[lane], squared[lane]};
    }
  }

  HWY_INLINE void visit(const TrianglePack& leaf) {
    const BoxPack boxes = boxesRound(leaf);
    PerLane<float> squared;
    LaneMask wanted = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kNarrowLanes)
      wanted |= kept(measure(boxes, first, true), cutOff_, squared, first);
    if (wanted == 0) return;
    if constexpr (kWideLanes == kPackWidth) return keepNearest(leaf, 0, leaf, kAllLanes);
    wanted &= leaf.usedLanes();
    const TrianglePack front = gathered(leaf, wanted);
    for (std::size_t first = 0; first < static_cast<std::size_t>(std::popcount(wanted)); first += kWideLanes)
      keepNearest(front, first, leaf, wanted);
  }

  /// Tests one register of `front`, which holds the `wanted` triangles of `leaf`.
  HWY_INLINE void keepNearest(const TrianglePack& front, std::size_t first, const TrianglePack& leaf, LaneMask wanted) {
    PerLane<double> squared;
    std::array<PerLane<double>, 3> points;
    const NearestInCone<Wide> nearest = trianglesInCone<Wide>(front, first, cone_, best_);
    LaneMask lanes = kept(nearest.squared, best_, squared, first);
    kept(nearest.point.x, 0.0, points[0], first);
    kept(nearest.point.y, 0.0, points[1], first);
    kept(nearest.point.z, 0.0, points[2], first);
    for (; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      const std::uint32_t index = leaf.indices[kLanesOf[wanted][lane]];
      if (squared[lane] > best_ || (squared[lane] == best_ && index >= index_)) continue;
      index_ = index;
      point_ = {points[0][lane], points[1][lane], points[2][lane]};
      setBest(squared[lane]);
    }
  }

  const TriangleBvh& bvh_;
  const ConeSpace& cone_;
  double stretch_;
  double localPadding_;
  ConeBoxProbe probe_;
  ConeSlabs slabs_;
  double best_ = 0;   ///< A squared distance, in the world.
  float cutOff_ = 0;  ///< The same for boxes, in the mesh's coordinates.
  std::uint32_t index_ = kNoTriangle;
  Vec3 point_{0};
  std::size_t size_ = 0;
  std::array<Waiting, TriangleBvh::kMaxDepth * kPackWidth> stack_;
};

}  // namespace conifer::HWY_NAMESPACE::either

namespace conifer::HWY_NAMESPACE {

HWY_FLATTEN std::optional<Vec3> walkConeWithSimd(const PlacedMesh& mesh, const ConeSpace& cone, const Vec3& localApex,
                                                 double reach) {
  return either::ConeWalk<Floats, Doubles>(mesh, cone, localApex).run(reach);
}

#if HWY_TARGET == HWY_STATIC_TARGET
std::optional<Vec3> walkConeWithScalars(const PlacedMesh& mesh, const ConeSpace& cone, const Vec3& localApex,
                                        double reach) {
  return either::ConeWalk<float, double>(mesh, cone, localApex).run(reach);
}
#endif

}  // namespace conifer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace conifer {

HWY_EXPORT(walkConeWithSimd);

std::optional<Vec3> searchCone(const PlacedMesh& mesh, const ConeSpace& cone, const Vec3& localApex, double reach) {
  return simdEnabled() ? HWY_DYNAMIC_DISPATCH(walkConeWithSimd)(mesh, cone, localApex, reach)
                       : HWY_STATIC_DISPATCH(walkConeWithScalars)(mesh, cone, localApex, reach);
}

}  // namespace conifer
#endif
