// The pauses of a thread that polls something which can't wake it, such as a kernel's progress.
#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace yoke::detail {

// It yields at first, and then sleeps for a small share of the time that has passed.
class Backoff {
 public:
  void pause() const {
    constexpr std::chrono::milliseconds kYieldFor{2};
    constexpr Clock::duration kLongestSleep = std::chrono::milliseconds(1);
    constexpr int kShare = 32;
    const Clock::duration waited = Clock::now() - start_;
    if (waited < kYieldFor) return std::this_thread::yield();
    std::this_thread::sleep_for(std::min(waited / kShare, kLongestSleep));
  }

 private:
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start_ = Clock::now();
};

}  // namespace yoke::detail
