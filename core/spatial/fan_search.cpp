#include "spatial/fan_search.h"

#include <bit>
#include <cassert>

// Highway includes this file again for each instruction set, and picks one when the program runs.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/fan_search.cpp"
#include <hwy/foreach_target.h>

#include "geometry/simd_vectors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace conifer::HWY_NAMESPACE {
namespace {

constexpr std::size_t kDoubleLanes = hn::MaxLanes(Tag<double>());
constexpr std::size_t kFloatLanes = hn::MaxLanes(Tag<float>());

template <class T>
HWY_INLINE LaneMask bitsOf(hn::Mask<Tag<T>> truths, std::size_t first) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(Tag<T>(), truths, bits.data());
  return LaneMask{bits[0]} << first;
}

HWY_INLINE Points linesAt(const Fan& fan, std::size_t first) {
  const Tag<double> tag;
  return {hn::Load(tag, &fan.coordinates[0][first]), hn::Load(tag, &fan.coordinates[1][first]),
          hn::Load(tag, &fan.coordinates[2][first])};
}

HWY_INLINE Doubles largestOf(const Points& p) {
  return most(hn::Abs(p.x), hn::Abs(p.y), hn::Abs(p.z));
}

/// A bit for each pack that has an open line.
HWY_INLINE std::uint32_t openPacks(const Fan& fan, const FanState& state) {
  std::uint32_t packs = 0;
  for (std::size_t pack = 0; pack < fan.packs; ++pack)
    packs |= static_cast<std::uint32_t>(state.open[pack] != 0) << pack;
  return packs;
}

/// The lines from an eye to every point of a box, against eight boxes. At the share t of its length the beam is that
/// box scaled by t, so each face of another box bounds t from one side. Floats are padded by more than they can err.
class Beam {
 public:
  Beam(const Vec3& eye, const Aabb& ends, double padding) {
    for (int face = 0; face < 6; ++face) {
      const bool low = face < 3;
      const int axis = face % 3;
      const double way = low ? ends.max[axis] + padding : ends.min[axis] - padding;
      from_[face] = static_cast<float>(eye[axis] + (low ? padding : -padding));
      perStep_[face] = static_cast<float>(1 / (way + std::copysign(1e-20, way)));
      enters_[face] = low != std::signbit(way);
    }
  }

  HWY_INLINE LaneMask meets(const BoxPack& boxes, PerLane<float>& entries) const {
    LaneMask lanes = 0;
    for (std::size_t first = 0; first < kPackWidth; first += kFloatLanes) {
      Floats enter = all(0.0F);
      Floats leave = all(1.0F);
      for (std::size_t face = 0; face < 6; ++face) {
        const Floats share = (load(boxes.faces[face], first) - all(from_[face])) * all(perStep_[face]);
        if (enters_[face])
          enter = hn::Max(enter, share);
        else
          leave = hn::Min(leave, share);
      }
      hn::StoreU(enter, Tag<float>(), &entries[first]);
      lanes |= bitsOf<float>(enter <= leave, first);
    }
    return lanes;
  }

 private:
  std::array<float, 6> from_{};
  std::array<float, 6> perStep_{};
  std::array<bool, 6> enters_{};
};

/// Eight triangles as the eye sees them. A line d is a sum of the corners a, b and c, with the weights d·(b×c), d·(c×a)
/// and d·(a×b) over the volume a·(b×c). It passes within the edges if no weight is negative, and gets as far as the
/// triangle if they add up to one or more.
struct Wedges {
  std::array<std::array<PerLane<double>, 3>, 3> normals;  ///< Turned so that the volume is not negative.
  PerLane<double> volumes;
  PerLane<double> errors;  ///< Far more than any of these products can be out by.
  LaneMask inBeam = 0;
  LaneMask edgeOn = 0;  ///< The eye is as good as in the triangle's plane.

