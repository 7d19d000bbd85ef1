// Holds the hip plugin's declarations to AMD's header. This is built only where that is installed.
#include <rocblas/rocblas.h>

#include "gpu/same_abi.hpp"
#include "rocblas.hpp"

using yoke::gpu::vendor::Rocblas;

SAME_FUNCTION(Rocblas, rocblas_create_handle);
SAME_FUNCTION(Rocblas, rocblas_set_atomics_mode);
SAME_FUNCTION(Rocblas, rocblas_set_stream);
SAME_FUNCTION(Rocblas, rocblas_status_to_string);
SAME_FUNCTION(Rocblas, rocblas_gemm_strided_batched_ex);
SAME_NUMBER(Rocblas::kNotImplemented, rocblas_status_not_implemented);
SAME_NUMBER(Rocblas::kMemoryError, rocblas_status_memory_error);
SAME_NUMBER(Rocblas::kAsStored, rocblas_operation_none);
SAME_NUMBER(Rocblas::kTransposed, rocblas_operation_transpose);
SAME_NUMBER(Rocblas::kF16, rocblas_datatype_f16_r);
SAME_NUMBER(Rocblas::kF32, rocblas_datatype_f32_r);
SAME_NUMBER(Rocblas::kF64, rocblas_datatype_f64_r);
SAME_NUMBER(Rocblas::kBf16, rocblas_datatype_bf16_r);
SAME_NUMBER(Rocblas::kNoAtomics, rocblas_atomics_not_allowed);
SAME_NUMBER(Rocblas::kStandardAlgorithm, rocblas_gemm_algo_standard);
