// What the vendors' math libraries share: their handles, and the column-major form of a matmul.
#pragma once

#include <list>
#include <map>
#include <mutex>
#include <optional>

#include "gpu/runtime.hpp"

namespace yoke::gpu {

// A library's handle has device memory that its work uses, so it serves one stream at a time.
// Nothing here is ever destroyed or freed, since that would wait for the device.
struct LibraryHandles {
  std::mutex mutex;
  // Each is empty before its first use, and null if the library couldn't make it.
  std::optional<void*> blas;
  std::optional<void*> dnn;
  void* workspace = nullptr;
  std::size_t workspace_bytes = 0;

  // Returns false if the workspace can't have that size.
  bool reserve(std::size_t bytes);
};

// The handles of one device.
class LibraryHandlePool {
 public:
  // Null is the service stream.
  LibraryHandles& of(YokeStream stream);
  // The stream has finished its work, so the next new one may have its handles.
  void give_back(YokeStream stream);

 private:
  std::mutex mutex_;
  std::list<LibraryHandles> all_;
  std::vector<LibraryHandles*> spare_;
  std::map<YokeStream, LibraryHandles*> taken_;
};

// c = alpha * a * b + beta * c as BLAS has it, where c is m x n and a is m x k.
struct Gemm {
  struct Operand {
    void* data;
    bool transposed;
    int leading;  // The elements from one stored column to the next.
    std::int64_t batch_stride;
  };
  Operand a, b, c;
  int m, n, k, batches;
  double alpha, beta;
  YokeType type;
};

// Returns nothing for sizes and strides that BLAS can't express.
std::optional<Gemm> as_gemm(const YokeMatmul& task);

// A factor, which the libraries take as an f64 for that type and as an f32 for the others.
class Factor {
 public:
  Factor(double value, YokeType type)
      : wide_(value), narrow_(static_cast<float>(value)), is_wide_(type == YOKE_F64) {}
  const void* address() const { return is_wide_ ? static_cast<const void*>(&wide_) : &narrow_; }

 private:
  double wide_;
  float narrow_;
  bool is_wide_;
};

// Throws unless a library's `status` is 0. If the device has failed, that is the error.
void check_library(int status, const char* call, const char* text, NativeStream stream);

// Enqueues the task on the current device, or returns false with nothing done.
template <class Task>
using LibraryCall = bool(const plugin::Host&, LibraryHandles&, NativeStream, const Task&);

namespace vendor {

bool multiply(const plugin::Host& host, LibraryHandles& handles, NativeStream stream,
              const Gemm& task);
// Null if the plugin has no library for it.
extern LibraryCall<YokeConvolution>* const kConvolve;

}  // namespace vendor
}  // namespace yoke::gpu
