// The library hooks over CLBlast, which is opened when a task first needs it.
#pragma once

#include "opencl/context.hpp"

namespace yoke::opencl {

// Any thread may call this. With no queue, a call blocks until its result is written.
class ClBlast {
 public:
  // Throws if YOKE_OPENCL_CLBLAST has a bad value.
  explicit ClBlast(const plugin::Host& host);

  YokeStatus matmul(Context& context, cl_command_queue queue, const YokeMatmul& task);
  YokeStatus convolution(Context& context, cl_command_queue queue, const YokeConvolution& task);

 private:
  bool takes(const Device& device, YokeType type);

  plugin::Host host_;
  std::string devices_ = "gpu";
  std::once_flag opened_;
  void* library_ = nullptr;
};

}  // namespace yoke::opencl
