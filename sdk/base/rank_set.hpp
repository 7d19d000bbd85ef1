// A set of the ranks on one host, as one word.
#pragma once

#include <bit>
#include <cstdint>
#include <vector>

namespace yoke::detail {

inline constexpr int kMaxRanks = 64;

using RankSet = std::uint64_t;

constexpr RankSet only(int rank) { return RankSet{1} << rank; }
constexpr RankSet first_ranks(int count) { return ~RankSet{0} >> (kMaxRanks - count); }
constexpr bool contains(RankSet set, int rank) { return (set & only(rank)) != 0; }

template <class Visit>
void for_each_rank(RankSet set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::countr_zero(set));
}

inline std::vector<int> ranks_in(RankSet set) {
  std::vector<int> ranks;
  for_each_rank(set, [&](int rank) { ranks.push_back(rank); });
  return ranks;
}

}  // namespace yoke::detail
