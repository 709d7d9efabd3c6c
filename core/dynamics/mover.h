#pragma once

#include <string_view>
#include <vector>

#include "base/parameter.h"
#include "collision/checks.h"

namespace conifer {

struct Mover {
  static constexpr std::string_view kType = "mover";
  static constexpr std::string_view kHelp = "Takes its actor along a path.";
  enum class Mode { Walk, Fly, Kinematic };
  enum class Repeat { Once, Loop, BackAndForth };
  enum class Route { Straight, Navmesh };

  Mode mode = Mode::Walk;
  std::vector<Vec3> path;
  double speed = 1.5;
  Repeat repeat = Repeat::Once;
  double turnSpeed = 240;
  double stepHeight = 0.5;
  double maxSlope = 50;
  std::vector<VectorKey> steering;
  Route route = Route::Straight;
  std::vector<double> waits;

  friend bool operator==(const Mover&, const Mover&) = default;
};

void describe(Schema<Mover>& schema);

/// Where a mover has got to.
struct Pose {
  Vec3 position{0};
  double turn = 0;  ///< Degrees about Y, from the way it was placed.

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// A place that a mover makes for: a point of its path, or a corner on the way to one.
struct Stop {
  Vec3 point{0};
  std::size_t index = 0;  ///< Of the point of the path that it is or leads to. The path's size stands for the start.
  double wait = 0;
  double slack = 0;  ///< If something stops the mover within this distance, it has arrived.
  bool corner = false;
};

/// One round of the mover's path, ending where the next round begins.
std::vector<Stop> stopsOf(const Mover& mover, const Vec3& start);

/// One mover on its way.
class MoverState {
 public:
  struct Obstruction {
    ActorId actor = ActorId::None;
    Vec3 point{0};
  };

  /// A stretch of steps in which a walker got no nearer to its next point.
  struct Standstill {
    std::size_t since = 0;
    std::size_t noticed = 0;  ///< The step by which it had lasted long enough to count.
    std::size_t until = std::numeric_limits<std::size_t>::max();
    Vec3 position{0};
    std::size_t point = 0;  ///< As a Stop's index.
    ActorId blocker = ActorId::None;
  };

  /// `box` is what it sweeps, where it starts. `filter` leaves out the mover and all that it carries. With no `stops`
  /// it goes straight between the points of its path.
  MoverState(Mover mover, const Transform& start, const Aabb& box, Filter filter, const World& world,
             std::vector<Stop> stops = {});

  /// Advances by one fixed step.
  void step(const World& world);

  /// Starts what the next step will read on its way from memory.
  void prefetch() const {
    nearby_.prefetch();
    prefetchStartOf<1>(filter_.ignored);
    prefetchStartOf<2>(stops_);
  }

  /// From now on it goes at this velocity, whatever its path and its keys say.
  void steer(const Vec3& velocity) {
    mover_.steering = {{0, velocity}};
    keysTaken_ = 1;
  }
  /// Moves it from outside, as far as blockers other than `by` allow.
  void push(const World& world, const Vec3& delta, ActorId by);
  /// Takes back that much of the last step.
  void stopShort(const Vec3& excess);

  const Pose& pose() const { return pose_; }
  /// What stopped it or turned it aside in the last step. The ground that it stands on did not.
  const std::vector<Obstruction>& obstructions() const { return obstructions_; }
  /// What a walker stands on; none if it is falling.
  ActorId floor() const { return floor_; }
  /// Whether a key of its steering has yet to take effect.
  bool awaitsSteering() const { return keysTaken_ < mover_.steering.size(); }
  /// Whether a later step may bring something new, even if it did not move in the last.
  bool pending() const;
  /// In order of time.
  const std::vector<Standstill>& standstills() const { return standstills_; }

 private:
  /// A mover sweeps a box this much smaller than its own and stops this far short, so that it rests flush against a
  /// surface without starting its next sweep inside it.
  static constexpr double kSkin = 0.002;

  struct Travel {
    Vec3 end{0};
    std::optional<Hit> hit;
    bool sunk = false;  ///< It began nearer than kSkin to what it hit.
  };

  struct Advance {
    Vec3 end{0};
    std::vector<Obstruction> met;
    ActorId floor = ActorId::None;
    bool sunk = false;
  };

  /// How far along its stops the mover is.
  struct Leg {
    std::size_t number = 0;  ///< Counted through every round.
    double wait = 0;         ///< The seconds that it has yet to stand before it sets out.
  };

  Vec3 stride();
  bool underWay() const;
  const Stop& target() const;
  void turnTowards(const Vec3& heading);
  void giveWay(const World& world, const Vec3& delta, const Vec3& shortfall);
  void watchProgress();

  // With `legs`, that much of the bottom of the box is left out.
  Travel travel(const World& world, const Vec3& from, const Vec3& delta, double legs = 0, bool wantsPoint = true) const;
  Advance slide(const World& world, const Vec3& from, const Vec3& delta, double legs = 0) const;
  std::optional<Advance> stepOver(const World& world, const Vec3& from, const Vec3& delta, double lift) const;
  std::optional<Advance> bestStep(const World& world, const Vec3& from, const Vec3& delta) const;
  void standUp(const World& world);
  void walk(const World& world, const Vec3& delta);
  bool canStandOn(const Hit& hit) const;

  Mover mover_;
  Filter filter_;
  NearbyBlockers nearby_;
  std::vector<Stop> stops_;
  Leg leg_;
  Leg legBefore_;
  std::size_t steps_ = 0;
  std::size_t keysTaken_ = 0;
  Vec3 boxOffset_;
  Vec3 extent_;
  double startYaw_;
  double leastUpright_;  ///< The least Y of the normal of ground that it can stand on.
  Pose pose_;
  std::vector<Obstruction> obstructions_;
  ActorId floor_ = ActorId::None;
  double fallSpeed_ = 0;
  double lowest_;  ///< As far as it can fall. With nothing under its start, as in an empty scene, it keeps its height.

  Vec3 aside_{0};         ///< What is left of a step to one side, round another mover.
  double asideSign_ = 1;  ///< To the right, until a wall is found there.
  std::size_t watchedLeg_ = 0;
  double nearest_ = kInfinity;  ///< The least that it has been from the stop of that leg.
  std::size_t lastProgress_ = 0;
  std::vector<Standstill> standstills_;
};

}  // namespace conifer
