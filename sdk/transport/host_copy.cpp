#include "transport/host_copy.hpp"

#include <algorithm>
#include <chrono>

#include "transport/uncached_copy.hpp"

namespace yoke::detail {
namespace {

// Shorter copies are too quick to time.
constexpr std::size_t kShortestTimed = 4 * kKiB;
constexpr unsigned kCopiesBetweenTimings = 256;

void copy_bytes(std::byte* to, const std::byte* from, std::size_t bytes, bool bypass_cache) {
  if (bypass_cache) {
    copy_uncached(to, from, bytes);
    finish_uncached_copies();
  } else {
    std::memcpy(to, from, bytes);
  }
}

}  // namespace

void copy_long(std::byte* to, const std::byte* from, std::size_t bytes, std::size_t whole) {
  if (whole >= kShortestUncached) return copy_bytes(to, from, bytes, true);
  for (std::size_t at = 0; at < bytes; at += kLongestPlainCopy) {
    std::memcpy(to + at, from + at, std::min(kLongestPlainCopy, bytes - at));
  }
}

void RingWriter::copy(std::byte* to, const std::byte* from, std::size_t bytes) {
  if (bytes < kShortestTimed || !is_amd_) return copy_bytes(to, from, bytes, false);
  const unsigned number = copies_++ % kCopiesBetweenTimings;
  if (number >= 2) return copy_bytes(to, from, bytes, bypass_);

  // One copy of the usual kind is timed, and then one of the other.
  const bool bypass = bypass_ != (number == 1);
  const auto start = std::chrono::steady_clock::now();
  copy_bytes(to, from, bytes, bypass);
  const std::chrono::duration<float> time = std::chrono::steady_clock::now() - start;
  auto& costs = costs_[bypass ? 1 : 0];
  costs = {costs[1], time.count() / static_cast<float>(bytes)};
  if (number == 0) return;
  // The lesser of two leaves out a copy that was interrupted. Bypassing also slows the reader.
  bypass_ = 1.25F * std::ranges::min(costs_[1]) < std::ranges::min(costs_[0]);
}

}  // namespace yoke::detail
