// A timeout that counts only the time in which the waiter itself was running.
#pragma once

#include <algorithm>
#include <chrono>

#include "base/settings.hpp"

namespace yoke::detail {

// Call `expired` about once every `kTick`. Each call counts as a few ticks at most, so pausing a
// whole job and resuming it causes no timeout.
class Deadline {
 public:
  static constexpr std::chrono::milliseconds kTick{20};

  explicit Deadline(Seconds limit) : limit_(limit) {}

  bool expired(std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now()) {
    elapsed_ += std::min<Seconds>(now - last_, 3 * kTick);
    last_ = now;
    return elapsed_ >= limit_;
  }

  // Returns the time that had passed at the last call of `expired`.
  Seconds elapsed() const { return elapsed_; }
  // Returns how long to sleep before the next call of `expired`.
  std::chrono::milliseconds sleep_time() const {
    return std::chrono::ceil<std::chrono::milliseconds>(
        std::clamp<Seconds>(limit_ - elapsed_, Seconds(0), kTick));
  }

 private:
  Seconds limit_;
  Seconds elapsed_{0};
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

}  // namespace yoke::detail
