#pragma once

#include <cstdint>
#include <limits>

#include "runtime/fire/graph.h"
#include "runtime/fire/lighting_queue.h"
#include "runtime/fire/processor.h"

namespace conifer::runtime::fire {

/// A cell whose last hit point goes just as its neighbour burns out does light, however the two times round.
inline constexpr double kLastBreath = 1e-10;

/// Something that the solver did.
struct Change {
  /// A block is `Held` while something in it burns or heats. With `Met` and `Spent`, the indices name fires.
  enum class Kind : std::uint32_t { Heated, Lit, BurntOut, Doused, Regrown, Held, Folded, Met, Spent };

  double time = 0;
  CellId cell;
  CellId by;  ///< The neighbour that burned it hardest, or that threw the ember or set off the blast.
  Kind kind = Kind::Heated;

  static constexpr unsigned bitOf(Kind which) { return 1U << static_cast<unsigned>(which); }
};

struct Blast {
  double time = 0;
  std::uint32_t explosive = 0;
  Vec3 centre;
};

/// A first-in, first-out list.
template <class T>
class Fifo {
 public:
  explicit Fifo(Memory memory) : items_(memory) {}

  bool empty() const { return first_ == items_.size(); }
  const T* begin() const { return items_.data() + first_; }
  const T* end() const { return items_.data() + items_.size(); }
  void push(T item) { append(items_, item); }
  T pop() {
    const T item = items_[first_++];
    if (2 * first_ >= items_.size()) {
      items_.erase(items_.begin(), items_.begin() + static_cast<std::ptrdiff_t>(first_));
      first_ = 0;
    }
    return item;
  }

 private:
  Array<T> items_;
  std::size_t first_ = 0;
};

/// Finds exactly when each cell lights. The damage to a cell changes only when a neighbour lights or goes out, or at a
/// cue; between those it is a straight line, so the solver jumps from one to the next with no time step.
class Solver {
 public:
  static constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();
  /// Counts the sources, in the order in which they were scheduled.
  using Fire = std::uint32_t;

  struct MoverState {
    MoverState(const Box& start, double full, Memory memory) : box(start), hitPoints(full), touching(memory) {}

    Box box;
    double lit = kInfinity;
    double out = kInfinity;
    double hitPoints;  ///< Left at `since`, which is still to come while it is wet.
    double since = 0;
    double rate = 0;
    double due = kInfinity;
    Fire fire = 0;
    CellId by;
    Array<CellId> touching;
  };

  /// The plan and the land must outlive it. `logged` has a bit for each kind of change that the host wants.
  Solver(const Plan& plan, Land& land, unsigned logged, Memory memory);

  /// A cue whose time has passed happens now.
  void schedule(const Cue& cue);
  /// Drops those of that kind that are still to come.
  void cancel(Cue::Kind kind);

  /// Carries on to `time`, or to the moment when `mostLit` cells have lit in all. It returns false, to be called again,
  /// whenever the host should take the changes and look at the land's `failed`.
  bool run(double time, std::size_t mostLit = kNoLimit);

  const Vec3& wind() const { return wind_; }
  /// When the last thing happened.
  double now() const { return now_; }
  /// Whether nothing more can happen without a new cue.
  bool finished() const { return finished_; }
  /// The host empties this as it likes.
  Array<Change>& changes() { return changes_; }
  const Array<Blast>& blasts() const { return blasts_; }
  const Array<MoverState>& movers() const { return movers_; }
  const Graph& graph() const { return graph_; }
  Graph& graph() { return graph_; }

  std::size_t litCount() const { return litCount_; }
  std::size_t burningCount() const { return burning_; }
  std::size_t mostBurning() const { return mostBurning_; }
  /// When a cell went out, or will if no water comes; infinite if it has not lit.
  double outAt(CellId id) const;
  bool burns(CellId id) const { return graph_.litAt(id) < kInfinity && now_ < outAt(id); }
  double wetUntil(CellId id) const { return scarOf(id).wetUntil; }
  /// What an unlit cell has left at `time`, before which nothing more is to happen.
  double hitPointsLeft(CellId id, double time) const;

 private:
  using Ticket = LightingQueue::Ticket;

  struct Scheduled {
    Cue cue;
    std::uint64_t serial = 0;
    Fire fire = 0;
    CellId by;

    friend bool operator>(const Scheduled& a, const Scheduled& b) {
      return std::tie(a.cue.time, a.cue.kind, a.serial) > std::tie(b.cue.time, b.cue.kind, b.serial);
    }
  };

  /// The working state of a cell that is under attack.
  struct Heat {
    double hitPoints = 0;  ///< Left at `since`, which is still to come while the cell is wet.
    double since = 0;
    double rate = 0;
    double hardest = 0;
    CellId hardestFrom;
    Fire fire = 0;
    int attackers = 0;
    std::uint64_t turn = 0;  ///< Its place among those that wait for room, if it is one.
  };

  /// What is left on a cell by an attack that failed, or by water.
  struct Scar {
    double hitPoints = -1;  ///< Negative if it has them all.
    double wetUntil = 0;
    double doused = kInfinity;
  };

  struct BlockState {
    explicit BlockState(Memory memory) : slots(memory), scars(memory), movers(memory) {}

