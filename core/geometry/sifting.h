#pragma once

#include <algorithm>
#include <bit>

#include "geometry/packs.h"

// A triangle's own box, tested in floats, rules it out as surely as a node's does, and for far less than the exact
// test.

namespace conifer {

inline constexpr LaneMask kAllLanes = (1U << kPackWidth) - 1;

/// For each mask, its lanes in order. The last is repeated to the end.
inline constexpr auto kLanesOf = [] {
  std::array<PerLane<std::uint8_t>, kAllLanes + 1> table{};
  for (LaneMask mask = 1; mask <= kAllLanes; ++mask) {
    LaneMask left = mask;
    for (std::uint8_t& lane : table[mask]) {
      lane = static_cast<std::uint8_t>(std::countr_zero(left));
      if (!std::has_single_bit(left)) left &= left - 1;
    }
  }
  return table;
}();

inline BoxPack boxesRound(const TrianglePack& pack) {
  BoxPack boxes;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    for (std::size_t lane = 0; lane < kPackWidth; ++lane) {
      const float a = pack.coordinates[axis][lane];
      const float b = pack.coordinates[axis + 3][lane];
      const float c = pack.coordinates[axis + 6][lane];
      boxes.faces[axis][lane] = std::min(std::min(a, b), c);
      boxes.faces[axis + 3][lane] = std::max(std::max(a, b), c);
    }
  }
  return boxes;
}

}  // namespace conifer
