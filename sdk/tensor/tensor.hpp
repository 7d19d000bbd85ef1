// What all of Yoke's own kernels take: strided tensors, and a stream on a device with a compiler.
#pragma once

#include <yoke/program.hpp>

#include <stdexcept>

namespace yoke::tensor {

class Compiler;

using Sizes = std::span<const std::int64_t>;

// A view of a device's memory. The strides are in elements, and none is negative.
struct Tensor {
  void* data = nullptr;
  DType type = DType::f32;
  Sizes sizes;
  Sizes strides;
};

// Where a kernel is launched.
struct Target {
  Compiler& compiler;
  const Stream& stream;
  // Is set after the launch of a kernel that may record a failure.
  std::atomic<bool>& may_have_failed;
  // Keeps the vendor's libraries out, so that the bits are the same on every device.
  bool reproducible = false;
};

// Thrown, before the launch, for work that a kernel can't do: a type that it lacks, shapes that
// don't fit together, or a source that the device's compiler refuses.
class Unsupported : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline void require(bool condition, const char* what = "arguments that no kernel takes") {
  if (!condition) throw Unsupported(what);
}

inline bool is_float(DType type) { return type >= DType::f8e4m3; }

inline std::int64_t divide_up(std::int64_t count, std::int64_t by) { return (count + by - 1) / by; }

}  // namespace yoke::tensor
