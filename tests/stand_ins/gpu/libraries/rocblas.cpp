// The few calls of rocBLAS that the hip plugin makes. Most machines lack its header, so the numbers
// here are from rocblas-types.h.
#include "gpu/libraries/math.hpp"

using namespace stand_in::gpu;

namespace {

enum RocblasStatus {
  kSuccess,
  kNotImplemented = 2,
  kInvalidSize = 4,
  kInternal = 6,
  kInvalid = 11
};

struct RocblasHandle {
  MathHandle handle;
  bool has_atomics = true;
};

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

const char* rocblas_status_to_string(int status) {
  switch (status) {
    case kSuccess: return "rocblas_status_success";
    case kNotImplemented: return "rocblas_status_not_implemented";
    case kInvalidSize: return "rocblas_status_invalid_size";
    case kInvalid: return "rocblas_status_invalid_value";
    default: return "rocblas_status_internal_error";
  }
}

int rocblas_create_handle(void** handle) {
  return math_call(kInternal, [&] {
    *handle = new RocblasHandle;
    return kSuccess;
  });
}

int rocblas_set_atomics_mode(void* handle, int mode) {
  static_cast<RocblasHandle*>(handle)->has_atomics = mode != 0;
  return kSuccess;
}

int rocblas_set_stream(void* handle, void* stream) {
  static_cast<RocblasHandle*>(handle)->handle.set_stream(stream);
  return kSuccess;
}

int rocblas_gemm_strided_batched_ex(void* handle, int op_a, int op_b, int m, int n, int k,
                                    const void* alpha, const void* a, int type_a, int lda,
                                    std::int64_t stride_a, const void* b, int type_b, int ldb,
                                    std::int64_t stride_b, const void* beta, const void* c,
                                    int type_c, int ldc, std::int64_t stride_c, void* d, int type_d,
                                    int ldd, std::int64_t stride_d, int batches, int compute,
                                    int algorithm, int, unsigned flags) {
  const std::map<int, YokeType> types = {
      {150, YOKE_F16}, {151, YOKE_F32}, {152, YOKE_F64}, {168, YOKE_BF16}};
  if (type_a != type_b || type_a != type_c || type_a != type_d || !types.contains(type_a) ||
      compute != (type_a == 152 ? 152 : 151) || algorithm != 0 || flags != 0 || c != d) {
    return kNotImplemented;
  }
  auto& own = *static_cast<RocblasHandle*>(handle);
  if (own.has_atomics) misuse("atomics let rocBLAS add in the result's type");
  if (std::min(op_a, op_b) < 111 || std::max(op_a, op_b) > 113) return kInvalid;
  const YokeType type = types.at(type_a);
  const Product product{{a, op_a != 111, lda, stride_a},
                        {b, op_b != 111, ldb, stride_b},
                        {d, false, ldd, stride_d},
                        m,
                        n,
                        k,
                        batches,
                        factor_at(alpha, type),
                        factor_at(beta, type),
                        type};
  if (!product.is_valid() || ldc != ldd || stride_c != stride_d) return kInvalidSize;
  return math_call(kInternal, [&] {
    own.handle.enqueue("rocblas_gemm_strided_batched_ex", product);
    return kSuccess;
  });
}
}
#pragma GCC visibility pop
