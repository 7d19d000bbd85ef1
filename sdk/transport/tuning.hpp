// The sizes at which collectives and messages change their algorithms.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>

#include "base/numbers.hpp"

namespace yoke::detail {

enum class Algorithm : std::uint8_t {
  automatic,
  // On one host.
  one_shot,   // Each rank reads what it needs from the others' slots in shared memory.
  two_shot,   // A reduce-scatter and then an all-gather through those slots.
  zero_copy,  // Each rank reads the others' own buffers.
  // Across hosts.
  recursive_doubling,  // The data travels with the ranks' signatures.
  pipeline,            // Slices flow through one aggregator on each host.
  two_ranks,           // Two ranks swap all their data.
  pairwise,            // In an all_to_all, each rank sends straight to every other in turn.
};

// The values of YOKE_BACKEND.
enum class BackendSetting : std::uint8_t { automatic, host, device, vendor };
BackendSetting backend_setting();

struct Tuning {
  // On AMD's processors a modified line moves whole to the core that reads it, and glibc's long
  // copies are slow. A few paths make use of that. No threshold depends on it.
  bool is_amd = false;
  Algorithm forced = Algorithm::automatic;

  // The processor's tuning, as YOKE_TUNING and YOKE_ALGORITHM override it.
  static Tuning from_environment();
};

// Longer blocks use zero-copy, until ZeroCopyTuner has timed both ways on this machine.
inline constexpr std::size_t kLargestStagedSum = 512 * kKiB;
inline constexpr std::size_t kLargestStagedBlockOfTwo = 256 * kKiB;
// A shorter block is over before zero-copy's extra rounds are, so it isn't timed. Among more than
// two ranks, any longer one starts with zero-copy.
inline constexpr std::size_t kLongestAlwaysStaged = 16 * kKiB;

// A collective is a ShortCall if its block times the number of other ranks is at most this.
inline constexpr std::size_t kLargestShortCall = 8 * kKiB;
// One-shot beats two-shot while the other ranks' data together is no longer than this.
inline constexpr std::size_t kLargestOneShotOfTwo = 16 * kKiB;
inline constexpr std::size_t kLargestOneShotOfMany = 48 * kKiB;
// The same holds for the device backend's kernel, with more than two ranks.
inline constexpr std::size_t kLargestOneShotOnDevices = 768 * kKiB;
// With more ranks, a root that reads all inputs itself is slower than sharing the work.
inline constexpr int kMostRanksForOneReader = 4;
// Up to here, the root's host does all the work of a reduction that only the root wants.
inline constexpr int kMostHostsForOneOwner = 3;
// Recursive doubling carries this much data, and in any case a little from each rank.
inline constexpr std::size_t kLargestDoubling = 16 * kKiB;
inline constexpr std::size_t kTinyInput = 64;
// From this length of a block on, the devices of a host reduce among themselves first.
inline constexpr std::size_t kShortestHierarchical = 4 * kKiB;
// A send of up to this size has its data in its first message.
inline constexpr std::size_t kLargestLocalEager = 16 * kKiB;
inline constexpr std::size_t kLargestRemoteEager = 64 * kKiB;

// After reading this much of another rank's buffer, a rank shows that it is alive.
inline constexpr std::size_t kZeroCopyPiece = 16 * kMiB;
// The most of one block that is staged in shared memory at once.
inline constexpr std::size_t kStagedPiece = 64 * kKiB;
// Between hosts, long data goes nearly twice as fast in these, which fit two of TCP's bursts.
inline constexpr std::size_t kRemotePiece = 124 * kKiB;

// The piece in which a message goes one way, so that its reader starts while its writer is at work.
inline std::size_t piece_to_overlap(std::size_t bytes) {
  return std::clamp(round_up(bytes / 4, kCacheLine), 16 * kKiB, kStagedPiece);
}

// The longest message between two of a host's ranks. It is a quarter of their ring, so that a
// rank's rings of one traffic class hold 3 MiB at most.
constexpr std::size_t longest_local_message(std::size_t local_ranks) {
  return std::min(64 * kKiB, 512 * kKiB / std::bit_ceil(local_ranks));
}

}  // namespace yoke::detail
