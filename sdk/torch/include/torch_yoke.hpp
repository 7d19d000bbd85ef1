// What a vendor's operators need from the device "yoke". Any thread may call anything here.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include <yoke/stream.hpp>

namespace torch_yoke {

// The device behind a tensor's. An operator is registered for all plugins, so it looks at this.
YOKE_API yoke::Device device_of(c10::Device device);

// Where this thread's work on that device goes. Launch kernels on its `native_handle()`.
YOKE_API yoke::Stream current_stream(c10::Device device);

// Runs the operator on the CPU, as if it had no kernel for "yoke".
YOKE_API void fall_back(const c10::OperatorHandle& op, torch::jit::Stack* stack);

}  // namespace torch_yoke
