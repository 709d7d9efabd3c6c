#include <malloc.h>

#include <chrono>
#include <numeric>

#include "analysis/fire/risk.h"
#include "bench/table.h"
#include "draw/scene/draw_list_builder.h"
#include "export/baked/baked_fire.h"
#include "fire/solver.h"
#include "runtime/fire/fire_api.h"
#include "simulate/simulation.h"
#include "support/places.h"
#include "support/scenes.h"

namespace conifer::bench {

namespace {

constexpr int kFieldSide = 1000;
constexpr Vec3 kBreeze{3, 0, 1};

/// A fire as a game runs it: 30 times a second, each burning cell damages its unlit neighbours. The field is level and
/// the wind steady, so the eight rates are worked out once.
class SteppedField {
 public:
  SteppedField(const Fuel& fuel, const FireSettings& settings)
      : burnSteps_(static_cast<int>(fuel.burnTime * kRate)),
        hitPoints_(std::size_t{kRow} * kRow, 0.0F),
        lit_(hitPoints_.size(), -1) {
    for (int z = 1; z <= kFieldSide; ++z)
      std::fill_n(&hitPoints_[z * kRow + 1], kFieldSide, static_cast<float>(fuel.hitPoints));
    for (int bit = 0, next = 0; bit < 9; ++bit) {
      const Vec3 offset(acrossOf(bit), 0, alongOf(bit));
      if (bit == 4) continue;
      const double rate =
          fuel.damage / length(offset) * std::max(0.0, 1 + settings.windBias * dot(kBreeze, normalize(offset)));
      blows_[next++] = {acrossOf(bit) + alongOf(bit) * kRow, static_cast<float>(rate / kRate)};
    }
  }

  void burnOut() {
    std::vector<int> order{indexOf(0, 0)};
    hitPoints_[order[0]] = 0;
    lit_[order[0]] = 0;
    std::size_t first = 0;
    for (int step = 1; first < order.size(); ++step) {
      for (std::size_t index = first, end = order.size(); index < end; ++index) {
        const int cell = order[index];
        for (const Blow& blow : blows_) {
          float& left = hitPoints_[cell + blow.offset];
          if (left <= 0) continue;
          left -= blow.damage;
          if (left > 0) continue;
          lit_[cell + blow.offset] = step;
          order.push_back(cell + blow.offset);
        }
      }
      while (first < order.size() && step - lit_[order[first]] >= burnSteps_) ++first;
    }
  }

  double litAt(int x, int z) const { return lit_[indexOf(x, z)] / kRate; }

 private:
  static constexpr int kRow = kFieldSide + 2;
  static constexpr double kRate = 30;

  struct Blow {
    int offset = 0;
    float damage = 0;
  };

  static int indexOf(int x, int z) { return (z + kRow / 2) * kRow + x + kRow / 2; }

