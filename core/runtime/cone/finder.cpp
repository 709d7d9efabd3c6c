#include "runtime/cone/finder.h"

#include <array>
#include <tuple>

#include "runtime/cone/round_target.h"
#include "runtime/solid/separation.h"

namespace conifer::runtime::cones {
namespace {

/// To the right and up, from -1 to 1.
Vec3 spreadPoint(int index) {
  constexpr std::array<Vec3, 9> kFirst{
      {{0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, 0}, {0, -1, 0}, {-1, 1, 0}, {1, 1, 0}, {-1, -1, 0}, {1, -1, 0}}};
  if (index < static_cast<int>(kFirst.size())) return kFirst[index];
  // Steps of the plastic number's inverse powers leave no large hole, however many are taken.
  return {2 * std::fmod(index * 0.7548776662466927, 1.0) - 1, 2 * std::fmod(index * 0.5698402909980532, 1.0) - 1, 0};
}

/// The last point in the region on the way from `inside` to `point`.
Vec3 broughtWithin(const Reach& region, Vec3 inside, Vec3 point) {
  if (region.holds(point)) return point;
  for (int round = 0; round < 12; ++round) {
    const Vec3 middle = (inside + point) * 0.5;
    (region.holds(middle) ? inside : point) = middle;
  }
  return inside;
}

}  // namespace

Bounds Finder::ownBoundsOf(const Target& target) const {
  const Place frame = volume_.toOwnFrame();
  if (target.solid) return target.solid->moved(frame).bounds();
  return host_.triangles() ? host_.triangles()->boundsIn(target, frame) : target.bounds.moved(frame);
}

std::optional<Contact> Finder::firstContact(const Target& target, const Sweep& sweep) const {
  return target.solid ? solids::firstContact(*target.solid, sweep) : host_.sweep(target, sweep);
}

std::optional<Vec3> Finder::closestPoint(const Target& target, const Vec3& point) const {
  if (target.solid) return solids::closestPoint(*target.solid, point);
  return host_.triangles() ? std::optional(host_.triangles()->closestPoint(target, point)) : std::nullopt;
}

Finder::Span Finder::spanOf(const Target& target) const {
  const Vec3 widest{atan2(reach().widest().x, 1), atan2(reach().widest().y, 1), 0};
  const Bounds box = ownBoundsOf(target);
  Span span{widest, -widest};
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3 point = box.corner(corner);
    const double depth = std::max(-point.z, 1e-9);
    const Vec3 angles{atan2(point.x, depth), atan2(point.y, depth), 0};
    span = {lowest(span.low, angles), highest(span.high, angles)};
  }
  return {highest(span.low, -widest), lowest(span.high, widest)};
}

std::optional<Vec3> Finder::castAt(const Target& target, const Vec3& line) const {
  const Sweep ray = Sweep::along(volume_.apex(), volume_.place.linear * line);
  const std::optional<Contact> contact = ray.length > 0 ? firstContact(target, ray) : std::nullopt;
  return contact ? std::optional(ray.at(contact->distance)) : std::nullopt;
}

/// A coarse fan of rays across the mesh, and then ever smaller ones round the best so far.
template <class Measure>
std::optional<Vec3> Finder::searchByRays(const Target& mesh, const Measure& measure) const {
  constexpr int kEachSide = 4;
  constexpr int kRefinements = 10;
  const Span span = spanOf(mesh);
  Vec3 best = (span.low + span.high) * 0.5;
  Vec3 stride = (span.high - span.low) / (2 * kEachSide);
  std::optional<Vec3> found;
  double least = kInfinity;
  const auto tryRound = [&](Vec3 centre, int eachSide) {
    for (int row = -eachSide; row <= eachSide; ++row) {
      for (int column = -eachSide; column <= eachSide; ++column) {
        if (eachSide == 1 && row == 0 && column == 0) continue;
        const Vec3 angles = Bounds{span.low, span.high}.nearest(centre + Vec3{stride.x * column, stride.y * row, 0});
        const std::optional<Vec3> point = castAt(mesh, reach().lineAt(tan(angles.x), tan(angles.y)));
        if (!point || measure(*point) >= least) continue;
        least = measure(*point);
        found = point;
        best = angles;
      }
    }
  };
  tryRound(best, kEachSide);
  for (int round = 0; found && round < kRefinements; ++round) {
    stride = stride * 0.5;
    tryRound(best, 1);
  }
  return found;
}

std::optional<Vec3> Finder::nearestInside(const Target& target, double reach) const {
  const Triangles* triangles = host_.triangles();
  if (!target.solid && !triangles)
    return searchByRays(target, [&](const Vec3& point) { return lengthSquared(point - volume_.apex()); });
  if (!hull_)
    return target.solid ? volume_.nearestIn(*target.solid, reach) : triangles->nearestIn(target, volume_, reach);
  const std::optional<Vec3> own = target.solid ? hull_->nearestIn(target.solid->moved(volume_.toOwnFrame()), reach)
                                               : triangles->nearestIn(target, volume_, *hull_);
  return own ? std::optional(volume_.place.point(*own)) : std::nullopt;
}

