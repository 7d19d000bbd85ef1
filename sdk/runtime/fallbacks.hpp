// Counts the work whose data goes through the host, for a FallbackScope.
#pragma once

#include "runtime/operations.hpp"

namespace yoke::detail {

// If this thread has a FallbackScope and none of `operands` is host-addressable, wraps `kernel` and
// `fallback` so that they report to that scope. An empty `kernel` counts at once.
void watch_fallback(std::span<const PointerInfo> operands, Kernel& kernel,
                    StreamImpl::HostWork& fallback);

}  // namespace yoke::detail
