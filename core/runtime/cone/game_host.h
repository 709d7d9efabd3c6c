#pragma once

#include "runtime/cone/host.h"

namespace conifer::runtime::cones {

inline Vec3 vectorAt(const double* xyz) {
  return {xyz[0], xyz[1], xyz[2]};
}

inline void store(const Vec3& vector, double* xyz) {
  for (int axis = 0; axis < 3; ++axis) xyz[axis] = vector[axis];
}

/// A game's callbacks, for the length of one call. It applies the cone's tags and ignore list to what they find.
class GameHost final : public Host {
 public:
  /// `shapes` is room to work in, and afterwards holds the shape of each target at its index.
  GameHost(const ConiferHost& game, const ConiferCone& cone, const ConiferEye& eye, Array<ConiferShape>& shapes)
      : game_(game), cone_(cone), eye_(eye), shapes_(shapes) {}

  void gather(const Query& query, const Bounds& region, Array<Target>& targets) override;
  bool blocks(const Vec3& from, const Vec3& to, const Target& target) override;
  std::optional<Contact> sweep(const Target& mesh, const Sweep& sweep) override;
  std::optional<Contact> sweepInFrame(const Target& mesh, const Sweep& sweep, const Volume& volume) override;
  Vec3 velocityOf(const Target& target) override;

 private:
  bool wants(const ConiferShape& shape) const;
  /// Makes a target of the shape, if it is wanted and sound.
  void add(std::size_t index, Array<Target>& targets) const;
  /// The contact is in the world.
  std::optional<Contact> sweepFrom(const Place& frame, const Target& mesh, const Sweep& sweep) const;

  const ConiferHost& game_;
  const ConiferCone& cone_;
  const ConiferEye& eye_;
  Array<ConiferShape>& shapes_;
};

}  // namespace conifer::runtime::cones
