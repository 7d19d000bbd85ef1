// A rank's number among the ranks of its communicator on its own host, and sets of those.
#pragma once

#include <atomic>
#include <bit>

#include "base/rank_mask.hpp"

namespace yoke::detail {

// If all ranks of a communicator are on one host, each one's local rank has the value of its rank.
enum class LocalRank : int {};

constexpr std::size_t index_of(LocalRank rank) { return static_cast<std::size_t>(rank); }

struct LocalRankSet {
  std::uint64_t bits = 0;

  static constexpr LocalRankSet of(LocalRank rank) { return {std::uint64_t{1} << index_of(rank)}; }
  static constexpr LocalRankSet first(int count) { return {UINT64_MAX >> (kMaxRanks - count)}; }

  bool empty() const { return bits == 0; }
  bool contains(LocalRank rank) const { return !(*this & of(rank)).empty(); }
  void insert(LocalRank rank) { bits |= of(rank).bits; }
  LocalRankSet operator|(LocalRankSet other) const { return {bits | other.bits}; }
  LocalRankSet operator&(LocalRankSet other) const { return {bits & other.bits}; }
  LocalRankSet operator-(LocalRankSet other) const { return {bits & ~other.bits}; }
  bool operator==(const LocalRankSet&) const = default;

  // A set is its own iterator, and goes through its members in ascending order.
  LocalRankSet begin() const { return *this; }
  static LocalRankSet end() { return {}; }
  LocalRank operator*() const { return LocalRank{std::countr_zero(bits)}; }
  void operator++() { bits &= bits - 1; }

  template <class Test>
  LocalRankSet where(const Test& test) const {
    LocalRankSet found;
    for (const LocalRank rank : *this) {
      if (test(rank)) found.insert(rank);
    }
    return found;
  }
};

// A set in shared memory that only grows.
class SharedLocalRankSet {
 public:
  LocalRankSet load() const { return {bits_.load()}; }
  // Returns the set as it was before.
  LocalRankSet insert(LocalRank rank) { return {bits_.fetch_or(LocalRankSet::of(rank).bits)}; }

 private:
  std::atomic<std::uint64_t> bits_;
};

}  // namespace yoke::detail
