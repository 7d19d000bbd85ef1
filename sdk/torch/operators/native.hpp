// Operators that a plugin's hooks can do. They are tried from within the fallback, so that a
// vendor's kernel takes their place as it does any other's.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include "device/devices.hpp"

namespace torch_yoke {

// Carries out the operator on the stack and returns true, or declines and leaves all as it was.
using NativeKernel = bool (*)(torch::jit::Stack& stack);
// Returns null if no hook can do the operator.
NativeKernel native_kernel_of(const c10::OperatorName& name);

bool fill_natively(const at::Tensor& self, const at::Scalar& value);

// Returns a generator for the CPU's kernels, whose whole state is drawn from Yoke's.
at::Generator host_generator_from(yoke::Generator generator);

}  // namespace torch_yoke
