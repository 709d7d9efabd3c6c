#include "runtime/solid/contact.h"

#include "runtime/solid/separation.h"

namespace conifer::runtime::solids {
namespace {

Contact startedInside(const Solid& shape, const Sweep& sweep) {
  Contact contact = nearestSurface(shape, sweep.start);
  contact.startInside = true;
  return contact;
}

/// Of the flat faces that `point` lies on, the one that best agrees with `push`; or `push`, on a curved shape.
Vec3 surfaceNormal(const Solid& shape, const Vec3& point, const Vec3& push) {
  if (shape.faceCount() == 0) return push;
  const Basis toLocal = shape.place.linear.inverse();
  const Vec3 local = toLocal * (point - shape.place.origin);
  Vec3 best = push;
  double bestAgreement = 0;
  for (std::size_t index = 0; index < shape.faceCount(); ++index) {
    const Wall face = shape.face(index);
    const Vec3 slope = toLocal.project(face.normal);
    const double depth = (face.offset - dot(face.normal, local)) / length(slope);
    if (const double agreement = dot(normalize(slope), push); depth < 1e-5 && agreement > bestAgreement) {
      bestAgreement = agreement;
      best = normalize(slope);
    }
  }
  return best;
}

/// A ray is in a polyhedron from its last entry into a face's half-space until its first exit from one.
std::optional<Contact> castRayAtFaces(const Solid& shape, const Sweep& ray) {
  const Basis toLocal = shape.place.linear.inverse();
  const Vec3 start = toLocal * (ray.start - shape.place.origin);
  const Vec3 direction = toLocal * ray.direction;
  double enter = 0;
  double leave = ray.length;
  std::optional<Vec3> entered;
  for (std::size_t index = 0; index < shape.faceCount(); ++index) {
    const Wall face = shape.face(index);
    const double height = dot(face.normal, start) - face.offset;
    const double closing = -dot(face.normal, direction);
    if (closing <= 0 && height > 0) return std::nullopt;
    if (closing < 0) leave = std::min(leave, height / closing);
    if (closing > 0 && height / closing > enter) {
      enter = height / closing;
      entered = face.normal;
    }
  }
  if (enter > leave) return std::nullopt;
  if (!entered) return startedInside(shape, ray);
  const Vec3 normal = normalize(toLocal.project(*entered));
  return Contact{enter, ray.at(enter), normal, normal};
}

Solid carriedBy(const Sweep& sweep) {
  const Vec3& half = sweep.extent;
  if (half == Vec3()) return Solid::ball(sweep.start, sweep.radius);
  return {Solid::Form::Box, {{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}, sweep.start}};
}

}  // namespace

bool Sweep::mayTouch(const Bounds& box) const {
  const Bounds wide = box.grown(extent + everyWay(radius + 1e-6));
  if (wide.nearest(start) == start && !wide.empty()) return true;  // It starts inside, as it does in a level.
  double enter = 0;
  double leave = length;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = wide.low[axis] - start[axis];
    const double high = wide.high[axis] - start[axis];
    if (direction[axis] == 0) {
      if (low > 0 || high < 0) return false;
      continue;
    }
    enter = std::max(enter, std::min(low / direction[axis], high / direction[axis]));
    leave = std::min(leave, std::max(low / direction[axis], high / direction[axis]));
  }
  return enter <= leave;
}

Contact nearestSurface(const Solid& shape, const Vec3& point) {
  const Separation apart = separation(point, shape);
  if (!apart.coresMeet)
    return {0, apart.onSecond, surfaceNormal(shape, apart.onSecond, apart.direction), apart.direction};
  const Wall exit = shape.nearestExit(point);
  return {0, point + exit.normal * exit.offset, exit.normal, exit.normal};
}

std::optional<Contact> firstContact(const Solid& shape, const Sweep& sweep) {
  if (sweep.isRay() && shape.faceCount() > 0) return castRayAtFaces(shape, sweep);

  // Nothing can touch before the moving shape crosses the plane that separates the two, so go that far and look again.
  // Each step stops a hair short, because shapes that touch no longer have a direction between them.
  constexpr double kHair = 1e-8;
  const Solid moving = carriedBy(sweep);
  Separation apart = separation(moving, shape);
  if (apart.gap <= 0) return startedInside(shape, sweep);
  double travelled = 0;
  for (int step = 0; step < 64; ++step) {
    const double closing = -dot(apart.direction, sweep.direction);
    if (closing <= 0 || travelled + apart.gap / closing > sweep.length) return std::nullopt;
    if (apart.gap <= 4 * kHair) break;
    travelled += (apart.gap - kHair) / closing;
    const Separation next = separation(moving, shape, sweep.direction * travelled);
    if (next.coresMeet) {
      apart.gap = kHair;
      apart.onSecond = next.onSecond;
      break;
    }
    apart = next;
  }
  const double lastHair =
      std::min(apart.gap / std::max(-dot(apart.direction, sweep.direction), 1e-3), sweep.length - travelled);
  return Contact{travelled + lastHair, apart.onSecond, surfaceNormal(shape, apart.onSecond, apart.direction),
                 apart.direction};
}

}  // namespace conifer::runtime::solids
