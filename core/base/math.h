#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace conifer {

// Metres, Y up, right-handed; forward is -Z. Doubles hold world space; floats hold what is local to a mesh or a patch.
using Vec2 = glm::dvec2;
using Vec3 = glm::dvec3;
using Mat3 = glm::dmat3;
using Vec2f = glm::vec2;
using Vec3f = glm::vec3;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kPi = std::numbers::pi;
inline constexpr Vec3 kUp{0, 1, 0};
inline constexpr Vec3 kForward{0, 0, -1};

constexpr double toRadians(double degrees) {
  return degrees * (kPi / 180);
}
constexpr double toDegrees(double radians) {
  return radians * (180 / kPi);
}
constexpr double square(double x) {
  return x * x;
}

inline double lengthSquared(const Vec3& v) {
  return dot(v, v);
}
inline double largest(const Vec3& v) {
  return std::max({v.x, v.y, v.z});
}
inline double smallest(const Vec3& v) {
  return std::min({v.x, v.y, v.z});
}
inline Vec3 horizontal(const Vec3& v) {
  return {v.x, 0, v.z};
}

// GLM's own abs and operator[] branch on the value, and a query's signs and axes are as likely one way as another.

inline Vec3 abs(const Vec3& v) {
  return {std::abs(v.x), std::abs(v.y), std::abs(v.z)};
}
template <class Number>
Number coordinate(const glm::vec<3, Number>& v, int axis) {
  return std::array{v.x, v.y, v.z}[axis];
}

inline int largestAxis(const Vec3& v) {
  // With no branch, since this is asked of every ray.
  return static_cast<int>(v.x < std::max(v.y, v.z)) << static_cast<int>(v.y < v.z);
}

/// To a thousandth, which keeps the numbers that a gesture makes readable in a file. Never minus zero.
template <class Number>
Number toThousandths(const Number& value) {
  return glm::round(value * 1000.0) / 1000.0 + 0.0;
}

/// 1, 2 or 5 times a power of ten, and no less than `least`.
inline double roundStride(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

/// The direction of `v`, or `fallback` if it has none.
inline Vec3 unitOr(const Vec3& v, const Vec3& fallback) {
  const double size = length(v);
  return size > 1e-150 ? v / size : fallback;
}

/// Some unit vector at right angles to the unit vector `v`.
inline Vec3 perpendicular(const Vec3& v) {
  return normalize(cross(v, std::abs(v.y) < 0.9 ? kUp : Vec3(1, 0, 0)));
}

/// In degrees; accurate near 0 and 180, where an arc cosine is not.
inline double angleBetween(const Vec3& a, const Vec3& b) {
  return toDegrees(std::atan2(length(cross(a, b)), dot(a, b)));
}

}  // namespace conifer
