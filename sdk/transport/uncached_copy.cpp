#include "transport/uncached_copy.hpp"

#include <algorithm>
#include <cstring>

#include "base/prefetch.hpp"

#if defined(__x86_64__)
#include <immintrin.h>
#endif

namespace yoke::detail {

#if defined(__x86_64__)
namespace {

// On Zen 3, stores half as wide take a seventh longer.
[[gnu::target("avx")]] void stream_lines(std::byte* to, const std::byte* from, std::size_t bytes) {
  for (std::size_t at = 0; at < bytes; at += kCacheLine) {
    prefetch<CacheLevel::second>(from + at + 2 * kPrefetchDistance, kCacheLine);
    for (std::size_t part = at; part < at + kCacheLine; part += sizeof(__m256i)) {
      _mm256_stream_si256(reinterpret_cast<__m256i*>(to + part),
                          _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from + part)));
    }
  }
}

}  // namespace
#endif

void copy_uncached(std::byte* to, const std::byte* from, std::size_t bytes) {
  std::size_t at = 0;
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx")) {
    at = std::min(bytes, -address_of(to) % kCacheLine);
    std::memcpy(to, from, at);
    const std::size_t in_lines = (bytes - at) / kCacheLine * kCacheLine;
    stream_lines(to + at, from + at, in_lines);
    at += in_lines;
  }
#endif
  std::memcpy(to + at, from + at, bytes - at);
}

void finish_uncached_copies() {
#if defined(__x86_64__)
  _mm_sfence();
#endif
}

}  // namespace yoke::detail
