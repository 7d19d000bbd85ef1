// The names by which the shared code reaches CUDA.
#pragma once

#include <cuda_runtime_api.h>

#define GPU(name) cuda##name
#define GPU_PREFIX "cuda"
#define GPU_TARGETS_OPTION "YOKE_CUDA_ARCHITECTURES"

namespace yoke::gpu::vendor {

// Whether a Scope has pushed a context.
using Restore = bool;

inline constexpr bool kEventWaitHoldsItsLock = false;
inline constexpr bool kCaptureHidesEarlierEvents = false;

inline constexpr const char* kLibraries = "nvrtc,cublas,cudnn,nccl";
inline constexpr const char* kCollectiveLibrary = "nccl";
inline constexpr const char* kCollectiveFile = "libnccl.so.2";
inline constexpr const char* kToolkitVariable = "CUDA_HOME";
inline constexpr const char* kToolkit = "/usr/local/cuda";
inline constexpr cudaError_t kNoSuchKernel = cudaErrorSymbolNotFound;

}  // namespace yoke::gpu::vendor
