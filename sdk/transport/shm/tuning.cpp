#include "transport/shm/tuning.hpp"

#include <algorithm>
#include <chrono>
#include <cstring>

#if defined(__x86_64__)
#include <cpuid.h>
#include <immintrin.h>
#endif

namespace yoke::detail {
namespace {

// Shorter copies are too quick to time.
constexpr std::size_t kShortestTimed = 4 * kKiB;
constexpr unsigned kCopiesInARound = 64;
// On Zen 3, reading 1 MiB in place takes 0.7 times as long as the ring within one cache, and 1.8
// times between two.
constexpr std::size_t kShortestReadInPlace = 512 * kKiB;
constexpr unsigned kMessagesBetweenTimings = 48;

Processor find_processor() {
#if defined(__x86_64__)
  constexpr unsigned kZen5 = 0x1a;
  unsigned signature = 0;
  unsigned unused = 0;
  __builtin_cpu_init();
  if (__builtin_cpu_is("amd") && __builtin_cpu_supports("avx") &&
      __get_cpuid(1, &signature, &unused, &unused, &unused) != 0) {
    const unsigned family = (signature >> 8 & 0xf) + (signature >> 20 & 0xff);
    if (family >= kZen5) return Processor::late_zen;
    // Zen 4 has the family number of Zen 3.
    return __builtin_cpu_supports("avx512f") ? Processor::zen4 : Processor::early_zen;
  }
#endif
  return Processor::other;
}

#if defined(__x86_64__)
// On Zen 3, stores half as wide take a seventh longer.
[[gnu::target("avx")]] void stream_lines(std::byte* to, const std::byte* from, std::size_t lines) {
  for (std::size_t at = 0; at < lines * kCacheLine; at += kCacheLine) {
    for (std::size_t part = at; part < at + kCacheLine; part += sizeof(__m256i)) {
      _mm256_stream_si256(reinterpret_cast<__m256i*>(to + part),
                          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + part)));
    }
  }
  _mm_sfence();
}
#endif

// Only for AMD's processors.
void copy_past_cache(std::byte* to, const std::byte* from, std::size_t bytes) {
  std::size_t at = 0;
#if defined(__x86_64__)
  at = std::min(bytes, -address_of(to) % kCacheLine);
  std::memcpy(to, from, at);
  const std::size_t lines = (bytes - at) / kCacheLine;
  stream_lines(to + at, from + at, lines);
  at += lines * kCacheLine;
#endif
  std::memcpy(to + at, from + at, bytes - at);
}

}  // namespace

const Processor kProcessor = find_processor();

void copy_long(std::byte* to, const std::byte* from, std::size_t bytes, std::size_t whole) {
  if (outgrows_cache(whole)) return copy_past_cache(to, from, bytes);
  const std::size_t piece = is_amd() ? kLongestPlainCopy : bytes;
  for (std::size_t at = 0; at < bytes; at += piece) {
    std::memcpy(to + at, from + at, std::min(piece, bytes - at));
  }
}

void RingWriter::copy(std::byte* to, const std::byte* from, std::size_t bytes) {
  const auto copy_with = [&](bool bypass) {
    bypass ? copy_past_cache(to, from, bytes) : void(std::memcpy(to, from, bytes));
  };
  if (bytes < kShortestTimed || !is_amd()) return copy_with(false);
  const unsigned turn = copies_++ % kCopiesInARound;
  if (turn >= 2) return copy_with(bypass_);

  // The last copy of the usual kind, and one of the other.
  const bool bypass = bypass_ != (turn == 1);
  const auto start = std::chrono::steady_clock::now();
  copy_with(bypass);
  const std::chrono::duration<float> time = std::chrono::steady_clock::now() - start;
  auto& costs = costs_[bypass ? 1 : 0];
  costs = {costs[1], time.count() / static_cast<float>(bytes)};
  // The lesser of two leaves out a copy that was interrupted. Bypassing also slows the reader.
  if (turn == 0) return;
  bypass_ = 1.25F * std::ranges::min(costs_[1]) < std::ranges::min(costs_[0]);
  trusted_for_ = bypass_ ? 0 : kMessagesBetweenTimings;
}

bool RingWriter::is_needless_for(std::size_t bytes) {
  if (bytes < kShortestReadInPlace || trusted_for_ == 0) return false;
  --trusted_for_;
  return true;
}

}  // namespace yoke::detail
