// Copies whose stores bypass the cache, where the processor has such stores.
#pragma once

#include "base/numbers.hpp"

namespace yoke::detail {

// An output this long would only flush the cache.
inline constexpr std::size_t kShortestUncached = 8 * kMiB;

void copy_uncached(std::byte* to, const std::byte* from, std::size_t bytes);
// Orders this thread's uncached copies before its later stores.
void finish_uncached_copies();

}  // namespace yoke::detail
