#include "operators/widening.hpp"

#include <ATen/ATen.h>

#include "operators/boxed.hpp"
#include "operators/register.hpp"

namespace torch_yoke {
namespace {

// ---- A call on wider copies ----

bool is_narrow(at::ScalarType type) {
  return at::isReducedFloatingType(type) || (at::isComplexType(type) && at::elementSize(type) == 4);
}

at::ScalarType wider_type(at::ScalarType type) {
  if (!is_narrow(type)) return type;
  return at::isComplexType(type) ? at::kComplexFloat : at::kFloat;
}

// Returns the type of a result that the wide call gave as `type`, where the narrow call has the
// type `precision`. The complex results of bfloat16 stay wide, as they do on CUDA.
at::ScalarType rounded_type(at::ScalarType type, at::ScalarType precision) {
  if (!is_narrow(precision)) return type;
  if (type == at::kFloat) return c10::toRealValueType(precision);
  if (type != at::kComplexFloat) return type;
  if (at::isComplexType(precision)) return precision;
  return precision == at::kHalf ? at::kComplexHalf : type;
}

// Returns the type that the call asks for, or else that of its first tensor of floats. As in
// PyTorch's promotion, a scalar counts only if there is no other.
at::ScalarType precision_of(const OperatorInfo& info, Values arguments) {
  at::Tensor first;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (info.arguments[i].is_type && arguments[i].isInt()) return arguments[i].toScalarType();
    for_each_tensor(arguments[i], [&](const at::Tensor& tensor) {
      const bool counts = tensor.is_floating_point() || tensor.is_complex();
      if (counts && (!first.defined() || (first.dim() == 0 && tensor.dim() != 0))) first = tensor;
    });
  }
  return first.defined() ? first.scalar_type() : at::kFloat;
}

// Writes only the elements that differ, since other work may be writing the rest.
void write_changes(const at::Tensor& to, const at::Tensor& before, const at::Tensor& after) {
  const auto bits = [](const at::Tensor& tensor) {
    const std::size_t bytes = tensor.itemsize();
    return tensor.view(bytes == 1 ? at::kChar : bytes == 2 ? at::kShort : at::kInt);
  };
  const at::Tensor changed = bits(after).ne(bits(before));
  bits(to).masked_scatter_(changed, bits(after).masked_select(changed));
}

void run_cpu_kernel(const c10::OperatorHandle& op, torch::jit::Stack& stack) {
  op.redispatchBoxed(c10::DispatchKeySet(c10::DispatchKey::CPU), &stack);
}

void run_composite_kernel(const c10::OperatorHandle& op, torch::jit::Stack& stack) {
  op.callBoxedForDispatchKey(c10::DispatchKey::CompositeImplicitAutograd, stack);
}

struct Widening {
  // A new result has the precision at its own index, or else the last one.
  c10::SmallVector<at::ScalarType, 3> precisions;
  // The tensors of these arguments keep their type.
  std::span<const std::string_view> kept = {};
};

void call_widened(const c10::OperatorHandle& op, const OperatorInfo& info, torch::jit::Stack& stack,
                  const Widening& widening,
                  void (*run)(const c10::OperatorHandle&, torch::jit::Stack&)) {
  struct Copy {
    at::Tensor narrow;
    at::Tensor wide;
    bool is_read = false;
    bool is_written = false;
    at::Tensor before = {};  // This is defined where only the changes are to be written.
  };
  std::vector<Copy> copies;
  std::vector<at::Tensor> written;
  const Values arguments = last_of(stack, info.arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = op.schema().arguments()[i];
    const HostCall::Use use = info.arguments[i].use;
    const bool is_kept = std::ranges::count(widening.kept, argument.name()) != 0;
    if (info.arguments[i].is_type && arguments[i].isInt())
      arguments[i] = wider_type(arguments[i].toScalarType());
    map_tensors(arguments[i], [&](const at::Tensor& tensor) {
      if (use != HostCall::Use::read) written.push_back(tensor);
      if (is_kept || !is_narrow(tensor.scalar_type())) return tensor;
      auto copy =
          std::ranges::find_if(copies, [&](const Copy& one) { return one.narrow.is_same(tensor); });
      if (copy == copies.end())
        copy = copies.insert(copy, {tensor, tensor.to(wider_type(tensor.scalar_type()))});
      copy->is_read |= use != HostCall::Use::out;
      copy->is_written |= use != HostCall::Use::read;
      if (copy->is_read && copy->is_written && info.writes == HostCall::Writes::some &&
          !tensor.is_conj() && !tensor.is_neg()) {
        copy->before = copy->wide.to(tensor.scalar_type());
      }
      return copy->wide;
    });
  }

  run(op, stack);

  for (const Copy& copy : copies) {
    if (!copy.is_written) continue;
    if (copy.before.defined() && copy.before.sizes() == copy.wide.sizes()) {
      write_changes(copy.narrow, copy.before, copy.wide.to(copy.narrow.scalar_type()));
      continue;
    }
    if (copy.narrow.sizes() != copy.wide.sizes()) copy.narrow.resize_(copy.wide.sizes());
    copy.narrow.copy_(copy.wide);
  }
  const Values results = last_of(stack, op.schema().returns().size());
  for (std::size_t i = 0; i < results.size(); ++i) {
    const at::ScalarType precision =
        widening.precisions[std::min(i, widening.precisions.size() - 1)];
    map_tensors(results[i], [&](const at::Tensor& result) {
      for (const Copy& copy : copies) {
        if (copy.is_written && copy.wide.is_same(result)) return copy.narrow;
      }
      const auto is_result = [&](const at::Tensor& tensor) { return tensor.is_same(result); };
      if (std::ranges::any_of(written, is_result)) return result;
      return result.to(rounded_type(result.scalar_type(), precision));
    });
  }
}

// ---- Operators that are always widened ----

at::Tensor tensor_named(const c10::FunctionSchema& schema, Values arguments, const char* name) {
  const std::optional<int> index = schema.argumentIndexWithName(name);
  return index && arguments[*index].isTensor() ? arguments[*index].toTensor() : at::Tensor();
}

// For a 16-bit input, CUDA's statistics are 32-bit floats and its parameters may have either type.
// The CPU's kernels give such statistics only with 32-bit parameters, and then take the input as it
// is.
std::optional<Widening> widening_of_norm(const c10::FunctionSchema& schema, Values arguments) {
  static constexpr std::array<std::string_view, 3> kLikeInput = {"input", "grad_out", "out"};
  const at::Tensor input = tensor_named(schema, arguments, "input");
  if (!input.defined() ||
      (input.scalar_type() != at::kHalf && input.scalar_type() != at::kBFloat16))
    return std::nullopt;
  if (schema.name() == "aten::batch_norm_update_stats") return Widening{{at::kFloat}};
  const at::Tensor weight = tensor_named(schema, arguments, "weight");
  const at::Tensor bias = tensor_named(schema, arguments, "bias");
  const at::Tensor& parameter = weight.defined() ? weight : bias.defined() ? bias : input;
  Widening widening{{input.scalar_type(),
                     schema.name().ends_with("backward") ? parameter.scalar_type() : at::kFloat}};
  if (weight.defined()) widening.kept = kLikeInput;
  return widening;
}

std::optional<Widening> widening_by_name(const c10::FunctionSchema& schema,
                                         const OperatorInfo& info, Values arguments) {
  const std::string& name = schema.name();
  if (!name.starts_with("aten::")) return std::nullopt;
  if (name.find("batch_norm") != std::string::npos || name.find("layer_norm") != std::string::npos)
    return widening_of_norm(schema, arguments);
  // The CPU's transforms don't dispatch on the type, so they have no error to recognise.
  if (name.starts_with("aten::_fft_")) return Widening{{precision_of(info, arguments)}};
  return std::nullopt;
}

void fourier_transform(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
  const at::ScalarType type =
      last_of(*stack, op.schema().arguments().size())[0].toTensor().scalar_type();
  if (type != at::kHalf && type != at::kBFloat16) return run_composite_kernel(op, *stack);
  // CUDA's results for bfloat16 are 32-bit floats.
  call_widened(op, info_of(op), *stack, {{type == at::kHalf ? at::kHalf : at::kFloat}},
               run_composite_kernel);
}

// ---- Operators that are widened once the CPU has refused them ----

// Returns a bit for each narrow type among the arguments.
std::uint64_t narrow_types_in(const OperatorInfo& info, Values arguments) {
  static_assert(static_cast<int>(at::ScalarType::NumOptions) <= 64);
  std::uint64_t types = 0;
  const auto add = [&](at::ScalarType type) {
    if (is_narrow(type)) types |= std::uint64_t{1} << static_cast<int>(type);
  };
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (info.arguments[i].is_type && arguments[i].isInt()) add(arguments[i].toScalarType());
    for_each_tensor(arguments[i], [&](const at::Tensor& tensor) { add(tensor.scalar_type()); });
  }
  return types;
}

