// Chooses how a rank receives a long message from another rank of its host: it reads the sender's
// buffer, or the sender copies pieces into shared memory while it copies them out. Which is faster
// depends on the processor, on the size, and on whether the two cores share a cache, which a
// scheduler or hypervisor can change at any time. So this times both now and then.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "base/settings.hpp"

namespace yoke::detail {

enum class Path : std::uint8_t { zero_copy, pieces };

// One serves one sender's messages of about one size, one at a time.
class PathTimer {
 public:
  Path next() const { return is_trial(messages_) ? other_than(usual_) : usual_; }
  // Call this when the message that took the path of `next` has arrived.
  void record(Seconds time, std::size_t bytes) {
    Costs& costs = costs_[static_cast<std::size_t>(next())];
    costs = {costs[1], static_cast<float>(time.count() / static_cast<double>(bytes))};
    const bool ends_trial = is_trial(messages_) && !is_trial(messages_ + 1);
    ++messages_;
    if (ends_trial && cost_of(other_than(usual_)) < cost_of(usual_)) usual_ = other_than(usual_);
  }

 private:
  using Costs = std::array<float, 2>;  // The last two measurements, in seconds a byte.

  // A trial is two messages, since the first finds the caches as the other path has left them. The
  // first trial comes early, and is soon repeated because buffers are slow while they are new.
  static bool is_trial(unsigned message) { return message / 2 == 2 || message % 64 / 2 == 8; }
  static Path other_than(Path path) {
    return path == Path::pieces ? Path::zero_copy : Path::pieces;
  }
  // The lesser of two leaves out a message that was interrupted.
  float cost_of(Path path) const {
    return std::ranges::min(costs_[static_cast<std::size_t>(path)]);
  }

  std::array<Costs, 2> costs_{};
  unsigned messages_ = 0;
  Path usual_ = Path::zero_copy;
};

}  // namespace yoke::detail
