// A timeout that counts only the time in which the waiter itself was running.
#pragma once

#include <algorithm>
#include <chrono>

#include "base/settings.hpp"

namespace yoke::detail {

// Call `spent` about once a tick. Each call is credited with a few ticks at most, so pausing a
// whole job and resuming it causes no timeout.
class Patience {
 public:
  static constexpr std::chrono::milliseconds kTick{20};

  explicit Patience(Seconds limit) : limit_(limit) {}

  bool spent(std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now()) {
    used_ += std::min<Seconds>(now - last_, 3 * kTick);
    last_ = now;
    return used_ >= limit_;
  }

  // As of the last call of `spent`.
  Seconds used() const { return used_; }
  // How long to sleep before the next.
  std::chrono::milliseconds nap() const {
    return std::chrono::ceil<std::chrono::milliseconds>(
        std::clamp<Seconds>(limit_ - used_, Seconds(0), kTick));
  }

 private:
  Seconds limit_;
  Seconds used_{0};
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace yoke::detail
