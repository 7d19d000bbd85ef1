// Runs a formula: promotes and broadcasts its arguments, and gives each to the kernel by its name.
#include "kernels/pointwise.hpp"

#include <ATen/TensorIterator.h>
#include <ATen/native/TypeProperties.h>

#include "kernels/families.hpp"
#include "tensor/sources.hpp"

namespace torch_yoke {
namespace {

using yoke::tensor::mentions;

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, name) != names.end();
}

bool is_mask(const std::string& name) { return is_one_of(name, {"mask", "condition"}); }

// Scalars such as `alpha` take the type of the other arguments.
bool decides_type(const std::string& name, const c10::IValue& value) {
  if (value.isTensor()) return value.toTensor().defined() && !is_mask(name) && name != "value";
  return value.isScalar() && is_one_of(name, {"self", "other", "exponent", "min", "max", "x"});
}

double largest_of(at::ScalarType type) {
  return AT_DISPATCH_ALL_TYPES_AND3(at::kBool, at::kHalf, at::kBFloat16, type, "largest_of", [] {
    return static_cast<double>(std::numeric_limits<scalar_t>::max());
  });
}

// The CPU's kernels differ in what they do with a scalar that the type can't hold.
bool fits(const at::Scalar& value, at::ScalarType type) {
  if (value.isComplex() || value.type() == at::kUInt64) return false;
  const double number = value.toDouble();
  if (at::isFloatingType(type))
    return !std::isfinite(number) || std::abs(number) <= largest_of(type);
  const double least = type == at::kBool || type == at::kByte ? 0 : -largest_of(type) - 1;
  return !value.isFloatingPoint() && number >= least && number <= largest_of(type);
}

bool is_given(const c10::IValue& value) {
  return value.isTensor() ? value.toTensor().defined() : !value.isNone();
}

// Each operator's formulas, by its name with the namespace.
const std::unordered_map<std::string, std::vector<const Formula*>>& formulas_by_operator() {
  static const auto* const all = [] {
    auto* by_name = new std::unordered_map<std::string, std::vector<const Formula*>>;
    for (const Formula& formula : formulas()) {
      const std::string name = formula.name;
      (*by_name)["aten::" + name.substr(0, name.find(' '))].push_back(&formula);
    }
    return by_name;
  }();
  return *all;
}

// Returns what follows the operator's name in the name of the formula for this call.
std::string variant_of(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const std::string& name = schema.arguments()[i].name();
    const c10::IValue& value = arguments[i];
    if (name == "decimals") return " decimals";
    if (name == "exponent" && value.isScalar() && !value.isComplexDouble())
      return c10::str(" ", std::setprecision(17), value.toScalar().toDouble());
    if (value.isString()) return " " + value.toStringRef();
  }
  return "";
}

const Formula& formula_for(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments) {
  std::string name = schema.name();
  if (name.ends_with('_') && !name.ends_with("__")) name.pop_back();
  const auto found = formulas_by_operator().find(name);
  require(found != formulas_by_operator().end());
  require(name != "aten::clamp" || is_given(arguments[1]) || is_given(arguments[2]));
  const std::vector<const Formula*>& variants = found->second;
  if (variants.size() == 1) return *variants[0];
  const std::string wanted = name.substr(name.rfind(':') + 1) + variant_of(schema, arguments);
  const auto variant = std::ranges::find(variants, wanted, &Formula::name);
  // Only `pow` has a formula for all other values.
  require(variant != variants.end() || name == "aten::pow");
  return variant != variants.end() ? **variant : *variants[0];
}

using DeviceInputs = c10::SmallVector<const Tensor*, 4>;

