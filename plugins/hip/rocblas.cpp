// Matrix products by rocBLAS.
#include "rocblas.hpp"

#include <hip/hip_version.h>

#include "gpu/libraries.hpp"

namespace yoke::gpu::vendor {
namespace {

// A rocBLAS of another major version of ROCm would load its own runtime, and not know our streams.
std::vector<std::string> rocblas_files() {
  if (HIP_VERSION_MAJOR < 6) return {"librocblas.so.3", "librocblas.so.0"};
  return {"librocblas.so." + std::to_string(HIP_VERSION_MAJOR - 2)};
}

void* create_handle(const plugin::Host& host, const Rocblas& rocblas) {
  void* handle = nullptr;
  int status = rocblas.rocblas_create_handle(&handle);
  // Atomics would add partial sums in the result's type.
  if (status == 0) status = rocblas.rocblas_set_atomics_mode(handle, Rocblas::kNoAtomics);
  if (status == 0) return handle;
  host.log(YOKE_LOG_WARNING,
           std::string("rocblas_create_handle: ") + rocblas.rocblas_status_to_string(status));
  return nullptr;
}

std::optional<int> rocblas_type_of(YokeType type) {
  switch (type) {
    case YOKE_F16: return Rocblas::kF16;
    case YOKE_BF16: return Rocblas::kBf16;
    case YOKE_F32: return Rocblas::kF32;
    case YOKE_F64: return Rocblas::kF64;
    default: return std::nullopt;
  }
}

}  // namespace

bool multiply(const plugin::Host& host, LibraryHandles& handles, NativeStream stream,
              const Gemm& task) {
  static const auto rocblas =
      open_optional<Rocblas>(host, "rocblas", rocblas_files(), "rocblas_create_handle");
  const auto type = rocblas_type_of(task.type);
  if (!rocblas || !type) return false;
  if (!handles.blas) handles.blas = create_handle(host, *rocblas);
  if (*handles.blas == nullptr) return false;

  const Gemm::Operand &a = task.a, &b = task.b, &c = task.c;
  const auto operation = [](const Gemm::Operand& it) {
    return it.transposed ? Rocblas::kTransposed : Rocblas::kAsStored;
  };
  int status = rocblas->rocblas_set_stream(*handles.blas, stream);
  if (status == 0) {
    status = rocblas->rocblas_gemm_strided_batched_ex(
        *handles.blas, operation(a), operation(b), task.m, task.n, task.k,
        Factor(task.alpha, task.type).address(), a.data, *type, a.leading, a.batch_stride, b.data,
        *type, b.leading, b.batch_stride, Factor(task.beta, task.type).address(), c.data, *type,
        c.leading, c.batch_stride, c.data, *type, c.leading, c.batch_stride, task.batches,
        task.type == YOKE_F64 ? Rocblas::kF64 : Rocblas::kF32, Rocblas::kStandardAlgorithm, 0, 0);
  }
  if (status == Rocblas::kNotImplemented || status == Rocblas::kMemoryError) return false;
  check_library(status, "rocblas_gemm_strided_batched_ex",
                rocblas->rocblas_status_to_string(status), stream);
  return true;
}

LibraryCall<YokeConvolution>* const kConvolve = nullptr;

}  // namespace yoke::gpu::vendor
