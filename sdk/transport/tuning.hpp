// What depends on how the processor moves cache lines between its cores.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "base/numbers.hpp"

namespace yoke::detail {

// On AMD's processors a modified line moves whole to the core that reads it, and cores need not
// share a cache. Between two ranks, the board was measured there at up to 2.5 times the speed of
// reading the other's buffer, whose owner then has to fetch every line back.
inline bool board_beats_direct_reads(int ranks) {
#if defined(__x86_64__)
  return ranks == 2 && __builtin_cpu_is("amd");
#else
  return ranks < 0;
#endif
}

// For a call in which all ranks both write and read: the bytes of the whole message up to which it
// goes through the board.
inline std::size_t largest_staged(int ranks, std::size_t otherwise) {
  return board_beats_direct_reads(ranks) ? 4 * kMiB : otherwise;
}

// Whether blocks of that length, which all ranks both write and read, are read where they are.
inline bool is_large_block(std::size_t bytes, int ranks) {
  return 2 * bytes > largest_staged(ranks, 32 * kKiB);
}

// After reading this much of another rank's buffer, a rank shows that it is alive.
inline constexpr std::size_t kDirectPiece = 16 * kMiB;
// The most of one block that goes through the board at once.
inline constexpr std::size_t kWidestPiece = 64 * kKiB;

// The piece in which a message goes one way, so that its reader starts while its writer is at work.
inline std::size_t piece_to_overlap(std::size_t bytes) {
  return std::clamp(round_up(bytes / 4, kCacheLine), 16 * kKiB, kWidestPiece);
}

// Fills a ring that another rank only ever reads. If the two share no cache, stores that bypass it
// are over twice as fast as taking each line back; if they share one, they are slower. A scheduler
// or hypervisor can change that at any time, so this times both now and then.
class RingFiller {
 public:
  void copy(std::byte* to, const std::byte* from, std::size_t bytes);

 private:
  // Seconds a byte: the last two measurements, without and with bypassing.
  std::array<std::array<float, 2>, 2> costs_{};
  unsigned copies_ = 0;
  bool bypass_ = false;
};

}  // namespace yoke::detail
