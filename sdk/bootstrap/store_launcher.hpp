// Joining through a key-value store.
#pragma once

#include <yoke/store.hpp>

#include <algorithm>
#include <utility>

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// Works like Deadline, for a waiter that sleeps for longer than Deadline's ticks.
class StoreWaiter {
 public:
  // It sleeps for up to `usual_sleep` at a time, or longer if many ranks poll the store.
  StoreWaiter(Seconds limit, Seconds usual_sleep, int ranks)
      : limit_(limit), longest_sleep_(std::max(usual_sleep, Seconds(ranks / 2000.0))) {}

  bool expired() {
    const auto now = std::chrono::steady_clock::now();
    used_ += std::min<Seconds>(now - std::exchange(last_, now), longest_sleep_ + Seconds(1));
    return used_ >= limit_;
  }
  Seconds sleep_time() const { return std::clamp(limit_ - used_, Seconds(0), longest_sleep_); }
  // This is for a wait that must also poll other keys, so it starts short and backs off.
  Seconds short_sleep_time() const { return std::min(sleep_time(), used_ / 8 + Seconds(0.001)); }

 private:
  Seconds limit_;
  Seconds longest_sleep_;
  Seconds used_{0};
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// The launcher uses `store` until `finish` or `abandon` has returned, and releases it then.
std::unique_ptr<Launcher> store_launcher(std::shared_ptr<KeyValueStore> store, int rank, int size,
                                         Seconds timeout);
// Here the caller keeps `store` alive until then.
std::unique_ptr<Launcher> store_launcher(KeyValueStore& store, int rank, int size, Seconds timeout);

}  // namespace yoke::detail
