// What depends on how the processor moves cache lines between its cores.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "base/numbers.hpp"

namespace yoke::detail {

// Measured on Zen 1, 3, 4 and 5, with two ranks.
//
// On AMD's processors a modified line moves whole to the core that reads it, and cores need not
// share a cache. Up to Zen 3, the board was up to 2.5 times as fast as reading the other's buffer,
// whose owner then has to fetch every line back. On Zen 4 that holds only while a buffer fits the
// second-level cache. Zen 5 overwrites lines without fetching them.
enum class Processor { other, early_zen, zen4, late_zen };
extern const Processor kProcessor;

inline bool is_amd() { return kProcessor != Processor::other; }

// Whether a call's output is so long that it is best written past the cache, which it would only
// flush. Intel's cores write more slowly that way.
inline bool outgrows_cache(std::size_t bytes) { return bytes >= 8 * kMiB && is_amd(); }

// Whether data that goes only one way is best sent through the board.
inline bool board_suits_one_way(std::size_t bytes, int ranks) {
  if (ranks != 2 || !is_amd()) return false;
  if (kProcessor == Processor::zen4) return bytes < kMiB;
  return kProcessor == Processor::late_zen ? bytes < 64 * kKiB : !outgrows_cache(bytes);
}

// The bytes up to which an all_reduce goes through the board.
inline std::size_t largest_staged_sum(int ranks) {
  if (ranks == 2 && kProcessor == Processor::zen4) return SIZE_MAX;
  return ranks == 2 && is_amd() ? 4 * kMiB : 512 * kKiB;
}

// Up to here, a block goes through the board on any processor.
inline constexpr std::size_t kShortBlock = 16 * kKiB;

// Whether a block of that length, which goes only one way, is read where it is.
inline bool is_large_one_way(std::size_t bytes, int ranks) {
  return bytes > kShortBlock && !board_suits_one_way(bytes, ranks);
}

// Whether blocks of that length, which all ranks both write and read, are read where they are.
inline bool is_large_block(std::size_t bytes, int ranks) {
  if (ranks != 2 || !is_amd()) return bytes > kShortBlock;
  return bytes > (kProcessor == Processor::late_zen ? 256 * kKiB : 2 * kMiB);
}

// On AMD's processors, glibc gives up its fastest copy at the size of the second-level cache.
inline constexpr std::size_t kLongestPlainCopy = 256 * kKiB;

void copy_long(std::byte* to, const std::byte* from, std::size_t bytes, std::size_t whole);

// Copies a part of an output that has `whole` bytes.
inline void copy_to_output(std::byte* to, const std::byte* from, std::size_t bytes,
                           std::size_t whole) {
  whole > kLongestPlainCopy ? copy_long(to, from, bytes, whole)
                            : void(std::memcpy(to, from, bytes));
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
class RingWriter {
 public:
  void copy(std::byte* to, const std::byte* from, std::size_t bytes);
  // Whether a message of that length is best read where it is, because the two share a cache. Now
  // and then it says no all the same, until the ring has been timed again.
  bool is_needless_for(std::size_t bytes);

 private:
  // Seconds a byte: the last two measurements, without and with bypassing.
  std::array<std::array<float, 2>, 2> costs_{};
  unsigned copies_ = 0;
  unsigned trusted_for_ = 0;  // Messages.
  bool bypass_ = false;
};

}  // namespace yoke::detail
