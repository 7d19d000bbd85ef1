// Exports the allocator's segments to the other processes of this host, until it recalls them.
#pragma once

#include "memory/segment.hpp"

namespace yoke::detail {

// The answer to `import_segment`. The share's descriptor travels beside it.
struct ExportedSegment {
  std::array<char, 64> plugin;
  std::uint64_t bytes;
  YokeShare share;
};

// An importer's reply to a recall, unless it refuses because a call is reading the segment.
enum class RecallAnswer : std::uint8_t { closed, closing };

// Lets peers import `segment` by its id until the allocator recalls it. Returns false if its plugin
// can't share it. Only the first call is slow. `timeout` is the communicator's.
bool export_segment(Segment& segment, Seconds timeout);
// Exports it for a caller that takes the share to the importer itself, and that holds a buffer of
// the segment meanwhile. The plugin must have sharing hooks. Returns null if it declines.
const ExportedSegment* export_of(Segment& segment);

// Logs, once for each device and cause, that data goes through the host although the device could
// work on other ranks' memory. Nothing is logged if the host can address the device's memory.
void warn_of_staging(const Driver& driver, std::string_view cause);

}  // namespace yoke::detail
