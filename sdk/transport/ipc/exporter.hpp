// Opening this process's segments to the other ranks on its host.
#pragma once

#include "memory/segment.hpp"

namespace yoke::detail {

// The answer to `borrow_segment`. The share's descriptor travels beside it.
struct SegmentOffer {
  std::array<char, 64> plugin;
  std::uint64_t bytes;
  YokeShare share;
};

// A borrower's reply to a recall, unless it refuses because a call is reading the segment.
enum class RecallAnswer : std::uint8_t { closed, closing };

// Lets peers borrow `segment` by its id until the allocator recalls it. False if its plugin can't
// share it. Cheap after the first time. `timeout` is the communicator's.
bool lend(Segment& segment, Seconds timeout);

}  // namespace yoke::detail
