// Takes every operator that the vendor has no kernel for. It runs on the device if it can, and
// otherwise on the CPU.
#include <ATen/SDPBackend.h>
#include <ATen/native/transformers/attention.h>
#include <ATen/ops/_fused_sdp_choice_native.h>
#include <ATen/ops/conj_physical.h>

#include <chrono>
#include <torch_yoke.hpp>

#include "device/generator.hpp"
#include "graphs/operators.hpp"
#include "operators/allocation_redirect.hpp"
#include "operators/boxed.hpp"
#include "operators/operator_info.hpp"
#include "operators/register.hpp"
#include "operators/widening.hpp"

namespace torch_yoke {
namespace {

c10::Device device_in(const c10::OperatorHandle& op, const OperatorInfo& info, Values arguments) {
  std::optional<c10::Device> own;
  std::optional<c10::Device> other_device;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for_each_tensor(arguments[i], [&](const at::Tensor& tensor) {
      if (!own && tensor.device().type() == kYoke) own = tensor.device();
      const bool tolerated = tensor.is_cpu() &&
                             (tensor.dim() == 0 || info.arguments[i].may_be_on_cpu) &&
                             info.arguments[i].use == HostCall::Use::read;
      if (tensor.device() != own && !tolerated) other_device = tensor.device();
    });
    if (!own && arguments[i].isDevice() && arguments[i].toDevice().type() == kYoke)
      own = arguments[i].toDevice();
  }
  TORCH_CHECK(own, op.operator_name(), " has no tensor on a yoke device");
  TORCH_CHECK(!other_device, "Expected all tensors to be on the same device, but ",
              op.operator_name(), " got ", *own, " and ", *other_device);
  return {kYoke, checked_index(own->index())};
}

// `info` describes the operator's arguments, and receives the time that the call takes.
void run_on_host(const c10::OperatorHandle& op, OperatorInfo& info, torch::jit::Stack& stack) {
  const auto start = std::chrono::steady_clock::now();
  const Values arguments = last_of(stack, info.arguments.size());
  const c10::Device device = device_in(op, info, arguments);
  TORCH_CHECK_NOT_IMPLEMENTED(
      op.hasComputedKernelForDispatchKey(c10::DispatchKey::CPU), op.operator_name(),
      " has no kernel for yoke devices, and none for the CPU to fall back on");
  HostCall call(device, info.writes);
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    for_each_tensor(arguments[i], [&](const at::Tensor& tensor) {
      if (!tensor.is_cpu()) call.add(tensor, info.arguments[i].use);
    });
  }
  call.begin();
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    c10::IValue& value = arguments[i];
    if (info.arguments[i].is_generator) {
      value = host_generator_from(generator_for(value.toOptional<at::Generator>(), device));
    } else if (value.isDevice()) {
      value = c10::Device(c10::kCPU);
    } else {
      map_tensors(value, [&](const at::Tensor& tensor) {
        return tensor.is_cpu() ? tensor : call.host_tensor_of(tensor);
      });
    }
  }
  {
    const AllocationRedirect redirect(device.index());
    const c10::impl::ExcludeDispatchKeyGuard below(
        c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::autocast_dispatch_keyset);
    call_cpu_kernel(op, info, stack);
  }
  call.write_back();
  for (c10::IValue& result : last_of(stack, op.schema().returns().size())) {
    map_tensors(result, [&](at::Tensor tensor) { return call.result_for(std::move(tensor)); });
  }
  call.end();
  info.record_fallback(start);
}

// Runs the operator with the plugin's hooks or Yoke's own kernels, if either takes the call.
bool run_on_device(const c10::OperatorHandle& op, OperatorInfo& info, torch::jit::Stack& stack) {
  if (info.native != nullptr) {
    const yoke::FallbackScope scope(info);
    if (info.native(stack)) return true;
  }
  return info.on_device != nullptr &&
         try_on_device(*info.on_device, op.schema(),
                       device_in(op, info, last_of(stack, info.arguments.size())), stack);
}

c10::OperatorHandle operator_named(const char* name) {
  return c10::Dispatcher::singleton().findSchemaOrThrow(name, "");
}