  Vec3 normal(std::size_t edge, std::size_t lane) const {
    return {normals[edge][0][lane], normals[edge][1][lane], normals[edge][2][lane]};
  }
};

class FanTraversal {
 public:
  FanTraversal(const PlacedMesh& mesh, Faces faces, const Vec3& eye, const Fan& fan, FanState& state)
      : bvh_(mesh.bvh()),
        fan_(fan),
        state_(state),
        eye_(mesh.toLocal() * (eye - mesh.place().origin)),
        reach_(largest(max(abs(fan.ends.min), abs(fan.ends.max)))),
        remoteness_(largest(abs(eye_)) + largest(abs(eye)) * mesh.localStretch()),
        endSlack_(Fan::kEndSlack * mesh.localStretch()),
        frontsOnly_(faces == Faces::Front),
        packs_(openPacks(fan, state)) {}

  void run() {
    // Where the triangles are much finer than the gaps between the lines, single rays are quicker.
    constexpr int kWorkPerPack = 120;
    constexpr int kLeafWork = 5;
    const double padding = 2e-6 * (largest(abs(eye_)) + reach_ + bvh_.reach());
    const Beam beam(eye_, fan_.ends, padding);
    TriangleBvh::Node madeNode;
    TrianglePack madeLeaf;
    std::array<std::uint64_t, TriangleBvh::kMaxDepth * kPackWidth> stack;
    std::size_t size = 0;
    stack[size++] = 0;
    for (work_ = kWorkPerPack * std::popcount(packs_); size > 0 && packs_ != 0; --work_) {
      if (work_ < 0) {
        state_.doubtful = state_.open;
        return;
      }
      const auto child = static_cast<std::uint32_t>(stack[--size]);
      if ((child & TriangleBvh::kLeaf) != 0) {
        work_ -= kLeafWork;
        testLeaf(bvh_.leaf(child, madeLeaf));
        continue;
      }
      const TriangleBvh::Node& node = bvh_.node(child, madeNode);
      PerLane<float> entries;
      const std::size_t bottom = size;
      for (LaneMask lanes = beam.meets(node.boxes, entries) & node.used; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        // The nearest goes on top, as what is near the eye hides most. Such floats are in the order of their bits.
        const std::uint64_t waiting =
            std::uint64_t{std::bit_cast<std::uint32_t>(std::abs(entries[lane]))} << 32 | node.children[lane];
        std::size_t slot = size++;
        for (; slot > bottom && stack[slot - 1] < waiting; --slot) stack[slot] = stack[slot - 1];
        stack[slot] = waiting;
      }
    }
  }

 private:
  HWY_INLINE void addWedges(const TrianglePack& leaf, std::size_t first, Wedges& wedges) const {
    const auto& rows = leaf.coordinates;
    const Points eye = all(eye_);
    const Points a = Points{loadWide(rows[0], first), loadWide(rows[1], first), loadWide(rows[2], first)} - eye;
    const Points b = Points{loadWide(rows[3], first), loadWide(rows[4], first), loadWide(rows[5], first)} - eye;
    const Points c = Points{loadWide(rows[6], first), loadWide(rows[7], first), loadWide(rows[8], first)} - eye;
    const Points across = cross(b, c);
    const Doubles volume = dot(across, a);
    const Doubles sign = hn::CopySign(all(1.0), volume);
    const Doubles size = most(largestOf(a), largestOf(b), largestOf(c)) + all(reach_);
    const Doubles error = all(1e-12) * size * size * (size + all(remoteness_));
    const std::array<Points, 3> normals{across * sign, cross(c, a) * sign, cross(a, b) * sign};

    const Points middle = all(fan_.ends.centre());
    const Points half = all(fan_.ends.size() * 0.5);
    const Points sum = normals[0] + normals[1] + normals[2];
    Doubles room =
        dot(sum, middle) + dot(Points{hn::Abs(sum.x), hn::Abs(sum.y), hn::Abs(sum.z)}, half) - hn::Abs(volume);
    for (std::size_t edge = 0; edge < 3; ++edge) {
      const Points& n = normals[edge];
      room = hn::Min(room, dot(n, middle) + dot(Points{hn::Abs(n.x), hn::Abs(n.y), hn::Abs(n.z)}, half));
      hn::StoreU(n.x, Tag<double>(), &wedges.normals[edge][0][first]);
      hn::StoreU(n.y, Tag<double>(), &wedges.normals[edge][1][first]);
      hn::StoreU(n.z, Tag<double>(), &wedges.normals[edge][2][first]);
    }
    hn::StoreU(hn::Abs(volume), Tag<double>(), &wedges.volumes[first]);
    hn::StoreU(error, Tag<double>(), &wedges.errors[first]);
    wedges.edgeOn |= bitsOf<double>(hn::Abs(volume) <= error, first);
    const LaneMask backs = frontsOnly_ ? bitsOf<double>(volume > error, first) : 0;
    wedges.inBeam |= bitsOf<double>(room >= all(-2.0) * error, first) & ~backs;
  }

