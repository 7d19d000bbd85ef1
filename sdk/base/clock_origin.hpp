// Relates another clock, such as a device's or the time of day, to one of the host's.
#pragma once

#include <algorithm>
#include <chrono>

namespace yoke::detail {

// Returns the time on `Clock` at which another clock showed zero. `read` returns what that clock
// shows at some moment during the call.
//
// On a busy machine one read can take milliseconds. Each one bounds the answer from both sides, so
// they are repeated until the bounds are close. The result is the upper bound, so that no work
// appears to begin before the call that added it.
template <class Clock = std::chrono::steady_clock, class Read>
typename Clock::time_point origin_of_clock(const Read& read) {
  constexpr std::chrono::microseconds kCloseEnough{50};
  constexpr int kMostReads = 32;
  auto earliest = Clock::time_point::min();
  auto latest = Clock::time_point::max();
  for (int reads = 0; reads < kMostReads; ++reads) {
    const auto before = Clock::now();
    const auto shown = std::chrono::duration_cast<typename Clock::duration>(read());
    latest = std::min(latest, Clock::now() - shown);
    earliest = std::max(earliest, before - shown);
    if (latest - earliest <= kCloseEnough) break;
  }
  return latest;
}

}  // namespace yoke::detail
