// Chooses between staging in shared memory and zero-copy, by timing both in the program's own
// calls.
//
// Which is faster depends on the processor, and on whether the ranks' cores share a cache, which a
// scheduler or a hypervisor can change at any time. Both give the same bits.
#pragma once

#include <bit>
#include <chrono>
#include <cmath>

#include "collective/operation.hpp"
#include "transport/tuning.hpp"

namespace yoke::detail {

// Every rank has one. They decide alike, since all count the same calls and conclude from the same
// times.
class ZeroCopyTuner {
 public:
  using Clock = std::chrono::steady_clock;

  struct Decision {
    bool zero_copy;
    bool is_trial = false;  // Whether the call is to be timed, and `record` told.
  };
  // The least seconds for a byte.
  struct Times {
    float call = INFINITY;
    // From the end of the trial before. Much of zero-copy's cost comes after the call, when the
    // program writes its buffer again and has to take back every line that another rank has read.
    float period = INFINITY;
  };
  struct Results {
    Times staged;
    Times zero_copy;

    // Adds another rank's. The order of the ranks doesn't matter.
    void merge(const Results& other);
  };

  // No core's cache holds a longer block, so staging could only add a copy.
  static constexpr std::size_t kLongestEverStaged = 8 * kMiB;
  static bool covers(std::size_t bytes) {
    return bytes > kLongestAlwaysStaged && bytes <= kLongestEverStaged;
  }

  // Calls of one kind and about one size come in cycles. A few early ones are timed each way.
  static constexpr unsigned kCycle = 1024;
  static constexpr unsigned kFirstTrial = 2;
  static constexpr unsigned kTrialsEachWay = 4;

  // Counts a call whose longest block has `bytes`. `presumed` is the answer until there are times.
  Decision decide(Kind kind, std::size_t bytes, bool presumed);
  // Follows a trial. After a cycle's last it returns this rank's results, and `conclude` must then
  // get those of all ranks.
  std::optional<Results> record(Clock::time_point start, Clock::time_point end);
  void conclude(const Results& merged);

 private:
  // The calls of one kind whose blocks round up to the same power of two.
  struct SizeClass {
    unsigned calls = 0;
    std::optional<bool> zero_copy;
    Results results;
    Clock::time_point last_end;
  };
  static constexpr std::size_t kSizes =
      std::bit_width(kLongestEverStaged / kLongestAlwaysStaged) - 1;

  std::array<std::array<SizeClass, kSizes>, kKindNames.size()> classes_{};
  SizeClass* last_class_ = nullptr;
  std::size_t last_bytes_ = 0;
  unsigned last_trial_ = 0;
};

}  // namespace yoke::detail
