#include "runtime/fire/lighting_queue.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace conifer::runtime::fire {

LightingQueue::Ticket LightingQueue::open(CellId cell) {
  if (unused_.empty()) {
    due_.push_back(kInfinity);
    cells_.push_back(cell);
    return static_cast<Ticket>(cells_.size() - 1);
  }
  const Ticket ticket = unused_.back();
  unused_.pop_back();
  cells_[ticket] = cell;
  return ticket;
}

void LightingQueue::close(Ticket ticket) {
  due_[ticket] = kInfinity;
  cells_[ticket] = {};
  unused_.push_back(ticket);
}

/// As std::push_heap, but the entry is stored only once it has its place, so the processor never waits to read it back.
void LightingQueue::addLate(Ticket ticket) {
  const Entry entry{due_[ticket], cells_[ticket], ticket};
  std::size_t hole = late_.size();
  late_.emplace_back();
  for (; hole > 0 && late_[(hole - 1) / 2] > entry; hole = (hole - 1) / 2) late_[hole] = late_[(hole - 1) / 2];
  late_[hole] = entry;
}

LightingQueue::Entry LightingQueue::next() {
  do {
    while (!sorted_.empty() && stale(sorted_.back())) sorted_.pop_back();
    while (!late_.empty() && stale(late_.front())) {
      std::pop_heap(late_.begin(), late_.end(), std::greater<>());
      late_.pop_back();
    }
    if (!late_.empty() && (sorted_.empty() || sorted_.back() > late_.front())) return late_.front();
    if (!sorted_.empty()) return sorted_.back();
  } while (takeNextStretch());
  return {};
}

/// The stretch grows and shrinks to hold about one ticket in 32, so each lighting pays for looking at 32.
bool LightingQueue::takeNextStretch() {
  if (unused_.size() == cells_.size()) return false;
  const double from = sortedTo_;
  const double until = from + stretch_;
  taken_.resize(due_.size());
  std::size_t count = 0;
  for (Ticket ticket = 0; ticket < due_.size(); ++ticket) {
    taken_[count] = ticket;
    count += due_[ticket] <= until ? 1 : 0;
  }
  taken_.resize(count);

  const std::size_t wanted = due_.size() / 32 + 4;
  if (count == 0) {
    const double soonest = *std::min_element(due_.begin(), due_.end());
    if (soonest == kInfinity) return false;
    sortedTo_ = std::nextafter(soonest, -kInfinity);
  } else {
    sortedTo_ = until;
    sortStretch(from);
  }
  stretch_ = std::max(std::min(stretch_ * (count < wanted ? 1.25 : 0.8), 1e3), 1e-9 * (1 + std::abs(sortedTo_)));
  return true;
}

/// Times are spread evenly enough over a stretch that buckets leave little to compare.
void LightingQueue::sortStretch(double from) {
  constexpr std::uint32_t kFewInABucket = 32;
  const std::size_t buckets = 2 * taken_.size();
  const double perSecond = static_cast<double>(buckets - 1) / (sortedTo_ - from);
  const auto bucketOf = [&](Ticket ticket) {
    return static_cast<std::uint32_t>((sortedTo_ - due_[ticket]) * perSecond);
  };
  bucketEnds_.assign(buckets + 1, 0);
  std::uint32_t fullest = 0;
  for (const Ticket ticket : taken_) fullest = std::max(fullest, ++bucketEnds_[bucketOf(ticket) + 1]);
  std::partial_sum(bucketEnds_.begin(), bucketEnds_.end(), bucketEnds_.begin());
  sorted_.resize(taken_.size());
  for (const Ticket ticket : taken_) sorted_[bucketEnds_[bucketOf(ticket)]++] = {due_[ticket], cells_[ticket], ticket};

  // A straight front lights many cells at one time.
  for (std::size_t bucket = 0, first = 0; fullest > kFewInABucket && bucket < buckets; first = bucketEnds_[bucket++]) {
    if (bucketEnds_[bucket] - first > kFewInABucket)
      std::sort(sorted_.data() + first, sorted_.data() + bucketEnds_[bucket], std::greater<>());
  }
  for (std::size_t last = 1; last < sorted_.size(); ++last) {
    for (std::size_t at = last; at > 0 && sorted_[at] > sorted_[at - 1]; --at) std::swap(sorted_[at], sorted_[at - 1]);
  }
}

}  // namespace conifer::runtime::fire
