// What the stand-ins for cuBLAS, rocBLAS and cuDNN share: their handles and their arithmetic.
#pragma once

#include <yoke/plugin.h>

#include "gpu/rules.hpp"

namespace stand_in::gpu {

// Ends the process, for a call that the real library would take and then give wrong or less exact
// results.
[[noreturn]] void misuse(const char* what);

// A handle belongs to the device that was current when it was made, which waits for that device.
class MathHandle {
 public:
  MathHandle();
  // Its work shares a workspace, so all that is pending must be on one stream.
  void set_stream(void* stream);
  void enqueue(const char* name, const Launch& work);

 private:
  int device_;
  void* stream_ = nullptr;
  std::shared_ptr<char> pending_ = std::make_shared<char>();
};

// Returns `failed` where a call of the runtime would fail.
template <class Status, class Body>
Status math_call(Status failed, Body body) {
  try {
    enter();
    return body();
  } catch (const Error&) {
    return failed;
  } catch (const Refusal&) {
    return failed;
  }
}

// Reads alpha or beta, which is an f64 for that type and an f32 for the others.
double factor_at(const void* address, YokeType type);

// c = alpha * a * b + beta * c, in column-major order.
struct Product {
  struct Matrix {
    const void* data;
    bool transposed;
    std::int64_t leading;
    std::int64_t batch_stride;
  };
  Matrix a, b, c;
  std::int64_t m, n, k, batches;
  double alpha, beta;
  YokeType type;

  // Whether the sizes and the leading dimensions are as BLAS requires.
  bool is_valid() const;
  void operator()(const Reach& reach) const;
};

// The task's pointers are unused.
void convolve(const YokeConvolution& task, const void* input, const void* weight,
              const void* output, const Reach& reach);

}  // namespace stand_in::gpu
