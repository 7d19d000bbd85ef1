// Calls that only CUDA's kernels accept, and that wider floats don't explain: a result in another
// type than the inputs, or a kind of number that the CPU's kernel lacks. Each is composed of other
// operators on the device.
#pragma once

#include <ATen/core/function_schema.h>

#include "operators/boxed.hpp"

namespace torch_yoke {

// Returns the values of the operator's one result, or an undefined tensor for a call that the CPU's
// kernel should take or refuse. `out` is undefined unless the caller has given one.
using Composition = at::Tensor (*)(Values arguments, const at::Tensor& out);

// Returns null if the operator has no such calls.
Composition composition_for_cuda_types(const c10::OperatorName& name);

// Carries out the operator on the stack and returns true, or declines and leaves all as it was.
bool try_composed(Composition compose, const c10::FunctionSchema& schema, torch::jit::Stack& stack);

}  // namespace torch_yoke
