#include "operators/operator_info.hpp"

namespace torch_yoke {
namespace {

struct OperatorRegistry {
  std::mutex mutex;
  std::unordered_map<c10::OperatorName, OperatorInfo> infos;
};

OperatorRegistry& operator_registry() {
  static auto* const one = new OperatorRegistry;
  return *one;
}

bool is_pytorchs(const c10::OperatorName& op) { return op.name.starts_with("aten::"); }

// A normalisation leaves its running statistics alone unless it is training. Nothing is known of
// another library's operator, so it too may write only some elements.
HostCall::Writes writes_of(const c10::OperatorName& op) {
  constexpr std::array kWords = {"index", "scatter", "masked", "put", "tril", "triu", "norm"};
  const auto is_in_name = [&](const char* word) { return op.name.find(word) != std::string::npos; };
  const bool picks = !is_pytorchs(op) || std::ranges::any_of(kWords, is_in_name);
  return picks ? HostCall::Writes::some : HostCall::Writes::all;
}

bool is_type_argument(const c10::Argument& argument) {
  const c10::TypePtr& type = argument.real_type();
  const auto* const optional = type->castRaw<c10::OptionalType>();
  return (optional != nullptr ? optional->getElementType() : type)->kind() ==
         c10::TypeKind::ScalarTypeType;
}

OperatorInfo::Argument describe(const c10::OperatorName& op, const c10::Argument& argument) {
  const auto has = [&](const char* word) {
    return argument.name().find(word) != std::string::npos;
  };
  // Batch normalisation's schemas don't declare that it writes the running statistics.
  const bool written =
      (argument.alias_info() != nullptr && argument.alias_info()->isWrite()) || has("running_");
  using Use = HostCall::Use;
  return {!written                               ? Use::read
          : argument.is_out() && is_pytorchs(op) ? Use::out
                                                 : Use::updated,
          has("indices") || has("length") || has("batch_sizes") || has("scalars") || has("philox"),
          argument.type()->isSubtypeOf(*c10::OptionalType::create(c10::GeneratorType::get())),
          is_type_argument(argument)};
}

}  // namespace

OperatorInfo& info_of(const c10::OperatorHandle& op) {
  const std::lock_guard lock(operator_registry().mutex);
  const auto [entry, is_new] = operator_registry().infos.try_emplace(op.operator_name());
  OperatorInfo& info = entry->second;
  // A library may have been unloaded, and the name defined again.
  if (is_new || info.arguments.size() != op.schema().arguments().size()) {
    info.arguments.clear();
    for (const c10::Argument& argument : op.schema().arguments()) {
      info.arguments.push_back(describe(op.operator_name(), argument));
    }
    info.writes = writes_of(op.operator_name());
    info.native = native_kernel_of(op.operator_name());
    info.for_cuda_types = composition_for_cuda_types(op.operator_name());
    info.on_device = device_operator_named(op.operator_name());
  }
  return info;
}

std::vector<std::tuple<std::string, std::int64_t, double>> fallback_times(bool reset) {
  std::vector<std::tuple<std::string, std::int64_t, double>> times;
  const std::lock_guard lock(operator_registry().mutex);
  for (auto& [name, info] : operator_registry().infos) {
    if (info.calls != 0) {
      times.emplace_back(c10::toString(name), info.calls,
                         1e-9 * static_cast<double>(info.nanoseconds));
    }
    if (reset) info.calls = info.nanoseconds = 0;
  }
  return times;
}

}  // namespace torch_yoke
