// The names by which the shared code reaches HIP.
#pragma once

#include <hip/hip_runtime_api.h>

#include <optional>

#define GPU(name) hip##name
#define GPU_PREFIX "hip"
#define GPU_TARGETS_OPTION "YOKE_HIP_TARGETS"

namespace yoke::gpu::vendor {

// The device that was current, if a Scope has changed it.
using Restore = std::optional<int>;

}  // namespace yoke::gpu::vendor
