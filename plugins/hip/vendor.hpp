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

// hipEventSynchronize would block whoever records or queries the event, so the host polls instead.
inline constexpr bool kEventWaitHoldsItsLock = true;
// hipEventQuery invalidates a capture of the event's stream, even one that began after the record.
inline constexpr bool kCaptureHidesEarlierEvents = true;

inline constexpr const char* kLibraries = "hiprtc,rocblas,rccl";
inline constexpr const char* kCollectiveLibrary = "rccl";
inline constexpr const char* kCollectiveFile = "librccl.so.1";
inline constexpr const char* kToolkitVariable = "ROCM_PATH";
inline constexpr const char* kToolkit = "/opt/rocm";
inline constexpr hipError_t kNoSuchKernel = hipErrorNotFound;

}  // namespace yoke::gpu::vendor
