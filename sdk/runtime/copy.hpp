// Blocking copies between any two places.
#pragma once

#include "memory/pointer_info.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

// Checks a user's ranges, and finds the destination and the source.
std::pair<PointerInfo, PointerInfo> locate_copy(void* destination, const void* source,
                                                std::size_t bytes);

// The ranges have been checked, and don't overlap.
void copy(const PointerInfo& destination, const PointerInfo& source, std::size_t bytes);

// Whether that copy takes the bytes from one device to the host, and then to another.
bool is_staged(const PointerInfo& destination, const PointerInfo& source);

TraceEvent copy_event(const PointerInfo& destination, const PointerInfo& source, std::size_t bytes);

}  // namespace yoke::detail