  HWY_INLINE void testLeaf(const TrianglePack& leaf) {
    Wedges wedges;
    for (std::size_t first = 0; first < kPackWidth; first += kDoubleLanes) addWedges(leaf, first, wedges);
    for (LaneMask lanes = wedges.inBeam | wedges.edgeOn; lanes != 0; lanes &= lanes - 1) {
      const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
      if (lane > 0 && leaf.indices[lane] == leaf.indices[lane - 1]) break;
      testTriangle(wedges, lane, 1);
      // Seen edge on, the sign of its volume says nothing.
      if ((wedges.edgeOn >> lane & 1) != 0) testTriangle(wedges, lane, -1);
    }
  }

  HWY_INLINE void testTriangle(const Wedges& wedges, std::size_t lane, double sign) {
    const Points first = all(wedges.normal(0, lane) * sign);
    const Points second = all(wedges.normal(1, lane) * sign);
    const Points third = all(wedges.normal(2, lane) * sign);
    const Doubles volume = all(wedges.volumes[lane]);
    const Doubles error = all(wedges.errors[lane]);
    const LaneMask canBlock = (wedges.edgeOn >> lane & 1) != 0 ? 0 : ~0U;
    work_ -= std::popcount(packs_);
    for (std::uint32_t packs = packs_; packs != 0; packs &= packs - 1) {
      const auto pack = static_cast<std::size_t>(std::countr_zero(packs));
      LaneMask touched = 0;
      LaneMask blocked = 0;
      for (std::size_t at = 0; at < kPackWidth; at += kDoubleLanes) {
        const Points line = linesAt(fan_, pack * kPackWidth + at);
        const Doubles u = dot(first, line);
        const Doubles v = dot(second, line);
        const Doubles w = dot(third, line);
        const Doubles beyond = u + v + w - volume;
        const Doubles room = hn::Min(least(u, v, w), beyond);
        const Truths touches = room >= hn::Neg(error);
        if (none(touches)) continue;
        touched |= bitsOf<double>(touches, at);
        blocked |=
            bitsOf<double>(hn::And(room > error, beyond * largestOf(line) > all(endSlack_) * (beyond + volume)), at);
      }
      if (touched == 0) continue;
      state_.open[pack] &= static_cast<std::uint8_t>(~(blocked & canBlock));
      state_.doubtful[pack] |= static_cast<std::uint8_t>(touched & state_.open[pack]);
      if (state_.open[pack] == 0) packs_ &= ~(1U << pack);
    }
  }

  const TriangleBvh& bvh_;
  const Fan& fan_;
  FanState& state_;
  Vec3 eye_;  ///< In the mesh's coordinates, as are the three lengths below.
  double reach_;
  double remoteness_;  ///< The size of the numbers that the eye's place was worked out from.
  double endSlack_;
  bool frontsOnly_;
  std::uint32_t packs_;
  int work_ = 0;
};

}  // namespace

