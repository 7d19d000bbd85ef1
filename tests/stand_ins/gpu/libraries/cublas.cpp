// The few calls of cuBLAS that the cuda plugin makes.
#pragma GCC visibility push(default)
#include <cublas_v2.h>
#pragma GCC visibility pop

#include "gpu/libraries/math.hpp"
#include "gpu/same_abi.hpp"
#include "nvidia.hpp"

using namespace stand_in::gpu;
using yoke::gpu::vendor::Cublas;

struct cublasContext {
  MathHandle handle;
  cublasMath_t mode = CUBLAS_DEFAULT_MATH;
};

const char* cublasGetStatusName(cublasStatus_t status) {
  switch (status) {
    case CUBLAS_STATUS_SUCCESS: return "CUBLAS_STATUS_SUCCESS";
    case CUBLAS_STATUS_NOT_INITIALIZED: return "CUBLAS_STATUS_NOT_INITIALIZED";
    case CUBLAS_STATUS_INVALID_VALUE: return "CUBLAS_STATUS_INVALID_VALUE";
    case CUBLAS_STATUS_NOT_SUPPORTED: return "CUBLAS_STATUS_NOT_SUPPORTED";
    default: return "CUBLAS_STATUS_EXECUTION_FAILED";
  }
}

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle) {
  return math_call(CUBLAS_STATUS_NOT_INITIALIZED, [&] {
    *handle = new cublasContext;
    return CUBLAS_STATUS_SUCCESS;
  });
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  handle->mode = mode;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  handle->handle.set_stream(stream);
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGemmStridedBatchedEx(cublasHandle_t handle, cublasOperation_t op_a,
                                          cublasOperation_t op_b, int m, int n, int k,
                                          const void* alpha, const void* a, cudaDataType type_a,
                                          int lda, long long stride_a, const void* b,
                                          cudaDataType type_b, int ldb, long long stride_b,
                                          const void* beta, void* c, cudaDataType type_c, int ldc,
                                          long long stride_c, int batches,
                                          cublasComputeType_t compute, cublasGemmAlgo_t algorithm) {
  const std::map<cudaDataType, YokeType> types = {{CUDA_R_16F, YOKE_F16},
                                                  {CUDA_R_16BF, YOKE_BF16},
                                                  {CUDA_R_32F, YOKE_F32},
                                                  {CUDA_R_64F, YOKE_F64}};
  if (type_a != type_b || type_a != type_c || !types.contains(type_a) ||
      compute != (type_a == CUDA_R_64F ? CUBLAS_COMPUTE_64F : CUBLAS_COMPUTE_32F) ||
      algorithm != CUBLAS_GEMM_DEFAULT || (type_a == CUDA_R_16BF && compute_capability() < 80)) {
    return CUBLAS_STATUS_NOT_SUPPORTED;
  }
  if (handle->mode != CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION) {
    misuse("this math mode lets cuBLAS compute with less than f32's precision");
  }
  const YokeType type = types.at(type_a);
  const Product product{{a, op_a != CUBLAS_OP_N, lda, stride_a},
                        {b, op_b != CUBLAS_OP_N, ldb, stride_b},
                        {c, false, ldc, stride_c},
                        m,
                        n,
                        k,
                        batches,
                        factor_at(alpha, type),
                        factor_at(beta, type),
                        type};
  if (op_a > CUBLAS_OP_C || op_b > CUBLAS_OP_C || !product.is_valid()) {
    return CUBLAS_STATUS_INVALID_VALUE;
  }
  return math_call(CUBLAS_STATUS_EXECUTION_FAILED, [&] {
    handle->handle.enqueue("cublasGemmStridedBatchedEx", product);
    return CUBLAS_STATUS_SUCCESS;
  });
}

SAME_FUNCTION(Cublas, cublasCreate_v2);
SAME_FUNCTION(Cublas, cublasSetMathMode);
SAME_FUNCTION(Cublas, cublasSetStream_v2);
SAME_FUNCTION(Cublas, cublasGetStatusName);
// In C++ the header has a second function of this name.
using GemmFunction = cublasStatus_t(cublasHandle_t, cublasOperation_t, cublasOperation_t, int, int,
                                    int, const void*, const void*, cudaDataType, int, long long,
                                    const void*, cudaDataType, int, long long, const void*, void*,
                                    cudaDataType, int, long long, int, cublasComputeType_t,
                                    cublasGemmAlgo_t);
SAME_ABI(decltype(Cublas::cublasGemmStridedBatchedEx),
         static_cast<GemmFunction*>(cublasGemmStridedBatchedEx));
SAME_NUMBER(Cublas::kArchMismatch, CUBLAS_STATUS_ARCH_MISMATCH);
SAME_NUMBER(Cublas::kNotSupported, CUBLAS_STATUS_NOT_SUPPORTED);
