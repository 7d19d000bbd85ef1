#include "transport/host_copy.hpp"

#include <algorithm>
#include <chrono>

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace yoke::detail {
namespace {

// Shorter copies are too quick to time.
constexpr std::size_t kShortestTimed = 4 * kKiB;
constexpr unsigned kCopiesBetweenTimings = 64;
// On Zen 3, reading 1 MiB in place takes 0.7 times as long as the ring within one cache, and 1.8
// times between two.
constexpr std::size_t kShortestReadInPlace = 512 * kKiB;
constexpr unsigned kMessagesBetweenTimings = 48;
// An output this long would only flush the cache.
constexpr std::size_t kShortestUncached = 8 * kMiB;

#if defined(__x86_64__)
// On Zen 3, stores half as wide take a seventh longer.
[[gnu::target("avx")]] void stream_lines(std::byte* to, const std::byte* from, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    for (std::size_t part = at; part < at + kCacheLine; part += sizeof(__m256i)) {
      _mm256_stream_si256(reinterpret_cast<__m256i*>(to + part),
                          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + part)));
    }
  }
  _mm_sfence();
}
#endif

void copy_bytes(std::byte* to, const std::byte* from, std::size_t bytes,
                [[maybe_unused]] bool bypass_cache) {
  std::size_t at = 0;
#if defined(__x86_64__)
  if (bypass_cache && __builtin_cpu_supports("avx")) {
    at = std::min(bytes, -address_of(to) % kCacheLine);
    std::memcpy(to, from, at);
    const std::size_t in_lines = (bytes - at) / kCacheLine * kCacheLine;
    stream_lines(to + at, from + at, in_lines);
    at += in_lines;
  }
#endif
  std::memcpy(to + at, from + at, bytes - at);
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
  messages_until_timing_ = bypass_ ? 0 : kMessagesBetweenTimings;
}

bool RingWriter::prefers_zero_copy(std::size_t bytes) {
  if (bytes < kShortestReadInPlace || messages_until_timing_ == 0) return false;
  --messages_until_timing_;
  return true;
}

}  // namespace yoke::detail
