#pragma once

#include <cstddef>

/// Has all that a function calls compiled into it, where the compiler can.
#if defined(__GNUC__)
#define CONIFER_FLATTEN [[gnu::flatten]]
#else
#define CONIFER_FLATTEN
#endif

namespace conifer {

inline constexpr std::size_t kCacheLine = 64;

/// Has the processor begin to fetch memory that will soon be read. Where the compiler has no way to ask, nothing
/// happens.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
  __builtin_prefetch(address);
  // GCC takes a function that only prefetches to have no effect, and drops the calls to it. This is an effect.
  asm volatile("");
#endif
}

/// The same for several cache lines in a row.
template <std::size_t Lines>
inline void prefetchLines(const void* address) {
  prefetch(address);
  if constexpr (Lines > 1) prefetchLines<Lines - 1>(static_cast<const char*>(address) + kCacheLine);
}

/// The same for the first items of a list, as far as `Lines` reach.
template <std::size_t Lines, class List>
inline void prefetchStartOf(const List& list) {
  if (!list.empty()) prefetchLines<Lines>(list.data());
}

}  // namespace conifer
