// Sets of a communicator's ranks, and the limits on their number.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace yoke::detail {

// The most ranks on one host, and on all hosts together.
inline constexpr int kMaxRanks = 64;
inline constexpr int kLargestWorld = 16384;

// Ranks in ascending order.
using Ranks = std::vector<int>;

inline Ranks ranks_of_pair(int one, int other) {
  return one == other ? Ranks{one} : Ranks{std::min(one, other), std::max(one, other)};
}

// A set of ranks in a form that crosses between processes.
struct RankMask {
  std::array<std::uint64_t, kLargestWorld / 64> words;

  static RankMask of(std::span<const int> ranks) {
    RankMask mask{};
    for (const int rank : ranks) {
      if (rank < 0 || rank >= kLargestWorld) continue;
      mask.words[static_cast<std::size_t>(rank / 64)] |= std::uint64_t{1} << rank % 64;
    }
    return mask;
  }

  Ranks ranks() const {
    Ranks found;
    for (int first = 0; std::uint64_t word : words) {
      for (; word != 0; word &= word - 1) found.push_back(first + std::countr_zero(word));
      first += 64;
    }
    return found;
  }
};

}  // namespace yoke::detail
