// A mutex that costs one atomic read-modify-write when it is free, where a std::mutex costs two.
#pragma once

#include <atomic>
#include <cstdint>

namespace yoke::detail {

// Unlocking is a plain store with no fence, so it can overlook a thread that begins to wait at that
// very moment. The kernel looks at the word again before that thread sleeps, by when the store has
// all but certainly arrived. In case it hasn't, the sleep has a time limit.
//
// Unlike a std::mutex, it must not be destroyed until every `unlock` has returned.
class LightMutex {
 public:
  bool try_lock() { return is_held_.exchange(1, std::memory_order_acquire) == 0; }
  void lock() {
    if (!try_lock()) [[unlikely]]
      sleep_until_locked();
  }
  void unlock() {
    is_held_.store(0, std::memory_order_release);
    std::atomic_signal_fence(std::memory_order_seq_cst);
    if (waiters_.load(std::memory_order_relaxed) != 0) [[unlikely]]
      wake_one();
  }

 private:
  void sleep_until_locked();
  void wake_one();

  std::atomic<std::uint32_t> is_held_{0};
  std::atomic<std::uint32_t> waiters_{0};
};

}  // namespace yoke::detail