double Finder::leastAngle(const Target& target, const Vec3& known) const {
  if (target.solid) return cones::leastAngle(*target.solid, volume_.apex(), volume_.axis);
  const double beyond = distance(target.bounds.centre(), volume_.apex()) + length(target.bounds.half());
  if (castAt(target, solids::kForwards * beyond)) return 0;
  const auto angleOf = [&](const Vec3& point) { return volume_.angleTo(point); };
  if (!host_.triangles()) return std::min(angleOf(known), angleOf(searchByRays(target, angleOf).value_or(known)));
  double low = 0;
  double high = std::min(angleOf(known), 89.0);
  while (high - low > 1e-5) {
    const double middle = (low + high) / 2;
    (host_.triangles()->nearestIn(target, Volume(volume_.place, beyond, 2 * middle), kInfinity) ? high : low) = middle;
  }
  return high;
}

double Finder::leastDistance(const Target& target, const Vec3& known) const {
  std::optional<Vec3> nearest = closestPoint(target, volume_.apex());
  if (!nearest) nearest = nearestInside(target, kInfinity);
  return std::min(distance(known, volume_.apex()), distance(nearest.value_or(known), volume_.apex()));
}

bool Finder::hidden(const Target& target, const Vec3& point) const {
  // What merely meets the target at that point, such as the floor under it, hides nothing.
  constexpr double kShortBy = 1e-4;
  const Sweep line = Sweep::along(volume_.apex(), point - volume_.apex());
  return line.length > kShortBy && host_.blocks(line.start, line.at(line.length - kShortBy), target);
}

std::optional<Vec3> Finder::visibleAmongSpread(const Target& target, int count) const {
  // A point on the very outline would only graze.
  constexpr double kInset = 0.95;
  const Bounds whole = ownBoundsOf(target);
  const Bounds part = whole.within(reach().boundsTo(-whole.low.z));
  if (part.empty()) return std::nullopt;
  const std::optional<Solid> own =
      target.solid ? std::optional(target.solid->moved(volume_.toOwnFrame())) : std::nullopt;
  const auto onTarget = [&](const Vec3& point) { return own ? solids::closestPoint(*own, point) : point; };
  std::optional<Vec3> anchor = onTarget({0, 0, part.centre().z});
  if (own && !reach().holds(*anchor)) anchor = nearestCommonPoint(*own, reach(), kInfinity);

  for (int index = 0; anchor && index < count; ++index) {
    const Vec3 share = spreadPoint(index) * kInset;
    const Vec3 wanted = part.centre() + Vec3{share.x * part.half().x, share.y * part.half().y, 0};
    const Vec3 point = broughtWithin(reach(), *anchor, onTarget(wanted));
    if (point.z >= 0) continue;
    std::optional<Vec3> surface = castAt(target, own ? point : reach().lineAt(point.x / -point.z, point.y / -point.z));
    if (own && !surface) surface = volume_.place.point(point);
    if (surface && !hidden(target, *surface)) return surface;
  }
  return std::nullopt;
}

std::optional<Vec3> Finder::visibleAtLeastAngle(const Target& target) const {
  if (!target.solid || !target.solid->isRound()) return std::nullopt;
  const Vec3 point = volume_.apex() + RoundTarget(*target.solid, volume_.apex(), volume_.axis).wayToLeastAngle();
  if (volume_.depthOf(point) > volume_.length || hidden(target, point)) return std::nullopt;
  return point;
}

std::optional<Vec3> Finder::visibleInFan(const Target& target) const {
  constexpr int kAcross = 24;
  // The rays are taken far apart, so that a point that is seen soon turns up, and spares the game all that are further.
  constexpr int kLeap = 233;
  const Span span = spanOf(target);
  const Vec3 stride = (span.high - span.low) / kAcross;
  std::array<double, kAcross> rights{};
  std::array<double, kAcross> ups{};
  for (int index = 0; index < kAcross; ++index) {
    rights[index] = tan(span.low.x + stride.x * (index + 0.5));
    ups[index] = tan(span.low.y + stride.y * (index + 0.5));
  }
  std::optional<RoundTarget> round;
  if (target.solid && target.solid->isRound()) round.emplace(*target.solid, volume_.apex(), volume_.axis);
  const auto pointOn = [&](const Vec3& line) -> std::optional<Vec3> {
    if (!round) return castAt(target, line);
    const Sweep ray = Sweep::along(volume_.apex(), volume_.place.linear * line);
    const std::optional<double> entry = round->entryAlong(ray.direction);
    return entry && *entry <= ray.length ? std::optional(ray.at(*entry)) : std::nullopt;
  };
  const auto rank = [&](const Vec3& p) { return std::tuple(lengthSquared(p - volume_.apex()), p.y, p.x, p.z); };

  const double rimSquared = square(volume_.radiusAt(1));
  std::optional<Vec3> seen;
  for (int count = 0; count < kAcross * kAcross; ++count) {
    const int ray = count * kLeap % (kAcross * kAcross);
    const double right = rights[ray % kAcross];
    const double up = ups[ray / kAcross];
    if (square(right) + square(up) > rimSquared) continue;
    const std::optional<Vec3> point = pointOn(Vec3{right, up, -1} * volume_.length);
    if (point && (!seen || rank(*point) < rank(*seen)) && !hidden(target, *point)) seen = point;
  }
  return seen;
}

}  // namespace conifer::runtime::cones
