#pragma once

#include "runtime/support/memory.h"

namespace conifer::runtime::fire {

/// As `push_back`, but the item is stored once. That takes a reference, so it has the item stored piece by piece and
/// then read back whole, which makes the processor wait.
template <class T>
inline void append(Array<T>& list, T item) {
  list.emplace_back() = item;
}

/// Has the processor fetch memory that will soon be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches to have no effect, and drops the calls to it. This is an effect.
  __asm__ volatile("");
#endif
}

/// `bits` must not be zero.
inline int lowestBit(unsigned bits) {
#if defined(__GNUC__)
  return __builtin_ctz(bits);
#else
  int bit = 0;
  while ((bits >> bit & 1) == 0) ++bit;
  return bit;
#endif
}

}  // namespace conifer::runtime::fire
