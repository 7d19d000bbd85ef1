// One vendor's runtime header, for code that is compiled once for each. STAND_IN_HIP says which.
#pragma once

#pragma GCC visibility push(default)
#ifdef STAND_IN_HIP
#include <hip/hip_runtime_api.h>
#define API(name) hip##name
#define EITHER(for_cuda, for_hip) for_hip
#else
#include <cuda.h>
#include <cuda_runtime_api.h>
#define API(name) cuda##name
#define EITHER(for_cuda, for_hip) for_cuda
#endif
#pragma GCC visibility pop

namespace stand_in::gpu {
using Code = API(Error_t);
}
