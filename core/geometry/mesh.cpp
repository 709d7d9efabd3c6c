#include "geometry/mesh.h"

#include <glm/matrix.hpp>

namespace conifer {
namespace {

/// Appends an attribute that either mesh may lack, filling the gap with `absent`.
template <class T>
void appendAttribute(std::vector<T>& ours, const std::vector<T>& theirs, std::size_t before, std::size_t after,
                     const T& absent) {
  if (ours.empty() && theirs.empty()) return;
  ours.resize(before, absent);
  ours.insert(ours.end(), theirs.begin(), theirs.end());
  ours.resize(after, absent);
}

}  // namespace

Aabb Mesh::bounds(const Transform& place) const {
  // A position is a corner of about six faces, or of none.
  std::vector<std::uint8_t> used(positions.size());
  for (const Face& face : faces) used[face[0]] = used[face[1]] = used[face[2]] = 1;
  Aabb box;
  for (std::size_t index = 0; index < positions.size(); ++index) {
    if (used[index] != 0) box.add(place.point(positions[index]));
  }
  return box;
}

void Mesh::addPolygon(const std::vector<Vec3>& corners, const Vec3& origin) {
  const auto first = static_cast<std::uint32_t>(positions.size());
  for (const Vec3& corner : corners) positions.emplace_back(corner - origin);
  for (std::uint32_t last = first + 2; last < positions.size(); ++last) faces.push_back({first, last - 1, last});
}

void Mesh::append(const Mesh& other, const Transform& place) {
  const auto base = static_cast<std::uint32_t>(positions.size());
  for (const Vec3f& position : other.positions) positions.emplace_back(place.point(position));
  appendAttribute(normals, other.normals, base, positions.size(), Vec3f(0));
  appendAttribute(uvs, other.uvs, base, positions.size(), Vec2f(0));
  appendAttribute(colours, other.colours, base, positions.size(), Colour{});

  const Mat3 turnNormal = transpose(inverse(place.linear));
  for (std::size_t i = base; i < normals.size(); ++i) normals[i] = unitOr(turnNormal * Vec3(normals[i]), Vec3(0));
  for (const Part& part : other.parts) {
    parts.push_back({part.firstFace + static_cast<std::uint32_t>(faces.size()), part.faceCount, part.material});
  }
  for (const Face& face : other.faces) faces.push_back({face[0] + base, face[1] + base, face[2] + base});
}

}  // namespace conifer