template <class Predicate>
bool any_tensor(Values values, const Predicate& predicate) {
  bool found = false;
  for (const c10::IValue& value : values) {
    for_each_tensor(value, [&](const at::Tensor& tensor) { found = found || predicate(tensor); });
  }
  return found;
}

// CUDA moves 8-bit floats and doesn't compute with them, so arithmetic on them stays an error.
bool may_widen(const c10::FunctionSchema& schema, Values arguments) {
  constexpr std::array kMoves = {"index", "scatter", "gather", "masked", "flip", "where"};
  const auto is_in_name = [&](const char* word) {
    return schema.name().find(word) != std::string::npos;
  };
  const auto is_float8 = [](const at::Tensor& tensor) {
    return tensor.is_floating_point() && tensor.itemsize() == 1;
  };
  return !any_tensor(arguments, is_float8) || std::ranges::any_of(kMoves, is_in_name);
}

// This is the error of PyTorch's AT_DISPATCH macros, with which other libraries' kernels choose
// their types too.
bool is_lacking_type(const c10::NotImplementedError& error) {
  return error.msg().find("not implemented for '") != std::string::npos;
}

// What a kernel may change before it finds that it lacks a type. Copying the tensors is costly, so
// that stops once the kernel has accepted the types.
class Snapshot {
 public:
  Snapshot(const OperatorInfo& info, Values arguments, bool with_tensors)
      : arguments_(arguments.begin(), arguments.end()) {
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      if (arguments[i].isGenerator()) arguments_[i] = arguments[i].toGenerator().clone();
      if (!with_tensors || info.arguments[i].use == HostCall::Use::read) continue;
      if (arguments[i].isTensorList() && has_one_type(arguments[i])) continue;
      for_each_tensor(arguments[i], [&](const at::Tensor& tensor) {
        // Many in-place operators arrive as their `out` form, with the input as the output.
        const auto is_alias = [&](const at::Tensor& other) { return other.is_alias_of(tensor); };
        if (info.arguments[i].use == HostCall::Use::updated ||
            any_tensor(arguments.first(i), is_alias))
          tensors_.emplace_back(tensor, tensor.clone());
      });
    }
  }

  // Pushes the arguments, with the values that they had.
  void restore(torch::jit::Stack& stack) const {
    for (const auto& [tensor, values] : tensors_) tensor.resize_(values.sizes()).copy_(values);
    stack.insert(stack.end(), arguments_.begin(), arguments_.end());
  }

 private:
  // Such a list is refused at its first tensor, and may hold a whole model.
  static bool has_one_type(const c10::IValue& list) {
    const auto differ = [](const c10::IValue& one, const c10::IValue& next) {
      return one.toTensor().dtype() != next.toTensor().dtype();
    };
    const c10::ArrayRef<c10::IValue> tensors = list.toListRef();
    return std::adjacent_find(tensors.begin(), tensors.end(), differ) == tensors.end();
  }

  c10::SmallVector<c10::IValue, 8> arguments_;
  std::vector<std::pair<at::Tensor, at::Tensor>> tensors_;
};

}  // namespace

