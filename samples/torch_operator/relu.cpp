// A vendor's own kernel for one of PyTorch's operators. The vendor here is sim.
#include <ATen/ops/empty_like.h>
#include <sim/runtime.h>
#include <torch/library.h>

#include <torch_yoke.hpp>

namespace {

struct Launch {
  const SimRuntime* runtime;
  const void* input;
  void* output;
  std::int64_t count;
};

// This runs on the device.
void relu_kernel(void* argument) {
  const std::unique_ptr<Launch> launch(static_cast<Launch*>(argument));
  const auto* input = static_cast<const float*>(launch->runtime->resolve(launch->input));
  auto* output = static_cast<float*>(launch->runtime->resolve(launch->output));
  for (std::int64_t i = 0; i < launch->count; ++i) output[i] = input[i] < 0 ? 0 : input[i];
}

void relu(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const at::Tensor input = stack->back().toTensor();
  const auto* runtime = static_cast<const SimRuntime*>(
      torch_yoke::device_of(input.device()).extension("sim.runtime"));
  // Other plugins' tensors come here too.
  if (runtime == nullptr || input.scalar_type() != at::kFloat || !input.is_contiguous() ||
      input.numel() == 0) {
    return torch_yoke::fall_back(op, stack);
  }
  const at::Tensor output = at::empty_like(input);
  runtime->launch(
      torch_yoke::current_stream(input.device()).native_handle(), relu_kernel,
      new Launch{runtime, input.const_data_ptr(), output.mutable_data_ptr(), input.numel()});
  stack->back() = output;
}

}  // namespace

TORCH_LIBRARY_IMPL(aten, PrivateUse1, library) {
  library.impl("relu", torch::CppFunction::makeFromBoxedFunction<relu>());
}
