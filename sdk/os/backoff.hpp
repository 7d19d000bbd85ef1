// The pauses of a thread that polls something which can't wake it, such as a kernel's progress.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

#include "os/cpu_quota.hpp"

namespace yoke::detail {

// It yields at first, and then sleeps for a small share of the time that has passed.
class Backoff {
 public:
  void pause() const {
    constexpr Clock::duration kLongestSleep = std::chrono::milliseconds(1);
    constexpr int kShare = 32;
    const Clock::duration waited = Clock::now() - start_;
    if (waited < longest_busy_wait()) return std::this_thread::yield();
    std::this_thread::sleep_for(std::min(waited / kShare, kLongestSleep));
  }

 private:
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start_ = Clock::now();
};

}  // namespace yoke::detail