void call_cpu_kernel(const c10::OperatorHandle& op, OperatorInfo& info, torch::jit::Stack& stack) {
  const Values arguments = last_of(stack, info.arguments.size());
  const std::uint64_t types = narrow_types_in(info, arguments);
  if (types == 0 || !may_widen(op.schema(), arguments)) return run_cpu_kernel(op, stack);
  if (const std::optional<Widening> widening = widening_by_name(op.schema(), info, arguments))
    return call_widened(op, info, stack, *widening, run_cpu_kernel);

  const std::size_t depth = stack.size() - arguments.size();
  // A kernel may return before it looks at the type of an empty tensor.
  const bool proves_types =
      !any_tensor(arguments, [](const at::Tensor& tensor) { return tensor.numel() == 0; });
  const Snapshot snapshot(info, arguments, (types & ~info.accepted_types) != 0);
  try {
    run_cpu_kernel(op, stack);
    if (proves_types) info.accepted_types |= types;
  } catch (const c10::NotImplementedError& refusal) {
    if (!is_lacking_type(refusal)) throw;
    stack.resize(depth);
    snapshot.restore(stack);
    const Widening widening{{precision_of(info, last_of(stack, info.arguments.size()))}};
    try {
      return call_widened(op, info, stack, widening, run_cpu_kernel);
    } catch (const c10::NotImplementedError& error) {
      if (!is_lacking_type(error)) throw;
    }
    // The first error is the one that names the caller's type.
    throw;
  }
}

void register_fourier_transforms() {
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): a library lasts as the process does
  for (const auto key : {c10::DispatchKey::PrivateUse1, c10::DispatchKey::AutogradPrivateUse1}) {
    torch::Library& aten = library_for("aten", key);
    for (const char* kind : {"fft", "ifft", "rfft", "irfft", "hfft", "ihfft"}) {
      for (const char* form : {"", ".out", "2", "2.out", "n", "n.out"}) {
        aten.impl(c10::str("fft_", kind, form).c_str(),
                  torch::CppFunction::makeFromBoxedFunction<fourier_transform>());
      }
    }
  }
}

}  // namespace torch_yoke
