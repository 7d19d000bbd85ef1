// An event count, which lets threads of any process sleep until a condition changes. Signalling
// costs one load when nobody sleeps.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>

namespace yoke::detail {

// In the futex word, bit 0 says that someone sleeps, and the rest is an epoch.
//
// A waiter calls `prepare_wait`, checks its condition again, and passes the epoch to `sleep`.
// Whoever changes the condition does so with a sequentially consistent write and then checks
// `has_sleepers`. With a mere release store, each side can miss the other.
class Doorbell {
 public:
  std::uint32_t prepare_wait() { return word_.fetch_or(1) | 1; }
  // Returns at once if the doorbell has rung since `prepare_wait` gave `epoch`.
  void sleep(std::uint32_t epoch, std::chrono::nanoseconds limit);

  bool has_sleepers() const { return (word_.load() & 1) != 0; }
  void ring() {
    if (has_sleepers()) wake_sleepers();
  }

 private:
  void wake_sleepers();
  std::atomic<std::uint32_t> word_;
};

}  // namespace yoke::detail
