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

  explicit Patience(Seconds limit) : left_(limit) {}

  bool spent(std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now()) {
    left_ -= std::min<Seconds>(now - last_, 3 * kTick);
    last_ = now;
    return left_.count() <= 0;
  }

 private:
  Seconds left_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace yoke::detail