Tensor next_pointwise_result(Call& call, const Pointwise& rules, const DeviceInputs& inputs,
                             at::IntArrayRef shape) {
  const at::ScalarType type = rules.result_type();
  if (const Tensor given = call.given_result(); given.defined()) {
    // The kernel stores its value without first rounding or wrapping it to `type`. That is right
    // for a comparison, and for an f32 or f64 that goes into a narrower float.
    const at::ScalarType wanted = given.scalar_type();
    const bool narrows = (type == at::kFloat || type == at::kDouble) &&
                         at::isFloatingType(wanted) && wanted != at::kDouble;
    require(wanted == type || rules.formula().types == Formula::to_bool || narrows);
    const auto* model =
        std::ranges::find_if(inputs, [&](const Tensor* input) { return input->sizes() == shape; });
    return call.take_given(shape, model != inputs.end() ? **model : Tensor(), Call::kAnyAliases);
  }
  // PyTorch's iterator gives the result the layout that the inputs have.
  at::TensorIteratorConfig config;
  const Tensor undefined;
  config.check_all_same_dtype(false)
      .declare_static_dtype_and_device(type, call.options(type).device())
      .add_output(undefined);
  for (const Tensor* input : inputs) config.add_const_input(*input);
  Tensor result = config.build().output();
  call.give(result);
  return result;
}

void add_operands(Kernel& kernel, const Call& call, const Pointwise& rules) {
  for (const auto& [name, argument, implied] : rules.operands()) {
    if (!argument) {
      kernel.number(name, implied);
    } else if (const c10::IValue& value = call.arguments()[*argument]; is_device_tensor(value)) {
      const Tensor& tensor = value.toTensor();
      kernel.input(
          name, rules.converts(tensor.scalar_type()) ? tensor.to(rules.promoted_type()) : tensor);
    } else {
      kernel.number(name, rules.number(name, value));
    }
  }
}

void run_formula(Call& call) {
  if (try_complex_product(call)) return;
  const Pointwise rules(call.schema(), call.arguments());
  const std::string_view code = rules.code();
  DeviceInputs inputs;
  at::DimVector shape;
  for (std::size_t i = 0; i < call.arguments().size(); ++i) {
    const c10::IValue& value = call.arguments()[i];
    if (!Pointwise::is_input(call.schema().arguments()[i]) || !is_device_tensor(value)) continue;
    inputs.push_back(&value.toTensor());
    shape = at::infer_size_dimvector(shape, value.toTensor().sizes());
  }
  Kernel kernel = call.kernel(shape, rules.promoted_type());
  const std::int64_t reduction =
      call.has("reduction") ? call.integer("reduction") : std::int64_t{at::Reduction::None};
  const bool is_mean = reduction == at::Reduction::Mean;
  const bool is_summed = reduction != at::Reduction::None && !call.has("grad_output");
  if (is_summed) kernel.over_all();
  add_operands(kernel, call, rules);
  if (mentions(code, "check")) kernel.checks(call.schema().name() + ": " + rules.formula().failure);
  if (mentions(code, "share"))
    kernel.number("share",
                  is_mean ? 1.0 / static_cast<double>(c10::multiply_integers(shape)) : 1.0);
  if (is_summed) {
    kernel.reduce("total", Op::sum, std::string(code));
    return kernel
        .reduced_output(call.result({}, rules.promoted_type()),
                        is_mean ? "divide(total, count)" : "total")
        .run();
  }
  for (std::size_t begin = 0, end = 0; begin < code.size(); begin = end + 1) {
    end = std::min(code.find(';', begin), code.size());
    kernel.output(next_pointwise_result(call, rules, inputs, shape),
                  std::string(code.substr(begin, end - begin)));
  }
  kernel.run();
}

}  // namespace

