// The operators that Yoke's own kernels carry out, on a device that can compile them. They are
// tried from within the fallback, so that a vendor's kernel takes their place as it does any
// other's.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>

namespace torch_yoke {

struct DeviceOperator;

// Returns null if there is no kernel for the operator.
const DeviceOperator* device_operator_named(const c10::OperatorName& name);

// Carries out the operator on the stack and returns true, or declines and leaves the stack as it
// was.
bool try_on_device(const DeviceOperator& own, const c10::FunctionSchema& schema, c10::Device device,
                   torch::jit::Stack& stack);

// Both enqueue a kernel and return true, or return false if the device has none for these tensors.
// The copy's tensors are on one device, and may differ in type and strides.
bool try_copy_kernel(const at::Tensor& to, const at::Tensor& from);
bool try_fill_kernel(const at::Tensor& to, const at::Tensor& element_on_cpu);

// Whether the device's own attention, whose memory is linear in the length, takes these arguments.
bool has_attention_for(const at::Tensor& query, const at::Tensor& key, const at::Tensor& value,
                       const std::optional<at::Tensor>& mask, bool is_causal, bool grouped);

}  // namespace torch_yoke
