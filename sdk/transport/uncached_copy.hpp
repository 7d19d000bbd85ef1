// Copies whose stores bypass the cache, where the processor has such stores.
#pragma once

#include "base/numbers.hpp"

namespace yoke::detail {

// An output this long would only flush the cache.
inline constexpr std::size_t kShortestUncached = 8 * kMiB;
// The hardware's prefetcher falls behind during such stores, so a loop asks for its source itself.
inline constexpr std::size_t kPrefetchDistance = 4 * kKiB;

void copy_uncached(std::byte* to, const std::byte* from, std::size_t bytes);
// Orders this thread's uncached copies before its later stores.
void finish_uncached_copies();

}  // namespace yoke::detail
