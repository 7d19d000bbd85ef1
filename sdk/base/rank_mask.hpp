// Any set of a communicator's ranks, in a form that crosses between processes.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "base/rank_set.hpp"

namespace yoke::detail {

// On all hosts together.
inline constexpr int kLargestWorld = 16384;

// In ascending order.
using Ranks = std::vector<int>;

inline Ranks ranks_of_pair(int one, int other) {
  return one == other ? Ranks{one} : Ranks{std::min(one, other), std::max(one, other)};
}

struct RankMask {
  std::array<RankSet, kLargestWorld / kMaxRanks> words;

  static RankMask of(std::span<const int> ranks) {
    RankMask mask{};
    for (const int rank : ranks) {
      if (rank < 0 || rank >= kLargestWorld) continue;
      mask.words[static_cast<std::size_t>(rank / kMaxRanks)] |= only(rank % kMaxRanks);
    }
    return mask;
  }

  Ranks ranks() const {
    Ranks found;
    int first = 0;
    for (const RankSet word : words) {
      for_each_rank(word, [&](int bit) { found.push_back(first + bit); });
      first += kMaxRanks;
    }
    return found;
  }
};

}  // namespace yoke::detail
