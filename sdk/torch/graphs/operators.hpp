// Takes operators into the active capture, and refuses those that no replay could repeat.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

#include <yoke/error.hpp>

namespace torch_yoke {

// If the operator's stream is being captured, this runs and records it, and returns true. Otherwise
// it leaves the stack as it was. The device's fallback calls it first.
bool record_if_capturing(const c10::OperatorHandle& op, torch::jit::Stack& stack);

// Does the same for a function that is no operator. The stack is its arguments, and it writes none.
YOKE_API bool record_if_capturing(const char* name,
                                  const std::function<void(torch::jit::Stack&)>& run,
                                  torch::jit::Stack& stack);

// Makes each operator that has its own kernel for the device, such as a vendor's, pass through
// `record_if_capturing` too. A program that captures no graph never pays for that.
void intercept_kernels();

}  // namespace torch_yoke
