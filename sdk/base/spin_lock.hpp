// A lock for sections of a few dozen instructions.
#pragma once

#include <atomic>
#include <chrono>
#include <thread>

namespace yoke::detail {

// Unlocking is a plain store, so this takes half the atomic operations of a std::mutex. In exchange
// nobody wakes a waiter, which spins at first and then sleeps between attempts.
class SpinLock {
 public:
  void lock() {
    if (held_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      contend();
  }
  void unlock() { held_.store(false, std::memory_order_release); }

 private:
  [[gnu::noinline]] void contend() {
    constexpr int kSpins = 500;
    for (int spins = 0; held_.load(std::memory_order_relaxed) ||
                        held_.exchange(true, std::memory_order_acquire);) {
      if (spins < kSpins) {
        ++spins;
      } else {
        std::this_thread::sleep_for(std::chrono::microseconds(20));
      }
    }
  }

  std::atomic<bool> held_{false};
};

}  // namespace yoke::detail
