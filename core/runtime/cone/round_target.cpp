#include "runtime/cone/round_target.h"

#include <cassert>

namespace conifer::runtime::cones {

RoundTarget::RoundTarget(const Solid& shape, const Vec3& apex, const Vec3& axis)
    : axis_(axis), middle_(shape.place.origin - apex), radius_(shape.margin) {
  assert(shape.isRound());
  const double stretch = length(shape.place.linear.y);
  line_ = shape.place.linear.y * (1 / stretch);
  half_ = shape.halfLength * stretch;
}

std::pair<double, double> RoundTarget::turnToBall(double along) const {
  // The angle to the centre, less the angle that the radius covers.
  const Vec3 centre = centreAt(along);
  const double depth = dot(centre, axis_);
  const double aside = length(cross(centre, axis_));
  const double tangent = std::sqrt(std::max(lengthSquared(centre) - square(radius_), 0.0));
  return {depth * tangent + aside * radius_, aside * tangent - depth * radius_};
}

double RoundTarget::nearestToAxis() const {
  if (half_ == 0) return 0;
  // From the apex, the outline of an endless cylinder is two planes. The line of the nearer plane that is closest to
  // the axis touches the cylinder at one height. If that is past an end of the capsule, the ball at that end is
  // closest.
  const double height = dot(middle_, line_);
  const Vec3 toLine = middle_ - line_ * height;
  const double apartSquared = lengthSquared(toLine);
  const double tangentSquared = apartSquared - square(radius_);
  if (tangentSquared > 0) {
    const double tangent = std::sqrt(tangentSquared);
    const double rise = dot(axis_, line_);
    const double towards = dot(axis_, toLine);
    const double beside = std::abs(dot(axis_, cross(line_, toLine)));
    const double ahead = towards * tangent + beside * radius_;
    const bool pierces = beside * tangent < towards * radius_;
    if (pierces)
      return std::clamp(rise * towards * apartSquared / (square(towards) + square(beside)) - height, -half_, half_);
    if (ahead > 0) return std::clamp(rise * tangent * apartSquared / ahead - height, -half_, half_);
  }
  // From inside the cylinder, the nearer end hides all the rest.
  if (tangentSquared <= 0) return nearestToApex();
  // The axis runs away from the cylinder, so the least angle is at an end.
  const auto cosineAt = [&](double along) { return turnToBall(along).first / lengthSquared(centreAt(along)); };
  return cosineAt(half_) > cosineAt(-half_) ? half_ : -half_;
}

double RoundTarget::leastAngle() const {
  if (lengthSquared(centreAt(nearestToApex())) <= square(radius_)) return 0;
  const auto [run, rise] = turnToBall(nearestToAxis());
  return rise <= 0 && run > 0 ? 0 : toDegrees(atan2(rise, run));
}

double RoundTarget::leastSine() const {
  if (lengthSquared(centreAt(nearestToApex())) <= square(radius_)) return 0;
  const double along = nearestToAxis();
  const auto [run, rise] = turnToBall(along);
  return run > 0 ? std::max(rise, 0.0) / lengthSquared(centreAt(along)) : 1;
}

Vec3 RoundTarget::wayToLeastAngle() const {
  if (const std::optional<double> entry = entryAlong(axis_)) return axis_ * *entry;
  const double along = nearestToAxis();
  const Vec3 centre = centreAt(along);
  const auto [run, rise] = turnToBall(along);
  const Vec3 outwards = unitOr(centre - axis_ * dot(centre, axis_), {});
  const double tangent = std::sqrt(std::max(lengthSquared(centre) - square(radius_), 0.0));
  return (axis_ * run + outwards * rise) * (tangent / lengthSquared(centre));
}

std::optional<double> RoundTarget::entryAlong(const Vec3& direction) const {
  // It meets the ball that is level with its entry into the endless cylinder, or the nearest to that.
  const double height = dot(middle_, line_);
  const Vec3 toLine = middle_ - line_ * height;
  double along = nearestToApex();
  if (const double tangentSquared = lengthSquared(toLine) - square(radius_); tangentSquared > 0) {
    const double towards = dot(direction, toLine);
    const double discriminant = square(towards) - lengthSquared(cross(direction, line_)) * tangentSquared;
    if (towards <= 0 || discriminant < 0) return std::nullopt;
    const double toCylinder = tangentSquared / (towards + std::sqrt(discriminant));
    along = std::clamp(toCylinder * dot(direction, line_) - height, -half_, half_);
  }
  const Vec3 centre = centreAt(along);
  if (lengthSquared(centre) <= square(radius_)) return 0;
  const double abreast = dot(centre, direction);
  const double halfChordSquared = square(radius_) - lengthSquared(centre - direction * abreast);
  if (abreast <= 0 || halfChordSquared < 0) return std::nullopt;
  return abreast - std::sqrt(halfChordSquared);
}

RoundTarget::Slide RoundTarget::slideTo(double along, double sine, double cosine) const {
  const Vec3 centre = centreAt(along);
  const double depth = dot(centre, axis_);
  const Vec3 outwards = centre - axis_ * depth;
  const double aside = length(outwards);
  const double outside = aside * cosine - depth * sine;
  const double down = depth * cosine + aside * sine;
  Slide slide{along};
  if (outside <= 0) {
    slide.point = centre * (1 - radius_ / length(centre));
    slide.touches = true;
  } else if (down > 0) {
    // The answer is on the line of the cone's side that passes nearest the centre.
    const double halfChord = std::sqrt(std::max(square(radius_) - square(outside), 0.0));
    slide.point = (axis_ * cosine + outwards * (sine / aside)) * (down - halfChord);
    slide.touches = outside <= radius_;
  }
  slide.pull = dot(slide.point - centre, line_);
  return slide;
}

std::optional<Vec3> RoundTarget::nearestWithin(double sine, double cosine) const {
  const double nearest = nearestToApex();
  if (lengthSquared(centreAt(nearest)) <= square(radius_)) return Vec3();
  Slide last = slideTo(nearest, sine, cosine);
  if (last.touches && dot(centreAt(nearest), axis_) >= length(centreAt(nearest)) * cosine) return last.point;
  if (half_ == 0) return last.touches ? std::optional(last.point) : std::nullopt;
  Slide best = slideTo(nearestToAxis(), sine, cosine);
  if (!best.touches) return std::nullopt;

  // The distance is convex along the line, and falls the way that the point pulls. The secant method finds where it
  // pulls neither way, and halves the bracket whenever a step would leave it or has gained too little.
  constexpr double kCloseEnough = 1e-9;
  constexpr int kMostRounds = 80;
  double low = -half_;
  double high = half_;
  const auto narrow = [&](const Slide& slide) {
    if (slide.pull > 0) low = std::max(low, slide.along);
    if (slide.pull < 0) high = std::min(high, slide.along);
  };
  Slide before = best;
  narrow(before);
  narrow(last);
  for (int round = 0; round < kMostRounds; ++round) {
    if (last.touches && lengthSquared(last.point) <= lengthSquared(best.point)) best = last;
    if (std::abs(last.pull) <= kCloseEnough || high - low <= kCloseEnough) break;
    const double change = last.pull - before.pull;
    double next =
        std::clamp(change == 0 ? last.along + last.pull : last.along - last.pull * (last.along - before.along) / change,
                   -half_, half_);
    if (next < low || next > high || next == last.along || (round > 5 && round % 2 == 0)) next = (low + high) / 2;
    before = std::exchange(last, slideTo(next, sine, cosine));
    narrow(last);
  }
  return best.point;
}

}  // namespace conifer::runtime::cones