    /// An unlit cell's ticket, or a burning cell's fire. Kept only while something in the block burns or heats.
    Array<std::uint32_t> slots;
    int busy = 0;
    Array<Scar> scars;            ///< Empty until there is one.
    Array<std::uint32_t> movers;  ///< Those that touch its cells.
  };

  struct Blaze {
    double out = kInfinity;
    CellId cell;
  };

  /// Cells that burn equally long go out in the order in which they lit, so they need no sorting.
  struct Lane {
    double burnTime = 0;
    Fifo<Blaze> blazes;
  };

  struct Waiting {
    Ticket ticket = 0;
    std::uint64_t turn = 0;
  };

  /// The spread points of the fires that have met.
  struct Pool {
    Fire joined = 0;
    double points = kInfinity;
  };

  // solver.cpp: cells that wear each other down.
  void log(Change::Kind kind, CellId cell, CellId by = {}) {
    if ((logged_ & Change::bitOf(kind)) != 0) append(changes_, Change{now_, cell, by, kind});
  }
  BlockState& stateOf(std::uint32_t block);
  BlockState& hold(std::uint32_t block);
  void release(std::uint32_t block);
  /// Of an unlit cell; kNone if it is not under attack.
  Ticket ticketOf(CellId id) const {
    return id.block < states_.size() && states_[id.block].busy > 0 ? states_[id.block].slots[id.index] : kNone;
  }
  Scar scarOf(CellId id) const {
    return id.block < states_.size() && !states_[id.block].scars.empty() ? states_[id.block].scars[id.index] : Scar();
  }
  Scar& scar(CellId id);
  Ticket beginHeating(CellId id, Fire fire);
  void endHeating(Ticket ticket);
  /// Afterwards the cell is due at `since` plus its hit points over its rate, wet or dry.
  void wear(Heat& heat) const {
    heat.hitPoints = std::max(heat.hitPoints - heat.rate * std::max(now_ - heat.since, 0.0), 0.0);
    heat.since = std::max(heat.since, now_);
  }
  void reachZero(Ticket ticket);
  void light(CellId id, CellId by, Fire fire);
  void attackFrom(CellId id, Fire fire);
  void stepByPath(Ticket ticket, CellId from, double rate);
  void callOffAttacks(CellId id);
  void findNextOut();
  bool stillBurns(const Blaze& blaze) const;
  void burnOut();
  void renewAttacks();
  void expect(const LightingQueue::Entry& lighting) const;

  // solver_budgets.cpp: spread points, and room to burn.
  Fire poolOf(Fire fire);
  void meet(Fire a, Fire b);
  bool spend(CellId id, Fire fire);
  void wait(Ticket ticket);
  void admit();

  // solver_cues.cpp: sources, weather, water, embers and blasts.
  void enqueue(const Cue& cue, Fire fire = 0, CellId by = {});
  void takeCue();
  void kindle(CellId id, CellId by, Fire fire);
  void kindleAround(const Spot& centre, double radius, double reach, CellId by, Fire fire);
  Vec3 drift() const { return drift_ + wind_ * (now_ - driftAt_); }
  void throwEmber(CellId id, Fire fire);
  void landEmber(const Scheduled& ember);
  void lightFuses(std::uint32_t owner, CellId by, Fire fire);
  void explode(const Scheduled& blast);
  void pour(const Cue& water);
  void douse(CellId id);
  void rethinkPath(Ticket ticket);
  void regrow(const Cue& cue);

  // solver_movers.cpp: things that carry fire.
  void move(std::uint32_t mover, const Box& box);
  void heatMover(std::uint32_t mover);
  void heatMoversOn(CellId id);
  void heatMoversBy(const Box& box);
  void lightMover(std::uint32_t mover, CellId by, Fire fire);
  void putOutMover(std::uint32_t mover);
  void kindleMovers(const Spot& centre, double radius, CellId by, Fire fire);
  void wetMovers(const Cue& water);
  Spot spotOfMover(std::uint32_t mover) const;

  const Plan& plan_;
  Rules rules_;
  Memory memory_;
  unsigned logged_;
  Graph graph_;
  LightingQueue queue_;
  Array<Scheduled> cues_;  ///< A heap.
  Array<Heat> heats_;      ///< By ticket.
  Array<BlockState> states_;
  Array<Lane> lanes_;
  Array<Change> changes_;
  Array<Pool> pools_;
  Array<CellId> starved_;  ///< Cells that would have lit, but for spread points.
  Fifo<Waiting> waiting_;
  Array<std::uint8_t> fused_;  ///< By explosive.
  Array<Blast> blasts_;
  Array<MoverState> movers_;
  Array<std::uint32_t> burningMovers_;
  bool counting_ = false;  ///< Whether any source has spread points.
  bool finished_ = false;
  Vec3 wind_;
  Vec3 drift_;  ///< How far the air had moved by `driftAt_`.
  double driftAt_ = 0;
  double dryness_ = 1;
  double now_ = 0;
  double nextOut_ = kInfinity;
  std::size_t nextLane_ = 0;
  std::uint64_t serial_ = 0;
  std::size_t litCount_ = 0;
  std::size_t burning_ = 0;
  std::size_t mostBurning_ = 0;
};

}  // namespace conifer::runtime::fire
