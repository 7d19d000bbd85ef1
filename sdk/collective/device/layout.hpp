// The structs of layout.h for the host.
#pragma once

#include <cstdint>

namespace yoke::detail::kernel {

using u32 = std::uint32_t;
using u64 = std::uint64_t;

#include "collective/device/layout.h"

static_assert(sizeof(GroupState) == 256 && sizeof(Parameters) % 8 == 0);

inline constexpr std::size_t kStatesBytes = MOST_GROUPS * sizeof(GroupState);

}  // namespace yoke::detail::kernel
