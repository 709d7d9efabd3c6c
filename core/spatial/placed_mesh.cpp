#include "spatial/placed_mesh.h"

#include "geometry/gjk.h"
#include "spatial/mesh_search.h"

namespace conifer {
namespace {

/// The triangle's normal on the side of `towards`, or that direction itself if the triangle has no area.
Vec3 normalFacing(const Triangle& triangle, const Vec3& towards) {
  const Vec3 normal = unitOr(cross(triangle.b - triangle.a, triangle.c - triangle.a), towards);
  return normal * std::copysign(1.0, dot(normal, towards) + 0.0);
}

/// The contact of a sphere centred at `centre` with a triangle given relative to it.
Contact contactAround(const Triangle& triangle, const Vec3& centre, const Vec3& fallback) {
  const Vec3 offset = nearestPoint(triangle);
  const Vec3 push = length(offset) > 1e-12 ? -normalize(offset) : normalFacing(triangle, fallback);
  return {0, centre + offset, normalFacing(triangle, push), push};
}

CONIFER_FLATTEN std::optional<Contact> contactOfRay(const PlacedMesh& mesh, const Sweep& ray, Faces faces) {
  const Found found = searchMesh(mesh, Search::Ray, ray, faces);
  if (!found) return std::nullopt;
  const Vec3 normal = normalFacing(found.triangle(mesh.spaceAt(ray.start)), -ray.direction);
  // Made in place, since a copy of what has only just been stored makes the processor wait.
  return std::make_optional<Contact>(found.measure + 0.0, ray.at(found.measure), normal, normal, found.measure == 0);
}

Contact contactOfBox(const Triangle& triangle, const Sweep& sweep, double travelled) {
  const BoxEntry entry = sweepBoxTo(travelled, triangle, sweep.direction, sweep.extent);
  const Vec3 push = normalize(entry.axis);
  const Vec3 normal = normalFacing(triangle, push);
  if (!sweep.wantsPoint) return {0, sweep.start, normal, push};
  // A face that is askew to all of the box's edges is met by one corner.
  if (dot(normal, push) > 1 - 1e-14 && smallest(abs(push)) > 1e-3)
    return {0, sweep.at(entry.distance) - sign(push) * sweep.extent, normal, push};
  // Hold the box a hair off, so that the two have nearest points.
  const Convex box =
      Convex::box(sweep.extent * 2.0, Transform::translation(sweep.direction * entry.distance + push * 1e-6));
  return {0, sweep.start + separation(box, Convex::triangle(triangle)).onSecond, normal, push};
}

}  // namespace

PlacedMesh::PlacedMesh(std::shared_ptr<const TriangleBvh> bvh, const Transform& place, bool twoSided)
    : bvh_(std::move(bvh)),
      place_(place),
      toLocal_(place.inverse().linear),
      localStretch_(Transform{toLocal_}.greatestStretch()),
      onlyShifted_(place.linear == Mat3(1)),
      twoSided_(twoSided) {}

std::optional<Contact> PlacedMesh::nearestSurface(const Vec3& point, double reach) const {
  const Found found = searchMesh(*this, Search::Nearest, {.start = point, .radius = reach});
  if (!found) return std::nullopt;
  return contactAround(found.triangle(spaceAt(point)), point, kUp);
}

std::optional<Contact> PlacedMesh::firstContact(const Sweep& sweep, Faces faces) const {
  if (sweep.isRay()) return contactOfRay(*this, sweep, faces);
  const Search search = sweep.isBox() ? Search::Box : Search::Sphere;
  // A small sphere seldom starts on the mesh, so it sets out at once, and turns back if it finds that it does.
  const bool hopeful = search == Search::Sphere && sweep.length > sweep.radius;
  Found found = hopeful ? searchMesh(*this, Search::SphereIfClear, sweep, faces) : Found::touching();
  if (found.measure < 0) {
    if (const Found touched = sweep.radius > 0 ? searchMesh(*this, Search::Nearest, sweep, faces) : Found()) {
      Contact inside = contactAround(touched.triangle(spaceAt(sweep.start)), sweep.start, kUp);
      inside.startInside = true;
      return inside;
    }
    found = searchMesh(*this, search, sweep, faces);
  }
  return contactOf(found, sweep);
}

std::optional<Contact> PlacedMesh::contactOf(const Found& found, const Sweep& sweep) const {
  if (!found) return std::nullopt;
  const Triangle triangle = found.triangle(spaceAt(sweep.start));
  const Vec3 end = sweep.at(found.measure);
  Contact contact;
  if (sweep.isBox() && found.measure > 0) {
    contact = contactOfBox(triangle, sweep, found.measure);
  } else {
    contact = contactAround(triangle.relativeTo(sweep.direction * found.measure), end, -sweep.direction);
  }
  contact.distance = found.measure + 0.0;  // Not minus zero.
  contact.startInside = found.measure == 0 && sweep.isBox();
  return contact;
}

std::optional<Contact> firstContact(const Triangle& triangle, const Sweep& sweep) {
  const Triangle relative = triangle.relativeTo(sweep.start);
  double travelled = 0;
  bool startInside = !sweep.isBox() && distanceSquared(relative) <= square(sweep.radius);
  if (sweep.isBox()) {
    travelled = sweepBox(relative, sweep.direction, sweep.extent).distance + 0.0;
    startInside = travelled == 0;
  } else if (!startInside) {
    travelled = sweepSphere(relative, sweep.direction, sweep.radius, sweep.length);
  }
  if (travelled > sweep.length) return std::nullopt;
  Contact contact = sweep.isBox() && !startInside ? contactOfBox(relative, sweep, travelled)
                                                  : contactAround(relative.relativeTo(sweep.direction * travelled),
                                                                  sweep.at(travelled), -sweep.direction);
  contact.distance = travelled;
  contact.startInside = startInside;
  return contact;
}

bool PlacedMesh::anyTriangle(const std::function<bool(const Aabb&)>& mayHold,
                             const std::function<bool(const Triangle&)>& accepts) const {
  const QuerySpace world = spaceAt(Vec3(0));
  std::vector<std::uint32_t> waiting{0};
  TriangleBvh::Node madeNode;
  TrianglePack madeLeaf;
  while (!waiting.empty()) {
    const std::uint32_t child = waiting.back();
    waiting.pop_back();
    if ((child & TriangleBvh::kLeaf) != 0) {
      const TrianglePack& leaf = bvh_->leaf(child, madeLeaf);
      for (std::size_t lane = 0; (leaf.usedLanes() >> lane) != 0; ++lane) {
        if (accepts(world.triangle(leaf, lane))) return true;
      }
      continue;
    }
    const TriangleBvh::Node& node = bvh_->node(child, madeNode);
    for (std::size_t lane = 0; (node.used >> lane) != 0; ++lane) {
      if (mayHold(place_.bounds(node.boxes.box(lane)))) waiting.push_back(node.children[lane]);
    }
  }
  return false;
}

}  // namespace conifer
