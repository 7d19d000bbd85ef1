#include "graphs/operators.hpp"

#include <torch/csrc/distributed/c10d/Work.hpp>

#include "device/memory.hpp"
#include "device/register.hpp"
#include "device/streams.hpp"
#include "graphs/recording.hpp"
#include "operators/boxed.hpp"

namespace torch_yoke {
namespace {

using at::Tensor;
using torch::jit::Stack;
using Arguments = c10::ArrayRef<c10::IValue>;

constexpr c10::DispatchKeySet kDeviceKeys(c10::DispatchKey::PrivateUse1);

// Returns null unless the call is on a stream that is being captured.
std::shared_ptr<Recording> recording_for(std::string_view name, Arguments arguments) {
  auto recording = std::static_pointer_cast<Recording>(Capture::active());
  if (!recording) return nullptr;
  bool is_captured = false;
  bool follows_capture = false;
  const auto note = [&](c10::Device device) {
    is_captured |= device.type() == kYoke && recording->has(current_stream_on(device.index()));
  };
  for (const c10::IValue& argument : arguments) {
    if (argument.isDevice()) note(argument.toDevice());
    for_each_tensor(argument, [&](const Tensor& tensor) {
      note(tensor.device());
      follows_capture |= recording->has_written(tensor);
    });
  }
  if (is_captured) return recording;
  if (follows_capture) {
    refuse_in_capture(*recording, name,
                      "it uses a result of the capture, on a stream that hasn't waited for the "
                      "captured stream");
  }
  return nullptr;
}

bool is_collective(const c10::FunctionSchema& schema) {
  return schema.name().starts_with("c10d::") || schema.name().starts_with("yoke::all_reduce");
}

bool returns_only_numbers(const c10::FunctionSchema& schema) {
  return !schema.returns().empty() && std::ranges::all_of(schema.returns(), [](const auto& result) {
    return result.type()->isSubtypeOf(*c10::NumberType::get()) ||
           result.type()->isSubtypeOf(*c10::BoolType::get());
  });
}

bool has_data_dependent_shape(const c10::OperatorHandle& op, Arguments arguments) {
  const std::string& name = op.schema().name();
  if (name == "aten::index") {
    bool has_mask = false;
    for_each_tensor(arguments[1], [&](const Tensor& index) {
      has_mask |= index.scalar_type() == at::kBool || index.scalar_type() == at::kByte;
    });
    return has_mask;
  }
  if (!op.hasTag(at::Tag::dynamic_output_shape)) return false;
  return name != "aten::repeat_interleave" || arguments.back().isNone();
}

// Returns whether the copy is to or from pinned memory that each replay has to use. One number that
// is copied from other host memory becomes a constant.
bool check_copy(const Capture& capture, Arguments arguments) {
  const Tensor& from = arguments[0].toTensor();
  const Tensor& to = arguments[1].toTensor();
  if (!from.is_cpu() && !to.is_cpu()) return false;
  if (arguments[2].toBool() && is_pinned((to.is_cpu() ? to : from).storage().data())) return true;
  if (from.is_cpu() && from.dim() == 0) return false;
  refuse_in_capture(
      capture, to.is_cpu() ? "a copy to the CPU" : "a copy from the CPU",
      c10::str(kWaitsForDevice, ", unless it is non_blocking and the CPU tensor is pinned"));
}

void check_operator(const Capture& capture, const c10::OperatorHandle& op, Arguments arguments) {
  const c10::FunctionSchema& schema = op.schema();
  const std::string& name = schema.name();
  if (name == "aten::_local_scalar_dense")
    refuse_in_capture(capture, "reading a tensor's value, as item() does,", kWaitsForDevice);
  if (returns_only_numbers(schema) || (is_collective(schema) && name.ends_with("barrier")))
    refuse_in_capture(capture, name, kWaitsForDevice);
  if (has_data_dependent_shape(op, arguments)) {
    refuse_in_capture(capture, name,
                      c10::str("the shape of its result depends on data, so ", kWaitsForDevice));
  }
  if (name == "c10d::send" || name.starts_with("c10d::recv"))
    refuse_in_capture(capture, name, "a graph holds collectives, but no sends or receives");
}

// The schemas of collectives and of batch normalisation don't declare what they write.
bool may_write(const c10::FunctionSchema& schema, const c10::Argument& argument) {
  return (argument.alias_info() != nullptr && argument.alias_info()->isWrite()) ||
         is_collective(schema) || argument.name().starts_with("running_") ||
         (schema.name() == "aten::_copy_from" && argument.name() == "dst");
}

// A replay has nobody to hand a collective's work to, so the collective's step includes the wait.
void run_collective(const c10::OperatorHandle& op, Stack& stack) {
  op.redispatchBoxed(kDeviceKeys, &stack);
  if (stack.empty() || !stack.back().isCustomClass() ||
      !stack.back().toObjectRef().getSlot(0).isCapsule())
    return;
  if (const auto work = stack.back().toCustomClass<c10d::Work>()) work->wait();
}

// Views, and the operators that only read or change a tensor's layout, leave nothing to replay.
bool does_work(const c10::OperatorHandle& op) {
  const c10::FunctionSchema& schema = op.schema();
  if (!schema.name().starts_with("aten::")) return true;
  const bool is_view = std::ranges::any_of(schema.returns(), [](const c10::Argument& result) {
    return result.alias_info() != nullptr && !result.alias_info()->isWrite();
  });
  if (is_view || op.hasTag(at::Tag::inplace_view) || schema.name() == "aten::record_stream")
    return false;
  return !returns_only_numbers(schema) || op.hasTag(at::Tag::data_dependent_output);
}

void intercept(const c10::OperatorHandle& op, c10::DispatchKeySet keys, Stack* stack) {
  keys =
      keys & c10::DispatchKeySet(c10::DispatchKeySet::FULL_AFTER, c10::DispatchKey::BackendSelect);
  if (keys.highestPriorityTypeId() != c10::DispatchKey::PrivateUse1 ||
      !record_if_capturing(op, *stack)) {
    op.redispatchBoxed(keys, stack);
  }
}

}  // namespace

bool record_if_capturing(const c10::OperatorHandle& op, Stack& stack) {
  const c10::FunctionSchema& schema = op.schema();
  const Arguments arguments = torch::jit::last(stack, schema.arguments().size());
  const std::shared_ptr<Recording> recording = recording_for(schema.name(), arguments);
  if (!recording) return false;
  check_operator(*recording, op, arguments);

  Recording::Call call{c10::toString(op.operator_name()),
                       [op](Stack& own) { op.redispatchBoxed(kDeviceKeys, &own); },
                       {}};
  for (const c10::Argument& argument : schema.arguments()) {
    call.writes.push_back(may_write(schema, argument));
    // Attention's backward pass reads the random state that the forward pass left on the CPU.
    call.shares_host_memory |= argument.name().starts_with("philox_");
  }
  if (schema.name() == "aten::_copy_from")
    call.shares_host_memory = check_copy(*recording, arguments);
  if (is_collective(schema)) {
    call.run = [op](Stack& own) { run_collective(op, own); };
    call.uses_other_threads = true;
  }
  recording->add(std::move(call), stack);
  return true;
}

bool record_if_capturing(const char* name, const std::function<void(Stack&)>& run, Stack& stack) {
  const std::shared_ptr<Recording> recording = recording_for(name, stack);
  if (!recording) return false;
  recording->add({name, run, std::vector<bool>(stack.size())}, stack);
  return true;
}

// BackendSelect is the last key before the device's own, and only factories have kernels there.
// The kernels stay, since another thread may be in the middle of calling one.
void intercept_kernels() {
  constexpr auto kKey = c10::DispatchKey::BackendSelect;
  c10::Dispatcher& dispatcher = c10::Dispatcher::singleton();
  for (const c10::OperatorName& name :
       dispatcher.getRegistrationsForDispatchKey(c10::DispatchKey::PrivateUse1)) {
    const std::optional<c10::OperatorHandle> op = dispatcher.findSchema(name);
    if (!op || op->hasKernelForDispatchKey(kKey) || !does_work(*op)) continue;
    immortal<std::vector<c10::RegistrationHandleRAII>>()->push_back(
        dispatcher.registerImpl(name, kKey, c10::KernelFunction::makeFromBoxedFunction<intercept>(),
                                std::nullopt, nullptr, "registered by torch_yoke for graphs"));
  }
}

}  // namespace torch_yoke
