// Sizes and rounding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace yoke::detail {

inline constexpr std::size_t kKiB = 1024;
inline constexpr std::size_t kMiB = 1024 * kKiB;
inline constexpr std::size_t kCacheLine = 64;
// Processors fetch cache lines in pairs.
inline constexpr std::size_t kLinePair = 2 * kCacheLine;

constexpr std::size_t divide_up(std::size_t value, std::size_t divisor) {
  return (value + divisor - 1) / divisor;
}

// `multiple` must be a power of two.
constexpr std::size_t round_up(std::size_t value, std::size_t multiple) {
  return (value + multiple - 1) & ~(multiple - 1);
}

// Adds a word to a hash that is not cryptographic.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}
constexpr std::uint64_t mix_text(std::uint64_t hash, std::string_view text) {
  hash = mix(hash, text.size());
  for (const char letter : text) hash = mix(hash, static_cast<unsigned char>(letter));
  return hash;
}

inline void prefetch_to_write(const void* line) {
#if defined(__x86_64__)
  // __builtin_prefetch gives this instruction only with -mprfchw.
  asm("prefetchw (%0)" : : "r"(line));
#else
  __builtin_prefetch(line, 1);
#endif
}

inline std::uintptr_t address_of(const void* pointer) {
  return reinterpret_cast<std::uintptr_t>(pointer);
}

inline bool overlap(const void* first, const void* second, std::size_t bytes) {
  return address_of(first) - address_of(second) < bytes ||
         address_of(second) - address_of(first) < bytes;
}

}  // namespace yoke::detail
