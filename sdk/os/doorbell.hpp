// Sleeping and waking across processes, at the price of one load when nobody sleeps.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace yoke::detail {

// A futex word: bit 0 says that someone sleeps, and the rest is an epoch.
//
// A waiter calls `announce`, checks its condition again, and sleeps. Whoever changes the condition
// does so with a sequentially consistent write and then looks at `has_sleepers`. With a mere
// release store, each side can miss the other.
class Doorbell {
 public:
  std::uint32_t prepare_wait() { return word_.fetch_or(1) | 1; }
  // Returns at once if the bell has rung since the announcement.
  void sleep(std::uint32_t epoch, std::chrono::nanoseconds limit);

  bool has_sleepers() const { return (word_.load() & 1) != 0; }
  void ring();
  void ring_if_needed() {
    if (has_sleepers()) ring();
  }

 private:
  std::atomic<std::uint32_t> word_;
};

}  // namespace yoke::detail
