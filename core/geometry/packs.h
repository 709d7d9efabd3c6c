#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "geometry/aabb.h"
#include "geometry/triangle.h"

// Boxes and triangles laid out eight abreast, and queries prepared for them.

namespace conifer {

inline constexpr std::size_t kPackWidth = 8;

template <class T>
using PerLane = std::array<T, kPackWidth>;

/// Bit n stands for lane n.
using LaneMask = unsigned;
/// A loop that reads its bits from here can be done for several lanes at once, where one that shifts cannot.
inline constexpr PerLane<LaneMask> kLaneBits{1, 2, 4, 8, 16, 32, 64, 128};

/// An unused lane holds a box that is inside out, which nothing meets.
struct alignas(32) BoxPack {
  std::array<PerLane<float>, 6> faces;  ///< Low X, Y and Z, then high.

  Aabb box(std::size_t lane) const {
    return {{faces[0][lane], faces[1][lane], faces[2][lane]}, {faces[3][lane], faces[4][lane], faces[5][lane]}};
  }

  /// The lanes whose boxes overlap another, whose faces are in the same order.
  LaneMask overlapping(const std::array<float, 6>& other) const {
    // The widest gap on any axis, with no branch, so that the compiler does several lanes at once.
    PerLane<float> gaps{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
      for (std::size_t lane = 0; lane < kPackWidth; ++lane) {
        const float before = faces[axis][lane] - other[axis + 3];
        const float after = other[axis] - faces[axis + 3][lane];
        const float gap = before > after ? before : after;
        gaps[lane] = gap > gaps[lane] ? gap : gaps[lane];
      }
    }
    LaneMask lanes = 0;
    for (std::size_t lane = 0; lane < kPackWidth; ++lane) lanes |= kLaneBits[lane] & (gaps[lane] > 0 ? 0U : ~0U);
    return lanes;
  }
};

/// Unused lanes repeat the last triangle.
struct alignas(64) TrianglePack {
  std::array<PerLane<float>, 9> coordinates;  ///< X, Y and Z of each corner in turn.
  PerLane<std::uint32_t> indices;             ///< In the mesh.

  /// Those before the repeats.
  LaneMask usedLanes() const {
    LaneMask last = 0;
    for (std::size_t lane = 0; lane < kPackWidth; ++lane)
      last |= kLaneBits[lane] & (indices[lane] == indices.back() ? ~0U : 0U);
    return last ^ (last - 1);
  }

  Vec3 corner(std::size_t which, std::size_t lane) const {
    return {coordinates[3 * which][lane], coordinates[3 * which + 1][lane], coordinates[3 * which + 2][lane]};
  }
};

/// Takes a mesh's own coordinates to world directions, relative to where the query starts.
struct QuerySpace {
  const Mat3* linear = nullptr;  ///< Null if the mesh is neither turned nor scaled.
  Vec3 start{0};                 ///< Relative to the mesh's origin.

  Vec3 point(const Vec3& local) const { return (linear ? *linear * local : local) - start; }
  Triangle triangle(const TrianglePack& pack, std::size_t lane) const {
    return {point(pack.corner(0, lane)), point(pack.corner(1, lane)), point(pack.corner(2, lane))};
  }
};

/// A moving box, in a mesh's coordinates and in floats. It is padded by more than floats can err, so a box test may
/// let too much through but never too little.
struct BoxProbe {
  BoxProbe(const Vec3& from, const Vec3& along, const Vec3& halfSize) : start(from), direction(along) {
    // The signs are as likely one way as the other, so a branch on them would cost more than the rest of this.
    const Vec3 lead(std::copysign(halfSize.x, along.x), std::copysign(halfSize.y, along.y),
                    std::copysign(halfSize.z, along.z));
    const auto inverse = [](float step) { return 1 / (step + std::copysign(1e-20F, step)); };
    const auto entered = [&](int axis) { return axis + 3 * static_cast<int>(std::signbit(along[axis])); };
    front = from + lead;
    rear = from - lead;
    perStep = {inverse(direction.x), inverse(direction.y), inverse(direction.z)};
    frontSteps = front * perStep;
    rearSteps = rear * perStep;
    nearFace = {entered(0), entered(1), entered(2)};
    farFace = {3 - nearFace[0], 5 - nearFace[1], 7 - nearFace[2]};
  }

  Vec3f start;
  Vec3f direction;
  Vec3f front{0};
  Vec3f rear{0};
  Vec3f perStep{0};
  std::array<int, 3> nearFace{};
  std::array<int, 3> farFace{};
  Vec3f frontSteps{0};  ///< `front` in steps, so that the steps to a face are one multiply-add.
  Vec3f rearSteps{0};
};

}  // namespace conifer
