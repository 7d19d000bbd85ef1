// Matrix products by cuBLAS.
#include <library_types.h>

#include "gpu/libraries.hpp"
#include "nvidia.hpp"

namespace yoke::gpu::vendor {
namespace {

void* create_handle(const plugin::Host& host, const Cublas& cublas) {
  void* handle = nullptr;
  int status = cublas.cublasCreate_v2(&handle);
  // The default mode has no TF32, but lets partial sums be added in the result's type.
  if (status == 0) status = cublas.cublasSetMathMode(handle, Cublas::kNoReducedPrecision);
  if (status == 0) return handle;
  host.log(YOKE_LOG_WARNING, std::string("cublasCreate: ") + cublas.cublasGetStatusName(status));
  return nullptr;
}

std::optional<cudaDataType> cublas_type_of(YokeType type) {
  switch (type) {
    case YOKE_F16: return CUDA_R_16F;
    case YOKE_BF16: return CUDA_R_16BF;
    case YOKE_F32: return CUDA_R_32F;
    case YOKE_F64: return CUDA_R_64F;
    default: return std::nullopt;
  }
}

}  // namespace

bool multiply(const plugin::Host& host, LibraryHandles& handles, NativeStream stream,
              const Gemm& task) {
  static const auto cublas =
      open_optional<Cublas>(host, "cublas", versions_of("libcublas.so"), "cublasCreate_v2");
  const auto type = cublas_type_of(task.type);
  if (!cublas || !type) return false;
  if (!handles.blas) handles.blas = create_handle(host, *cublas);
  if (*handles.blas == nullptr) return false;

  const Gemm::Operand &a = task.a, &b = task.b, &c = task.c;
  int status = cublas->cublasSetStream_v2(*handles.blas, stream);
  if (status == 0) {
    status = cublas->cublasGemmStridedBatchedEx(
        *handles.blas, a.transposed ? 1 : 0, b.transposed ? 1 : 0, task.m, task.n, task.k,
        Factor(task.alpha, task.type).address(), a.data, *type, a.leading, a.batch_stride, b.data,
        *type, b.leading, b.batch_stride, Factor(task.beta, task.type).address(), c.data, *type,
        c.leading, c.batch_stride, task.batches,
        task.type == YOKE_F64 ? Cublas::kCompute64 : Cublas::kCompute32, Cublas::kDefaultAlgorithm);
  }
  if (status == Cublas::kNotSupported || status == Cublas::kArchMismatch) return false;
  check_library(status, "cublasGemmStridedBatchedEx", cublas->cublasGetStatusName(status), stream);
  return true;
}

}  // namespace yoke::gpu::vendor
