#include "collective/shm/zero_copy_tuner.hpp"

#include "support/catch.hpp"

namespace yoke::detail {
namespace {

// A program on some machine, with times in microseconds, staged and with zero-copy.
struct Workload {
  std::array<int, 2> call;
  std::array<int, 2> gap = {1, 1};  // Until the next call.
  Kind kind = Kind::all_gather;
  std::size_t bytes = 64 * kKiB;
  unsigned interrupted_call = ZeroCopyTuner::kCycle;
};

class TunedRank {
 public:
  // Makes a cycle of calls, and returns whether most had zero-copy.
  bool prefers_zero_copy(const Workload& work, bool presumed = false) {
    unsigned zero_copies = 0;
    for (unsigned number = 0; number < ZeroCopyTuner::kCycle; ++number) {
      const auto decision = tuner_.decide(work.kind, work.bytes, presumed);
      const std::size_t way = decision.zero_copy ? 1 : 0;
      zero_copies += way;
      const auto start = now_;
      now_ += std::chrono::microseconds(number == work.interrupted_call ? 5000 : work.call[way]);
      if (decision.is_trial) {
        if (const auto results = tuner_.record(start, now_)) tuner_.conclude(*results);
      }
      now_ += std::chrono::microseconds(work.gap[way]);
    }
    // Under one call in a hundred goes the slower way.
    REQUIRE(std::min(zero_copies, ZeroCopyTuner::kCycle - zero_copies) <= 10);
    return zero_copies > ZeroCopyTuner::kCycle / 2;
  }

  bool next_is_zero_copy(Kind kind, std::size_t bytes, bool presumed) {
    return tuner_.decide(kind, bytes, presumed).zero_copy;
  }

 private:
  ZeroCopyTuner tuner_;
  ZeroCopyTuner::Clock::time_point now_;
};

}  // namespace

TEST_CASE("the tuner finds the faster way, whichever was presumed, and follows a change") {
  for (const bool presumed : {false, true}) {
    TunedRank rank;
    REQUIRE(rank.prefers_zero_copy({{20, 15}}, presumed));
    REQUIRE(!rank.prefers_zero_copy({{20, 25}}, presumed));
    REQUIRE(rank.prefers_zero_copy({{40, 35}}, presumed));
  }
}

TEST_CASE("the tuner counts what zero-copy costs after the call, but not the program's own work") {
  REQUIRE(!TunedRank().prefers_zero_copy({.call = {20, 15}, .gap = {5, 25}}));
  REQUIRE(TunedRank().prefers_zero_copy({.call = {20, 15}, .gap = {9000, 9900}}));
  REQUIRE(!TunedRank().prefers_zero_copy({.call = {15, 20}, .gap = {9900, 9000}}));
}

TEST_CASE("an interrupted trial doesn't mislead the tuner") {
  for (unsigned call = 0; call < 12; ++call) {
    REQUIRE(TunedRank().prefers_zero_copy({.call = {20, 15}, .interrupted_call = call}));
    REQUIRE(!TunedRank().prefers_zero_copy({.call = {15, 20}, .interrupted_call = call}));
  }
}

TEST_CASE("the tuner keeps each collective and each power of two apart") {
  for (const std::size_t bytes : {32 * kKiB, ZeroCopyTuner::kLongestEverStaged / 2}) {
    TunedRank rank;
    REQUIRE(rank.prefers_zero_copy({.call = {20, 15}, .kind = Kind::all_to_all, .bytes = bytes}));
    REQUIRE(rank.next_is_zero_copy(Kind::all_to_all, bytes / 2 + 1, false));
    REQUIRE(!rank.next_is_zero_copy(Kind::all_to_all, bytes + 1, false));
    REQUIRE(!rank.next_is_zero_copy(Kind::broadcast, bytes, false));
  }
}

TEST_CASE("a rank's wait for a late one doesn't count as the time of the call") {
  const ZeroCopyTuner::Results early{{900, 1000}, {500, 1000}};
  const ZeroCopyTuner::Results late{{10, 1000}, {20, 1001}};
  for (auto [merged, other] : {std::pair(early, late), std::pair(late, early)}) {
    merged.merge(other);
    REQUIRE((merged.staged.call == 10 && merged.zero_copy.call == 20));
    REQUIRE((merged.staged.period == 1000 && merged.zero_copy.period == 1001));
  }
}

}  // namespace yoke::detail
