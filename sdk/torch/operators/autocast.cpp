// Autocast, with the lists of operators that PyTorch has for accelerators.
#include <ATen/autocast_mode.h>

#include <span>

#include "device/devices.hpp"
#include "operators/register.hpp"

namespace torch_yoke {
namespace {

enum class Policy { narrow, f32, widest };

template <Policy kPolicy>
void cast_and_call(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const c10::impl::ExcludeDispatchKeyGuard once(c10::DispatchKey::AutocastPrivateUse1);
  const auto arguments = std::span(*stack).last(op.schema().arguments().size());
  at::ScalarType type =
      kPolicy == Policy::f32 ? at::kFloat : at::autocast::get_autocast_dtype(kYoke);
  for (const c10::IValue& value : arguments) {
    if (kPolicy == Policy::widest && value.isTensor() && value.toTensor().defined()) {
      type = at::autocast::prioritize(type, value.toTensor(), kYoke);
    }
  }
  for (c10::IValue& value : arguments) {
    if (value.isTensor()) value = at::autocast::cached_cast(type, value.toTensor(), kYoke);
    if (value.isTensorList()) {
      value = at::autocast::cached_cast(type, at::TensorList(value.toTensorVector()), kYoke);
    }
  }
  op.callBoxed(stack);
}

// The operator has an argument "dtype", and converts its input itself. The caller's choice stands.
void ask_for_f32(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const c10::impl::ExcludeDispatchKeyGuard once(c10::DispatchKey::AutocastPrivateUse1);
  const auto arguments = std::span(*stack).last(op.schema().arguments().size());
  const bool is_eligible = at::autocast::is_eligible(arguments[0].toTensor(), kYoke);
  for (std::size_t i = 0; is_eligible && i < arguments.size(); ++i) {
    if (op.schema().arguments()[i].name() == "dtype" && arguments[i].isNone())
      arguments[i] = at::kFloat;
  }
  op.callBoxed(stack);
}

template <c10::BoxedKernel::BoxedKernelFunction* kKernel>
void register_policy(torch::Library& aten, std::initializer_list<std::string> names) {
  for (std::string name : names) {
    if (name.ends_with('.')) name.pop_back();
    aten.impl(name.c_str(), torch::CppFunction::makeFromBoxedFunction<kKernel>());
  }
}

}  // namespace

void register_autocast() {
  constexpr auto kKey = c10::DispatchKey::AutocastPrivateUse1;
  library_for("_", kKey).fallback(torch::CppFunction::makeFallthrough());
  torch::Library& aten = library_for("aten", kKey);
#define YOKE_NAME(name, ...) std::string(#name) + "." + #__VA_ARGS__,
#define YOKE_GIVEN_NAME(function, name, ...) name,
  register_policy<cast_and_call<Policy::narrow>>(aten, {AT_FORALL_LOWER_PRECISION_FP(YOKE_NAME)});
  register_policy<cast_and_call<Policy::f32>>(aten, {AT_FORALL_FP32(YOKE_NAME)});
  register_policy<ask_for_f32>(aten, {AT_FORALL_FP32_SET_OPT_DTYPE(YOKE_NAME)});
  register_policy<cast_and_call<Policy::f32>>(
      aten, {AT_FORALL_DIFFERENT_REDISPATCH_SIGNATURE(YOKE_GIVEN_NAME)});
  register_policy<cast_and_call<Policy::widest>>(aten, {AT_FORALL_PROMOTE(YOKE_NAME)});
#undef YOKE_GIVEN_NAME
#undef YOKE_NAME
  // CUDA has this one beside the lists.
  if (c10::Dispatcher::singleton().findSchema({"aten::linalg_matrix_sqrth", ""})) {
    register_policy<cast_and_call<Policy::f32>>(aten, {"linalg_matrix_sqrth"});
  }
  // CUDA's autocast refuses this operator, but the CPU's kernel can run it safely.
  register_policy<cast_and_call<Policy::f32>>(aten, {"binary_cross_entropy"});
}

}  // namespace torch_yoke