void searchFanInMesh(const PlacedMesh& mesh, Faces faces, const Vec3& eye, const Fan& fan, FanState& state) {
  FanTraversal(mesh, faces, eye, fan, state).run();
}

/// Each wall cuts the line's share of its length from one end. That is done for the solid made a little larger, and for
/// it made a little smaller.
void searchFanInSolid(std::span<const HalfSpace> walls, bool enclose, const Fan& fan, FanState& state) {
  const Doubles zero = all(0.0);
  for (std::uint32_t packs = openPacks(fan, state); packs != 0; packs &= packs - 1) {
    const auto pack = static_cast<std::size_t>(std::countr_zero(packs));
    for (std::size_t at = 0; at < kPackWidth; at += kDoubleLanes) {
      const Points line = linesAt(fan, pack * kPackWidth + at);
      std::array<Doubles, 2> enter{zero, zero};
      std::array<Doubles, 2> leave{all(1.0), all(1.0)};
      for (const HalfSpace& wall : walls) {
        const Doubles speed = dot(all(wall.normal), line);
        const Doubles perStep = all(1.0) / (speed + hn::CopySign(all(1e-100), speed));
        for (std::size_t size = 0; size < 2; ++size) {
          const Doubles share = all(wall.offset + (size == 0 ? Fan::kEndSlack : -Fan::kEndSlack)) * perStep;
          enter[size] = hn::Max(enter[size], hn::IfThenElseZero(perStep < zero, share));
          leave[size] = hn::IfThenElse(perStep < zero, leave[size], hn::Min(leave[size], share));
        }
      }
      if (!enclose)
        state.open[pack] &= static_cast<std::uint8_t>(
            ~bitsOf<double>(allOf(enter[1]<leave[1], enter[0]> zero, enter[0] <= leave[0]), at));
      state.doubtful[pack] |= static_cast<std::uint8_t>(bitsOf<double>(enter[0] <= leave[0], at) & state.open[pack]);
    }
  }
}

}  // namespace conifer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace conifer {

HWY_EXPORT(searchFanInMesh);
HWY_EXPORT(searchFanInSolid);

Fan::Fan(const Vec3& eye, std::span<const Vec3> points, const Mat3* map)
    : packs((points.size() + kPackWidth - 1) / kPackWidth) {
  assert(!points.empty() && points.size() <= kMostLines);
  Aabb box;
  for (std::size_t line = 0; line < packs * kPackWidth; ++line) {
    Vec3 end = points[std::min(line, points.size() - 1)] - eye;
    if (map) end = *map * end;
    box.add(end);
    coordinates[0][line] = end.x;
    coordinates[1][line] = end.y;
    coordinates[2][line] = end.z;
  }
  ends = box;
}

bool beamMeets(const Aabb& ends, const Aabb& box) {
  double enter = 0;
  double leave = 1;
  // Each face asks that t times `way` be at least `gap`.
  const auto bound = [&](double way, double gap) {
    if (way > 0)
      enter = std::max(enter, gap / way);
    else if (gap > way)
      leave = gap > 0 ? -1 : std::min(leave, gap / way);
  };
  for (int axis = 0; axis < 3; ++axis) {
    bound(ends.max[axis], box.min[axis]);
    bound(-ends.min[axis], -box.max[axis]);
  }
  return enter <= leave;
}

void searchFan(const PlacedMesh& mesh, Faces faces, const Vec3& eye, const Fan& fan, FanState& state) {
  HWY_DYNAMIC_DISPATCH(searchFanInMesh)(mesh, faces, eye, fan, state);
}

void searchFan(std::span<const HalfSpace> walls, bool enclose, const Fan& fan, FanState& state) {
  HWY_DYNAMIC_DISPATCH(searchFanInSolid)(walls, enclose, fan, state);
}

}  // namespace conifer
#endif