  int burnSteps_;
  std::array<Blow, 8> blows_;
  std::vector<float> hitPoints_;
  std::vector<int> lit_;
};

Document fieldOf(double side, bool grounded) {
  std::vector<Actor> actors{testing::actor("Field", Vec3(0), {Field{.size = Vec2(side)}}),
                            testing::actor("Torch", {0.5, 0, 0.5}, {FireSource()})};
  if (grounded) actors.push_back(testing::ground(side));
  return testing::sceneOf(actors, {.wind = {kBreeze}});
}

/// Both sides make their cells and burn them all. Steps round each lighting up, so they run late, by up to 6%.
void addSolveRow(Table& table) {
  const FireScene scene = testing::simulate(fieldOf(kFieldSide, false))->fire.map->scene();
  std::optional<FireSolver> solver;
  std::optional<SteppedField> stepped;
  const auto [ours, theirs] =
      race([&] { solver.emplace(std::make_shared<const FuelMap>(scene, World())).solveTo(kInfinity, Progress()); },
           [&] { stepped.emplace(scene.fuels.at("grass"), scene.settings).burnOut(); });
  double agreed = 0;
  for (int z = -kFieldSide / 2; z < kFieldSide / 2; ++z) {
    for (int x = -kFieldSide / 2; x < kFieldSide / 2; ++x) {
      const double exact = solver.value().history().arrivalAt({x + 0.5, 0, z + 0.5});
      const double late = stepped.value().litAt(x, z) - exact;
      agreed += late > -1e-3 && late <= 0.06 * exact + 1.0 / 30 ? 1 : 0;
    }
  }
  table.add({"fire_solve", "million", "ms", "stepped at 30 Hz", ours * 1e3, theirs * 1e3, agreed / square(kFieldSide)});
}

constexpr int kSmallFireSeconds = 60;

/// The most that the heap grows by, looked at after each second of the fire.
double peakMegabytes(const Frame& frame) {
  const auto inUse = [] { return static_cast<double>(mallinfo2().uordblks + mallinfo2().hblkhd) / 1e6; };
  const double before = inUse();
  FireSolver solver(std::make_shared<const FuelMap>(fireSceneOf(frame.layout), frame.layout.level()));
  double peak = 0;
  for (int second = 0; second <= kSmallFireSeconds; ++second) {
    solver.solveTo(second, Progress());
    peak = std::max(peak, inUse() - before);
  }
  return peak;
}

void addVastFieldRows(Table& table) {
  const Document vast = fieldOf(4000, true);
  const Document small = fieldOf(400, true);
  std::shared_ptr<const Frame> onVast;
  std::shared_ptr<const Frame> onSmall;
  const auto burn = [](const Document& document, std::shared_ptr<const Frame>& frame) {
    for (int round = 0; round < 10; ++round) frame = testing::simulate(document, kSmallFireSeconds);
  };
  const auto [longer, shorter] = race([&] { burn(vast, onVast); }, [&] { burn(small, onSmall); });
  const auto burnt = [](const Frame& frame) { return frame.fire.history->countAt(kSmallFireSeconds).burnt; };
  const double agreement = burnt(*onVast) == burnt(*onSmall) && burnt(*onSmall) > 0 ? 1 : 0;
  if (table.wants("fire_world"))
    table.add({"fire_world", "4 km", "ms", "on a 400 m field", longer * 100, shorter * 100, agreement});
  if (table.wants("fire_memory"))
    table.add(
        {"fire_memory", "4 km", "MB", "on a 400 m field", peakMegabytes(*onVast), peakMegabytes(*onSmall), agreement});
}

/// From a change of wind to the new DrawList, with 100,000 cells lit on hills, beside drawing that fire from nothing.
void addWindRow(Table& table) {
  const testing::Scratch scratch;
  const Document still = testing::sceneOf(
      {testing::actor("Hills", Vec3(0),
                      {MeshFile{scratch.write("hills.obj", testing::objOf(testing::terrain(100, 4))).string()}}),
       testing::actor("Field", Vec3(0), {Field{.size = Vec2(317), .headroom = 50}, FireSource{.reach = 20}})},
      {.duration = 300});
  const auto models = std::make_shared<ModelLibrary>();
  Progress progress;
  double wind = 0;
  std::size_t lit = 0;
  const auto draw = [&](Simulation& simulation, DrawListBuilder& builder) {
    const Document windy = still.edit([&](Edit& edit) { edit.settings().wind.velocity.x = wind += 0.1; });
    lit = builder.draw(*simulation.frameAt(windy, 100, progress), {}, progress).fire.touched->ground.size();
  };
  Simulation kept(models);
  DrawListBuilder builder;
  const auto [edited, afresh] = race([&] { draw(kept, builder); },
                                     [&] {
                                       Simulation fresh(models);
                                       DrawListBuilder other;
                                       draw(fresh, other);
                                     });
  table.add({"fire_wind", "100,000", "ms", "the same from nothing", edited * 1e3, afresh * 1e3,
             std::min(static_cast<double>(lit) / 1e5, 1.0)});
}

/// A game's minute of fire, in which it also takes the cells that changed. Each step does the same work in every round,
/// so the least that it took is its time without the machine's noise. The second row counts that work, which is uneven.
void addTickRow(Table& table) {
  constexpr int kRate = 60;
  constexpr int kRounds = 15;
  const auto frame = testing::simulate(fieldOf(4000, false), kSmallFireSeconds);
  runtime::LevelFileWriter file;
  bakeFire(*frame, file);
  const runtime::ByteWriter baked = file.finish();
  std::vector<double> steps(std::size_t{kRate} * kSmallFireSeconds, kInfinity);
  std::vector<double> changed(steps.size());
  std::vector<ConiferFireCell> changes(4096);
  bool agrees = true;
  for (int round = 0; round < kRounds; ++round) {
    ConiferLevel* level = conifer_open(baked.bytes().data(), baked.bytes().size(), nullptr);
    for (std::size_t step = 0; step < steps.size(); ++step) {
      double& least = steps[step];
      const auto start = std::chrono::steady_clock::now();
      conifer_advance(level, 1.0 / kRate);
      changed[step] = static_cast<double>(conifer_fire_changes(level, changes.data(), changes.size()));
      least =
          std::min(least, std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
    }
    agrees = agrees && conifer_burning_count(level) == frame->fire.history->countAt(kSmallFireSeconds).burning;
    conifer_close(level);
  }
  const auto mean = [](const std::vector<double>& all) {
    return std::accumulate(all.begin(), all.end(), 0.0) / static_cast<double>(all.size());
  };
  table.add({"fire_tick", "4 km", "us", "its mean step", std::ranges::max(steps), mean(steps), agrees ? 1 : 0});
  table.add({"fire_tick_work", "4 km", "cells", "its mean step", std::ranges::max(changed), mean(changed)});
}

/// 125 places in 8 winds, for 15 s each, on hills. A tenth of the same fires are solved from the scene.
void addRiskRow(Table& table) {
  constexpr std::size_t kEach = 10;
  const testing::Scratch scratch;
  const Document scene = testing::sceneOf(
      {testing::actor("Hills", Vec3(0),
                      {MeshFile{scratch.write("hills.obj", testing::objOf(testing::terrain(100, 4))).string()}}),
       testing::actor("Field", Vec3(0), {Field{.size = Vec2(390), .headroom = 50}}),
       testing::actor("Zone", {5, 0, 5}, {IgnitionZone{{250, 50}}}), testing::actor("Village", Vec3(0), {Sensor{25}})},
      {.duration = 15, .wind = {kBreeze}, .risk = {10}});
  const auto start = testing::simulate(scene);
  const auto freshMap = [&](const FireScene& fire) {
    return std::make_shared<const FuelMap>(fire, start->layout.level());
  };
  const auto burntBy = [&](const TrialFire& trial) {
    FireScene fire = fireSceneOf(start->layout);
    fire.wind = {trial.wind};
    fire.ignitions = {{trial.place}};
    FireSolver solver(freshMap(fire));
    solver.solveTo(scene.settings().duration, Progress());
    return solver.litCount();
  };
  RiskRequest request = RiskRequest::of(*start);
  const std::vector<Vec3> winds = request.winds();
  RiskResult result;
  Progress progress;
  const auto [ours, theirs] = race(
      [&] {
        request.map = freshMap(fireSceneOf(start->layout));
        result = assessRisk(start->layout, request, progress);
      },
      [&] {
        for (std::size_t run = 0; run < result.runs; run += kEach)
          burntBy({result.points[run / winds.size()].place, winds[run / kEach % winds.size()]});
      });
  table.add({"fire_risk", "1,000", "ms", "each solved from the scene", ours * 1e3, theirs * (1e3 * kEach),
             result.runs == 1000 && burntBy(result.mostBurnt.fire) == result.mostBurnt.cells ? 1 : 0});
}

}  // namespace

void addFireRows(Table& table) {
  if (table.wants("fire_wind")) addWindRow(table);
  if (table.wants("fire_solve")) addSolveRow(table);
  if (table.wants("fire_tick")) addTickRow(table);
  if (table.wants("fire_risk")) addRiskRow(table);
  if (table.wants("fire_world") || table.wants("fire_memory")) addVastFieldRows(table);
}

}  // namespace conifer::bench
