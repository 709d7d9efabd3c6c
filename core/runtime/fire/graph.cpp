#include "runtime/fire/graph.h"

#include "runtime/fire/processor.h"
#include "runtime/support/random.h"

namespace conifer::runtime::fire {
namespace {

std::uint32_t indexInTile(int x, int z) {
  return static_cast<std::uint32_t>((x & (kTileSide - 1)) | (z & (kTileSide - 1)) << kTileShift);
}

/// Whether all its neighbours are in its own tile.
bool awayFromRim(std::uint32_t index) {
  return index % kTileSide - 1 < kTileSide - 2 && index / kTileSide - 1 < kTileSide - 2;
}

/// From a cell's index to that of each neighbour in its own tile.
constexpr std::array<int, 9> kNeighbourStrides{-kTileSide - 1, -kTileSide, -kTileSide + 1, -1, 0, 1,
                                               kTileSide - 1,  kTileSide,  kTileSide + 1};

}  // namespace

Graph::Graph(const Plan& plan, Land& land, Memory memory)
    : plan_(plan),
      land_(land),
      memory_(memory),
      pattern_(plan.rules.diagonals ? 0b111'101'111 : 0b010'101'010),
      blocks_(memory),
      numbers_(memory),
      found_(memory),
      targets_(memory),
      objectsFound_(memory) {}

std::uint32_t Graph::find(const BlockKey& key) const {
  const auto found = numbers_.find(key);
  return found == numbers_.end() ? kNone : found->second;
}

std::uint32_t Graph::open(const BlockKey& key) {
  const auto [entry, fresh] = numbers_.try_emplace(key, static_cast<std::uint32_t>(blocks_.size()));
  if (!fresh) return entry->second;
  Block& block = blocks_.emplace_back(key, memory_);
  block.beside.fill(kNone);
  block.beside[4] = entry->second;
  Box reach;
  if (key.isGround()) {
    reach = openGround(block);
  } else {
    const CubeCells cells = land_.cubes(key.object, key.place);
    block.cubes = cells.cubes;
    block.size = static_cast<std::uint32_t>(cells.count);
    reach = plan_.objects[key.object].boundsOf(key.place);
  }
  if (block.size > 0) plan_.objectTree.overlapping(reach.grown(kTouchingGap), block.objects);
  block.objects.erase(std::remove(block.objects.begin(), block.objects.end(), key.object), block.objects.end());
  return entry->second;
}

/// Returns the space in which its cells may touch cubes.
Box Graph::openGround(Block& block) {
  block.ground = land_.ground(block.key.place.x, block.key.place.z);
  if (!block.ground.fuels) return {};
  block.size = kTileArea;
  double low = kInfinity;
  double high = -kInfinity;
  for (int row = 0; row < kTileSide; ++row) {
    unsigned fuelled = 0;
    for (int x = 0; x < kTileSide; ++x) fuelled |= (block.ground.fuels[row * kTileSide + x] != kNone ? 1U : 0U) << x;
    block.unlit[row] = static_cast<std::uint16_t>(fuelled);
  }
  if (plan_.objects.empty()) return {};
  for (int index = 0; index < kTileArea; ++index) {
    if (block.ground.fuels[index] == kNone) continue;
    low = std::min(low, block.ground.heights[index]);
    high = std::max(high, block.ground.heights[index]);
  }
  const double size = plan_.rules.cellSize;
  const Vec3 corner = block.key.place.point() * (kTileSide * size);
  return Box{{corner.x, low, corner.z}, {corner.x + kTileSide * size, high, corner.z + kTileSide * size}}.grown(size);
}

CellId Graph::groundCell(int x, int z) {
  return {open({kNone, {x >> kTileShift, 0, z >> kTileShift}}), indexInTile(x, z)};
}

CellId Graph::beside(CellId id, int bit) {
  const int x = static_cast<int>(id.index % kTileSide) + bit % 3 - 1;
  const int z = static_cast<int>(id.index / kTileSide) + bit / 3 - 1;
  const int side = 4 + (x >> kTileShift) + 3 * (z >> kTileShift);
  if (blocks_[id.block].beside[side] == kNone) {
    const Coord tile = blocks_[id.block].key.place;
    const std::uint32_t opened = open({kNone, {tile.x + (x >> kTileShift), 0, tile.z + (z >> kTileShift)}});
    blocks_[id.block].beside[side] = opened;
  }
  return {blocks_[id.block].beside[side], indexInTile(x, z)};
}

double Graph::variedHitPointsOf(CellId id) const {
  const Coord place = gridPlaceOf(id);
  const double share = Random::at(plan_.rules.seed, place.x, place.y, place.z).between(-1, 1);
  return fuelOf(id).hitPoints * (1 + plan_.rules.randomness * share);
}

std::uint32_t Graph::ownerOf(CellId id) const {
  return isGround(id) ? kNone : plan_.objects[blocks_[id.block].key.object].owner;
}

double Graph::sideOf(CellId id) const {
  return isGround(id) ? plan_.rules.cellSize : plan_.objects[blocks_[id.block].key.object].cubeSize;
}

Coord Graph::gridPlaceOf(CellId id) const {
  if (!isGround(id)) return Coord::below(centreOf(id) / sideOf(id));
  const Coord& tile = blocks_[id.block].key.place;
  return {tile.x * kTileSide + static_cast<int>(id.index % kTileSide), 0,
          tile.z * kTileSide + static_cast<int>(id.index / kTileSide)};
}

Vec3 Graph::centreOf(CellId id) const {
  const Block& block = blocks_[id.block];
  if (block.isGround()) {
    const Coord place = gridPlaceOf(id);
    const double size = plan_.rules.cellSize;
    return {(place.x + 0.5) * size, block.ground.heights[id.index], (place.z + 0.5) * size};
  }
  const Object& object = plan_.objects[block.key.object];
  const Cube& cube = block.cubes[id.index];
  const Vec3 place = block.key.place.point() * object.span + Vec3{cube.x() + 0.5, cube.y() + 0.5, cube.z() + 0.5};
  return object.origin + place * object.cubeSize;
}

Vec3 Graph::flameOf(CellId id) const {
  if (isGround(id)) return centreOf(id);
  const auto& flame = blocks_[id.block].cubes[id.index].flame;
  return centreOf(id) + Vec3{flame[0], flame[1], flame[2]};
}

Box Graph::boxOf(CellId id) const {
  const double half = sideOf(id) / 2;
  const Box cube = Box::around(centreOf(id), half);
  if (isGround(id)) return {cube.min, cube.max + Vec3{0, half, 0}};
  return cube.within(plan_.objects[blocks_[id.block].key.object].bounds);
}

Spot Graph::spotOf(CellId id) const {
  if (isGround(id)) {
    const Vec3 centre = centreOf(id);
    return {centre + Vec3{0, std::max(plan_.rules.maxStep, 0.05) / 5, 0}, centre.y, kNone};
  }
  // The flame's own spot may lie in a wall that the object leans on, and the middle of the cube beyond that wall.
  const Box box = boxOf(id);
  return {(flameOf(id) + box.centre()) * 0.5, box.min.y, ownerOf(id)};
}

void Graph::setLit(CellId id, double time) {
  Block& block = blocks_[id.block];
  if (block.lit.empty()) block.lit.assign(block.size, kInfinity);
  block.lit[id.index] = time;
  if (!block.isGround()) return;
  std::uint16_t& row = block.unlit[id.index / kTileSide];
  const unsigned bit = 1U << id.index % kTileSide;
  row = static_cast<std::uint16_t>(time < kInfinity ? row & ~bit : row | bit);
}

const Array<CellId>& Graph::neighbours(CellId id) {
  found_.clear();
  for (unsigned left = isGround(id) ? pattern_ : 0; left != 0; left &= left - 1) {
    if (const CellId other = beside(id, lowestBit(left)); hasFuel(other)) found_.push_back(other);
  }
  addOtherNeighbours(id, false);
  return found_;
}

inline double Graph::rateOver(const Vec3& offset, double damage, const Vec3& wind, double leastDistance) const {
  const Rules& rules = plan_.rules;
  const double perMetre = 1 / std::max(length(offset), 1e-12);
  const double bias = 1 + (rules.windBias * dot(wind, offset) + rules.slopeBias * offset.y) * perMetre;
  const double falloff = leastDistance > 0 ? std::min(perMetre, 1 / leastDistance) : perMetre;
  return damage * (rules.cellSize * falloff) * std::max(bias, 0.0);
}

bool Graph::passable(CellId from, CellId to) const {
  if (!isGround(from) || !isGround(to)) return true;
  const GroundCells& own = blocks_[from.block].ground;
  if (blocks_[to.block].ground.heights[to.index] - own.heights[from.index] > plan_.rules.maxStep) return false;
  const Coord here = gridPlaceOf(from);
  const Coord there = gridPlaceOf(to);
  return own.walls == nullptr || (own.walls[from.index] >> (4 + there.x - here.x + 3 * (there.z - here.z)) & 1) == 0;
}

double Graph::rate(CellId from, CellId to, const Vec3& wind, double dryness) const {
  if (!passable(from, to)) return 0;
  // Cells of different grids can all but coincide; count them as one cell apart.
  const bool sameGrid = blocks_[from.block].key.object == blocks_[to.block].key.object;
  return rateOver(centreOf(to) - centreOf(from), fuelOf(from).damage * dryness, wind,
                  sameGrid ? 0 : std::min(sideOf(from), sideOf(to)));
}

void Graph::expect(CellId id) const {
  const Block& block = blocks_[id.block];
  if (!block.isGround()) return;
  prefetch(block.ground.fuels + id.index);
  if (!block.lit.empty()) prefetch(block.lit.data() + id.index);
  for (const std::uint32_t row : {id.index - kTileSide, id.index, id.index + kTileSide})
    prefetch(block.ground.heights + row % kTileArea);
}

inline unsigned Graph::unlitAround(CellId id) {
  const std::uint32_t x = id.index % kTileSide;
  const std::uint32_t z = id.index / kTileSide;
  if (awayFromRim(id.index)) {
    const auto row = [&](std::uint32_t which) { return blocks_[id.block].unlit[which] >> (x - 1) & 7U; };
    return (row(z - 1) | row(z) << 3 | row(z + 1) << 6) & pattern_;
  }
  // Of the three columns of tiles, the one beside this that the cell may touch.
  const int column = static_cast<int>(x == kTileSide - 1) - static_cast<int>(x == 0);
  const auto row = [&](int which) {
    const std::uint32_t* tiles = &blocks_[id.block].beside[4 + 3 * (which >> kTileShift)];
    if (tiles[0] == kNone || tiles[column] == kNone) return kNone;
    const unsigned own = blocks_[tiles[0]].unlit[which & (kTileSide - 1)];
    const unsigned other = blocks_[tiles[column]].unlit[which & (kTileSide - 1)];
    return (other >> (kTileSide - 1) | own << 1 | other << (kTileSide + 1)) >> x & 7U;
  };
  const int middle = static_cast<int>(z);
  if (const unsigned known = row(middle - 1) | row(middle) << 3 | row(middle + 1) << 6; known < 1U << 9)
    return known & pattern_;

  unsigned unlit = 0;
  for (unsigned left = pattern_; left != 0; left &= left - 1) {
    const int bit = lowestBit(left);
    const CellId other = beside(id, bit);
    unlit |= (blocks_[other.block].unlit[other.index / kTileSide] >> other.index % kTileSide & 1U) << bit;
  }
  return unlit;
}

/// What `neighbours` and `rate` would give, for the case that a large fire spends its time on.
inline void Graph::addGroundTargets(CellId id, const Vec3& wind, double dryness) {
  unsigned left = unlitAround(id);
  if (left == 0) return;
  const GroundCells& own = blocks_[id.block].ground;
  if (own.walls) left &= ~unsigned{own.walls[id.index]};
  const double height = own.heights[id.index];
  const double damage = plan_.fuels[own.fuels[id.index]].damage * dryness;
  if (lastDamage_ != damage || lastWind_ != wind) {
    lastDamage_ = damage;
    lastWind_ = wind;
    lastRates_ = {};
  }
  const bool inner = awayFromRim(id.index);
  for (; left != 0; left &= left - 1) {
    const int bit = lowestBit(left);
    const CellId other = inner ? CellId{id.block, id.index + kNeighbourStrides[bit]} : beside(id, bit);
    const double rise = blocks_[other.block].ground.heights[other.index] - height;
    LastRate& last = lastRates_[bit];
    if (last.rise != rise) {
      const Vec3 step = Coord{bit % 3 - 1, 0, bit / 3 - 1}.point() * plan_.rules.cellSize;
      last = {rise, rise <= plan_.rules.maxStep ? rateOver({step.x, rise, step.z}, damage, wind, 0) : 0};
    }
    if (last.rate <= 0) continue;
    Target& target = targets_.emplace_back();
    target.cell = other;
    target.rate = last.rate;
  }
}

const Array<Graph::Target>& Graph::targets(CellId id, const Vec3& wind, double dryness) {
  targets_.clear();
  if (isGround(id)) {
    addGroundTargets(id, wind, dryness);
    if (blocks_[id.block].objects.empty()) return targets_;
  }
  found_.clear();
  addOtherNeighbours(id, true);
  for (const CellId other : found_) {
    if (const double dealt = rate(id, other, wind, dryness); dealt > 0) targets_.push_back({other, dealt});
  }
  return targets_;
}

}  // namespace conifer::runtime::fire
