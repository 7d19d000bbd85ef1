// Asks for memory that is about to be read.
#pragma once

#include "base/numbers.hpp"

namespace yoke::detail {

// The processor's own prefetcher takes over after this much of a payload.
inline constexpr std::size_t kMostPrefetched = kKiB;

enum class CacheLevel { first, second };

// The memory need not exist. GCC drops a call of a function that only prefetches, unless it has
// inlined it.
template <CacheLevel Into = CacheLevel::first>
[[gnu::always_inline]] inline void prefetch(const std::byte* start, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += kCacheLine)
    __builtin_prefetch(start + at, 0, Into == CacheLevel::first ? 3 : 2);
}

}  // namespace yoke::detail