// PyTorch sends a device's convolutions to two operators that the CPU has under other names.
void convolution(const c10::OperatorHandle& own, torch::jit::Stack* stack) {
  if (run_on_device(own, info_of(own), *stack)) return;
  static const c10::OperatorHandle op = operator_named("aten::convolution");
  run_on_host(op, info_of(op), *stack);
}

void convolution_backward(const c10::OperatorHandle& own, torch::jit::Stack* stack) {
  if (run_on_device(own, info_of(own), *stack)) return;
  static const c10::OperatorHandle op = operator_named("aten::convolution_backward");
  const auto first = stack->end() - std::ssize(own.schema().arguments());
  const std::vector<std::int64_t> bias_sizes = {first->toTensor().size(1)};
  stack->insert(first + 3, bias_sizes);
  run_on_host(op, info_of(op), *stack);
}

// A host-driven device chooses its attention kernel as the CPU does. On any
// other, attention that Yoke's own doesn't take is decomposed into products and a softmax, for
// which a vendor may have kernels.
std::int64_t choose_attention(const at::Tensor& query, const at::Tensor& key,
                              const at::Tensor& value, const std::optional<at::Tensor>& mask,
                              double dropout, bool is_causal, std::optional<double> scale,
                              bool grouped) {
  if (query.is_nested()) return static_cast<std::int64_t>(at::SDPBackend::math);
  if (has_attention_for(query, key, value, mask, is_causal, grouped)) {
    return static_cast<std::int64_t>(at::SDPBackend::overrideable);
  }
  // With the decomposition turned off, the CPU would refuse calls for which CUDA has a kernel.
  if (!is_host_driven(query.get_device()) || !at::globalContext().userEnabledMathSDP()) {
    return static_cast<std::int64_t>(at::SDPBackend::math);
  }
  return at::native::_fused_sdp_choice_cpp(query, key, value, mask, dropout, is_causal, scale,
                                           grouped);
}

at::Tensor& conjugate_in_place(at::Tensor& self) {
  return self.is_complex() ? at::conj_physical_out(self, self) : self;
}

}  // namespace

void fall_back(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  if (record_if_capturing(op, *stack)) return;
  OperatorInfo& info = info_of(op);
  if (run_on_device(op, info, *stack)) return;
  if (info.for_cuda_types != nullptr) {
    device_in(op, info, last_of(*stack, info.arguments.size()));
    if (try_composed(info.for_cuda_types, op.schema(), *stack)) return;
  }
  run_on_host(op, info, *stack);
}

void register_fallback() {
  using torch::CppFunction;
  constexpr auto kKey = c10::DispatchKey::PrivateUse1;
  library_for("_", kKey).fallback(CppFunction::makeFromBoxedFunction<fall_back>());
  torch::Library& aten = library_for("aten", kKey);
  aten.impl("convolution_overrideable", CppFunction::makeFromBoxedFunction<convolution>());
  aten.impl("convolution_backward_overrideable",
            CppFunction::makeFromBoxedFunction<convolution_backward>());
  // Without this, PyTorch would decompose these into many operators that each fall back. PyTorch
  // 2.11 would also give some an output that the CPU's kernel warns about.
  for (const char* name :
       {"native_layer_norm", "native_group_norm", "mse_loss", "smooth_l1_loss"}) {
    aten.impl(name, CppFunction::makeFromBoxedFunction<fall_back>());
  }
  // PyTorch's generic kernels for these only raise an error.
  for (const char* name : {"_scaled_dot_product_fused_attention_overrideable",
                           "_scaled_dot_product_fused_attention_overrideable_backward"}) {
    aten.impl(name, CppFunction::makeFromBoxedFunction<fall_back>());
  }
  // PyTorch's generic kernels for these refuse devices that they don't know.
  for (const char* name :
       {"mode.values", "kaiser_window", "kaiser_window.periodic", "kaiser_window.beta"}) {
    aten.impl(name, CppFunction::makeFromBoxedFunction<fall_back>());
  }
  aten.impl("conj_physical_", TORCH_FN(conjugate_in_place));
  register_fourier_transforms();
  at::native::_fused_sdp_choice_stub.set_privateuse1_dispatch_ptr(choose_attention);
}

}  // namespace torch_yoke