Pointwise::Pointwise(const c10::FunctionSchema& schema, at::ArrayRef<c10::IValue> arguments)
    : formula_(&formula_for(schema, arguments)) {
  const Formula::Types types = formula_->types;
  // Sums and products take a scalar at the precision of the computation. Other operators round it
  // to the tensors' type first, so that x == 0.1 holds for an f16 0.1.
  rounds_scalars_ =
      types == Formula::to_bool ||
      is_one_of(formula_->name,
                {"where", "masked_fill", "clamp", "clamp_min", "clamp_max", "remainder", "fmod",
                 "hardshrink", "softshrink", "hardshrink_backward", "softshrink_backward"});
  at::native::ResultTypeState state;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const c10::Argument& argument = schema.arguments()[i];
    const c10::IValue& value = arguments[i];
    if (!is_input(argument) || !decides_type(argument.name(), value)) continue;
    state = value.isTensor() ? at::native::update_result_type_state(value.toTensor(), state)
                             : at::native::update_result_type_state(value.toScalar(), state);
  }
  type_ = at::native::result_type(state);
  if (types == Formula::to_float && at::isIntegralType(type_, true))
    type_ = c10::get_default_dtype_as_scalartype();
  const bool is_float = at::isFloatingType(type_);
  require(is_float ? types != Formula::integers : types != Formula::floats);
  require(type_ != at::kBool || types != Formula::numbers);
  code_ = !is_float && formula_->integer_code != nullptr ? formula_->integer_code : formula_->code;

  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (is_input(schema.arguments()[i])) add_operand(schema.arguments()[i].name(), i, arguments[i]);
  }
  if (mentions(code_, "is_boolean")) operands_.push_back({"is_boolean", {}, type_ == at::kBool});
  if (mentions(code_, "largest")) operands_.push_back({"largest", {}, largest_of(type_)});
}

void Pointwise::add_operand(const std::string& name, std::size_t index, const c10::IValue& value) {
  if (!mentions(code_, name)) return;
  if (mentions(code_, "has_" + name)) operands_.push_back({"has_" + name, {}, is_given(value)});
  if (!is_given(value)) return operands_.push_back({name, {}});
  if (value.isTensor()) {
    require(!is_mask(name) || value.toTensor().scalar_type() == at::kBool);
    require(!value.toTensor().is_complex());
    require(name != "value" || value.toTensor().dim() == 0);
    require(formula_->types != Formula::floats || is_mask(name) ||
            value.toTensor().is_floating_point());
    require(value.toTensor().scalar_type() != at::kBool ||
            !is_one_of(formula_->name, {"sub", "rsub"}));
  }
  operands_.push_back({name, index});
}

bool Pointwise::is_input(const c10::Argument& argument) {
  return !argument.is_out() && argument.name() != "buffer";
}

at::ScalarType Pointwise::result_type() const {
  return formula_->types == Formula::to_bool ? at::kBool : type_;
}

// Loading converts a value straight to the type of the computation, which may be wider than
// `type_`. So a tensor is converted first only where that would lose something: from f64, into a
// smaller integer, or into a narrow float for an operator that compares.
bool Pointwise::converts(at::ScalarType type) const {
  if (type == type_ || type == at::kBool) return false;
  if (type == at::kDouble) return true;
  if (type_ == at::kFloat || c10::elementSize(type) < c10::elementSize(type_)) return false;
  return !at::isFloatingType(type_) || rounds_scalars_;
}

at::Scalar Pointwise::number(std::string_view name, const c10::IValue& value) const {
  require(!value.isTensor() || value.toTensor().dim() == 0);
  at::Scalar scalar = value.isTensor() ? value.toTensor().item() : value.toScalar();
  const bool is_narrow = at::isReducedFloatingType(type_);
  require(fits(scalar, is_narrow && !rounds_scalars_ ? at::kFloat : type_));
  if (is_one_of(name, {"n", "lambd"}) || (name == "exponent" && !at::isFloatingType(type_)))
    require(scalar.toDouble() >= 0);
  require(name != "delta" || scalar.toDouble() > 0);
  if (is_narrow && rounds_scalars_)
    scalar = type_ == at::kHalf ? float{scalar.toHalf()} : float{scalar.toBFloat16()};
  return scalar;
}

DeviceOperators pointwise_operators() {
  DeviceOperators lines;
  for (const auto& [name, variants] : formulas_by_operator())
    lines.push_back({&name[name.rfind(':') + 1], run_formula});
  return lines;
}

}  // namespace torch_yoke
