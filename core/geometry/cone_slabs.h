#pragma once

#include <glm/matrix.hpp>

#include <array>

#include "geometry/cone_space.h"

namespace conifer {

/// A cone as a bundle of rays, for testing boxes in a mesh's own coordinates. For each metre that it travels, a ray of
/// the bundle gains between a least and a most along each axis. So each face of a box gives a distance before which no
/// ray is in the box, or one after which none is. It may let too much through, but never too little.
class ConeSlabs {
 public:
  /// The face at `place` is reached at `place * perGain - lead`.
  struct Face {
    float perGain = 0;
    float lead = 0;
    float role = 0;  ///< Far above any distance if rays enter by this face, and far below if they leave by it.
  };

  /// `pad` is in the mesh's coordinates, and a distance is metres times `stretch`.
  ConeSlabs(const ConeSpace& cone, const Vec3& localApex, double pad, double stretch)
      : furthest(static_cast<float>(std::min(cone.length / cone.cosine * stretch * (1 + kSlack), 1e18))) {
    const Mat3 toLocal = inverse(cone.linear) * (1 / stretch);
    const Vec3 along = toLocal[2];
    const Vec3 acrossSquared = toLocal[0] * toLocal[0] + toLocal[1] * toLocal[1];
    const Vec3 across = sqrt(acrossSquared);
    const Vec3 whole = sqrt(along * along + acrossSquared);
    const auto most = [&](double sign, int axis) {
      const double onAxis = sign * along[axis];
      // If the cone holds the mesh's axis itself, the ray that gains the most is not on its rim.
      const double gain =
          onAxis > whole[axis] * cone.cosine ? whole[axis] : onAxis * cone.cosine + across[axis] * cone.sine;
      return gain + kSlack * whole[axis];
    };
    faces = {faceOf(1, localApex.x + pad, most(1, 0)),   faceOf(1, localApex.y + pad, most(1, 1)),
             faceOf(1, localApex.z + pad, most(1, 2)),   faceOf(-1, localApex.x - pad, most(-1, 0)),
             faceOf(-1, localApex.y - pad, most(-1, 1)), faceOf(-1, localApex.z - pad, most(-1, 2))};
  }

  std::array<Face, 6> faces;  ///< In a BoxPack's order.
  float furthest;             ///< To the rim of the cap.

 private:
  /// Several times what floats can lose of a gain.
  static constexpr double kSlack = 1e-6;

  /// The box lies towards `inwards` of the face, and `gain` is the most that a ray gains that way.
  static Face faceOf(double inwards, double apex, double gain) {
    const float perGain = 1 / static_cast<float>(inwards * (gain + std::copysign(1e-18, gain)));
    return {perGain, static_cast<float>(apex) * perGain, std::copysign(3e38F, static_cast<float>(gain))};
  }
};

}  // namespace conifer
