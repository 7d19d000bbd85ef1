// The part of rocBLAS that the plugin uses. The stand-in holds these declarations to AMD's header,
// where that is installed.
#pragma once

#include "gpu/shared_library.hpp"

namespace yoke::gpu::vendor {

struct Rocblas {
  enum { kNotImplemented = 2, kMemoryError = 5 };
  enum { kAsStored = 111, kTransposed = 112 };
  enum { kF16 = 150, kF32 = 151, kF64 = 152, kBf16 = 168 };
  enum { kNoAtomics = 0, kStandardAlgorithm = 0 };

  SharedLibrary library;
  GPU_FOREIGN(rocblas_create_handle, int(void**));
  GPU_FOREIGN(rocblas_set_atomics_mode, int(void*, int));
  GPU_FOREIGN(rocblas_set_stream, int(void*, void*));
  GPU_FOREIGN(rocblas_status_to_string, const char*(int));
  GPU_FOREIGN(rocblas_gemm_strided_batched_ex,
              int(void*, int, int, int, int, int, const void*, const void*, int, int, std::int64_t,
                  const void*, int, int, std::int64_t, const void*, const void*, int, int,
                  std::int64_t, void*, int, int, std::int64_t, int, int, int, int, unsigned));
};

}  // namespace yoke::gpu::vendor
