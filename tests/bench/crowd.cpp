#include <fmt/format.h>

#include "base/clock.h"
#include "bench/peer.h"
#include "bench/table.h"
#include "bench/world_peer.h"
#include "import/model_library.h"
#include "scene/shapes.h"
#include "simulate/motion.h"
#include "support/places.h"
#include "support/scenes.h"

namespace conifer::bench {
namespace {

/// On floor that is no steeper than a road, clear of the level and of each other, and facing any way.
std::vector<Walker> crowdOn(const PlacedMesh& level, std::size_t count) {
  constexpr double kHalfSide = 80;
  Random random(1);
  const Aabb bounds = level.bounds();
  std::vector<Walker> walkers;
  while (walkers.size() < count) {
    const Vec3 above =
        random.between({-kHalfSide, bounds.max.y + 2, -kHalfSide}, {kHalfSide, bounds.max.y + 2, kHalfSide});
    const std::optional<Contact> floor =
        level.firstContact({.start = above, .direction = -kUp, .length = 1e3, .extent = {0.45, 0.9, 0.45}});
    if (!floor || floor->normal.y < 0.9) continue;
    const Vec3 centre = above - kUp * (floor->distance - 0.01);
    if (std::ranges::none_of(walkers, [&](const Walker& other) { return distance(other.centre, centre) < 2; }))
      walkers.push_back({centre, unitOr(horizontal(random.direction()), kForward) * Mover().speed});
  }
  return walkers;
}

}  // namespace

/// A walker agrees if the two engines leave it within its own width of the same place.
void addCrowdRow(Table& table) {
  constexpr int kRounds = 5;
  constexpr std::size_t kSteps = 60;
  if (!table.wants("crowd") || !hasPeer("jolt_world")) return;
  const std::optional<Path> file = testing::sharedData("levels/truck_town/town_model.gltf");
  if (!file) {
    fmt::print("Skipping the crowd: {}.\n", testing::kNoSharedData);
    return;
  }
  Progress progress;
  const PlacedMesh level(ModelLibrary().asset(*file, "", progress)->visible, {});
  const std::vector<Walker> walkers = crowdOn(level, 2000);

  std::vector<Actor> actors{
      testing::actor("Town", Vec3(0), {MeshFile{.file = file->string(), .simple = MeshFile::Simple::None}})};
  for (const Walker& walker : walkers) {
    actors.push_back(testing::actor(fmt::format("Walker {}", actors.size()), walker.centre,
                                    {Capsule(), Mover{.path = {walker.centre + walker.velocity * 60.0}}}));
  }
  const std::shared_ptr<const Frame> start = testing::simulate(testing::sceneOf(actors));
  // Steps grow dearer as the walkers meet, so each round is the same first second, with a crowd of its own.
  std::array<Motion, kRounds> motions;
  std::array<std::unique_ptr<WorldPeer>, kRounds> peers;
  for (Motion& motion : motions) motion.update(start->layout, progress);
  for (std::unique_ptr<WorldPeer>& peer : peers) {
    peer = loadWorldPeer("jolt_world");
    peer->build({*level.bvh().mesh()}, {{.form = Prop::Form::Mesh}});
    peer->addWalkers(walkers);
  }

  std::size_t round = 0;
  const auto [conifer, jolt] = race([&] { motions[round].advanceTo(kSteps, progress); },
                                    [&] {
                                      for (std::size_t step = 0; step < kSteps; ++step)
                                        peers[round]->stepWalkers(kStepSeconds);
                                      ++round;
                                    },
                                    Clock::Processor, kRounds);
  double agreed = 0;
  for (std::size_t index = 0; index < walkers.size(); ++index) {
    const Vec3 ours =
        motions[0].motionOf(start->document().find(actors[index + 1].name)->id, kSteps).point(walkers[index].centre);
    agreed += distance(ours, peers[0]->centreOf(index)) <= 0.8 ? 1 : 0;
  }
  table.add({"crowd", "2,000", "ms", "Jolt CharacterVirtual", conifer * 1e3 / kSteps, jolt * 1e3 / kSteps,
             agreed / static_cast<double>(walkers.size())});
}

}  // namespace conifer::bench
