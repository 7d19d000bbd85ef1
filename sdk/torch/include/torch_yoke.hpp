// What a vendor's operators need from the device "yoke". Any thread may call anything here.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include <yoke/stream.hpp>

namespace torch_yoke {

// Returns the Yoke device behind a tensor's device. An operator is registered for all plugins at
// once, so it checks this to see whether the device is its vendor's.
YOKE_API yoke::Device device_of(c10::Device device);

// Returns this thread's current stream on the device. Launch kernels on its `native_handle()`.
YOKE_API yoke::Stream current_stream(c10::Device device);

// Runs the operator as if the vendor had no kernel for it: with Yoke's own, or else on the CPU.
YOKE_API void fall_back(const c10::OperatorHandle& op, torch::jit::Stack* stack);

}  // namespace torch_yoke
