// Blocking copies between any two kinds of memory.
#pragma once

#include "memory/pointer_info.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

// Checks a user's ranges, and finds the destination and the source.
std::pair<PointerInfo, PointerInfo> locate_copy(void* destination, const void* source,
                                                std::size_t bytes);

// The ranges must have been checked, and must not overlap.
void copy(const PointerInfo& destination, const PointerInfo& source, std::size_t bytes);

// Returns whether a copy between the two goes from one device to the host, and from there to
// another.
bool is_staged(const PointerInfo& destination, const PointerInfo& source);

TraceEvent copy_event(const PointerInfo& destination, const PointerInfo& source, std::size_t bytes);

}  // namespace yoke::detail
