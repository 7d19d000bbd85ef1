// An event count, which lets threads of any process sleep until a condition changes. Signalling
// costs one load when nobody sleeps.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <chrono>

namespace yoke::detail {

// In the futex word, bit 0 says that someone sleeps, and the rest is an epoch.
//
// A waiter calls `prepare_wait`, checks its condition again, and passes the epoch to `sleep`.
// Whoever changes the condition does so with a sequentially consistent write and then checks
// `has_sleepers`. With a mere release store, each side can miss the other, and the waiter then
// sleeps until its limit.
class Doorbell {
 public:
  std::uint32_t prepare_wait() { return word_.fetch_or(1) | 1; }
  // Returns at once if the doorbell has rung since `prepare_wait` gave `epoch`.
  void sleep(std::uint32_t epoch, std::chrono::nanoseconds limit) {
    const timespec timeout{limit.count() / 1'000'000'000, limit.count() % 1'000'000'000};
    syscall(SYS_futex, &word_, FUTEX_WAIT, epoch, &timeout, nullptr, 0);
  }

  bool has_sleepers() const { return (word_.load() & 1) != 0; }
  void ring() {
    std::uint32_t seen = word_.load();
    // If the exchange fails, another thread has rung already.
    if ((seen & 1) != 0 && word_.compare_exchange_strong(seen, seen + 1)) {
      syscall(SYS_futex, &word_, FUTEX_WAKE, INT32_MAX, nullptr, nullptr, 0);
    }
  }

 private:
  std::atomic<std::uint32_t> word_;
};

}  // namespace yoke::detail
