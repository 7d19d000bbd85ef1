// Writes each step as a block that declares the formula's names, in the type that the operator's
// own kernel computes in. Value 3 is the variable v3, which is loaded from in3 if it is an input.
#include "kernels/fusion.hpp"

#include <ATen/record_function.h>

#include "device/target.hpp"
#include "device/views.hpp"
#include "kernels/kernel.hpp"
#include "operators/layout.hpp"
#include "tensor/sources.hpp"

namespace torch_yoke {
namespace {

std::string element_name(at::ScalarType type) {
  const std::optional<yoke::DType> own = type_of(type);
  require(own && !at::isComplexType(type) && !at::isFloat8Type(type) &&
          !c10::isBarebonesUnsignedType(type));
  return std::string(yoke::name_of(*own));
}

// Returns the code for the value that a tensor of that type would give back.
std::string rounded_to(at::ScalarType type, const std::string& code) {
  if (type == at::kBool) return c10::str("((", code, ") != 0)");
  const std::string name = element_name(type);
  return c10::str("widen_", name, "(narrow_", name, "((wide_", name, ")(", code, ")))");
}

std::string converted(at::ScalarType from, at::ScalarType to, const std::string& code) {
  if (from == to) return code;
  const bool truncates = at::isFloatingType(from) && at::isIntegralType(to, false);
  return rounded_to(to, truncates ? "to_integer(" + code + ")" : code);
}

// A compiler may assume that signed integers don't overflow, and simplify a later step by that. So
// a formula that only adds, multiplies or combines bits computes without a sign.
std::string operand_type(const Pointwise& rules) {
  const at::ScalarType type = rules.promoted_type();
  if (at::isFloatingType(type) || rules.code().find_first_of("<>=(") != std::string_view::npos)
    return "wide_" + element_name(type);
  return type == at::kLong ? "u64" : "u32";
}

std::size_t axes_that_fit(std::size_t tensors, std::size_t scalars) {
  using yoke::tensor::Part;
  yoke::tensor::Definition definition{yoke::DType::f32};
  definition.parts.resize(tensors, {Part::Role::input});
  // Every kernel has the number `count`.
  definition.parts.resize(tensors + scalars + 1, {Part::Role::number});
  return definition.rank();
}

std::string numbered(const char* prefix, std::size_t index) {
  return prefix + std::to_string(index);
}

}  // namespace

std::optional<Fusion> Fusion::plan(at::ArrayRef<c10::IValue> values, std::size_t inputs,
                                   const std::vector<Step>& steps, std::vector<Output> outputs) {
  try {
    return Fusion(values, inputs, steps, std::move(outputs));
  } catch (const yoke::tensor::Unsupported&) {
    return std::nullopt;
  }
}

Fusion::Fusion(at::ArrayRef<c10::IValue> values, std::size_t inputs, const std::vector<Step>& steps,
               std::vector<Output> outputs)
    : inputs_(inputs),
      outputs_(std::move(outputs)),
      device_(values.at(outputs_.at(0).first).toTensor().device()) {
  require(device_.type() == kYoke && compiler_on(device_.index()) != nullptr);
  for (const c10::IValue& value : values) {
    const bool is_loaded = is_device_tensor(value);
    require(!is_loaded || value.toTensor().device() == device_);
    types_.push_back(is_loaded ? value.toTensor().scalar_type() : at::ScalarType::Undefined);
    if (types_.back() == at::kDouble) real_ = at::kDouble;
  }
  for (const Step& step : steps) {
    const std::string block = compute(step, values);
    const std::size_t result = std::get<2>(step);
    code_ +=
        c10::str("wide_", element_name(types_.at(result)), " v", result, ";\n{\n", block, "}\n");
  }
  // Each axis that doesn't fit into the parameters would multiply the launches.
  const std::size_t axes = std::clamp<std::size_t>(outputs_[0].second.size(), 1, 4);
  require(axes_that_fit(loaded_.size() + outputs_.size(), numbers_.size()) >= axes);
}

// Returns the variable that holds a tensor's element.
std::string Fusion::read(std::size_t value) {
  if (value < inputs_ && std::ranges::count(loaded_, value) == 0) {
    loaded_.push_back(value);
    const std::string type = "wide_" + element_name(types_[value]);
    code_ += c10::str("const ", type, " v", value, " = (", type, ")in", value, ";\n");
  }
  return numbered("v", value);
}

// Returns the statements that set the step's variable.
std::string Fusion::compute(const Step& step, at::ArrayRef<c10::IValue> values) {
  const auto& [schema, sources, result] = step;
  const at::ScalarType type = types_.at(result);
  const std::string assign = numbered("v", result) + " = ";
  if (schema == nullptr)
    return assign + converted(types_.at(sources.at(0)), type, read(sources[0])) + ";\n";

  std::vector<c10::IValue> arguments;
  for (const std::size_t source : sources) {
    const c10::Argument& argument = schema->arguments().at(arguments.size());
    arguments.push_back(values.at(source));
    if (Pointwise::is_input(argument) && is_device_tensor(values[source])) read(source);
    // An exponent picks the formula, and a reduction needs the shape.
    require(argument.name() != "exponent" || source >= inputs_ || values[source].isTensor());
    require(argument.name() != "reduction");
  }
  const Pointwise& rules = rules_.emplace_back(*schema, arguments);
  const at::ScalarType promoted = rules.promoted_type();
  require(rules.result_type() == type && !yoke::tensor::mentions(rules.code(), "check"));
  require(!at::isFloatingType(promoted) || (promoted == at::kDouble) == (real_ == at::kDouble));

  std::string block;
  for (const auto& [name, argument, implied] : rules.operands()) {
    std::string value = numbered("number", numbers_.size());
    Number number{rules_.size() - 1, name, {}, implied};
    const std::size_t source = argument ? sources[*argument] : 0;
    if (argument && is_device_tensor(values[source])) {
      const at::ScalarType own = types_[source];
      value = converted(own, rules.converts(own) ? promoted : own, read(source));
    } else {
      if (argument && source < inputs_) number.input = source;
      if (argument && source >= inputs_) number.constant = rules.number(name, values[source]);
      numbers_.push_back(std::move(number));
    }
    block += c10::str("const ", operand_type(rules), " ", name, " = (wide_", element_name(promoted),
                      ")", value, ";\n");
  }
  return block + assign + rounded_to(type, std::string(rules.code())) + ";\n";
}

std::optional<std::vector<Tensor>> Fusion::run(at::ArrayRef<c10::IValue> inputs) const {
  try {
    return launch(inputs);
  } catch (const yoke::tensor::Unsupported&) {
    return std::nullopt;
  }
}

std::vector<Tensor> Fusion::launch(at::ArrayRef<c10::IValue> inputs) const {
  // Dynamo runs a compiled graph on fake tensors when it splits a model for DDP.
  const auto is_real = [](const c10::IValue& input) {
    return input.isTensor() ? !input.toTensor().key_set().has(c10::DispatchKey::Python)
                            : input.isScalar();
  };
  require(inputs.size() == inputs_ && std::ranges::all_of(inputs, is_real));
  RECORD_FUNCTION("yoke::fused", inputs);
  at::DimVector shape;
  for (const std::size_t index : loaded_) {
    const Tensor& tensor = inputs[index].toTensor();
    require(tensor.scalar_type() == types_[index] && tensor.device() == device_ &&
            !tensor.is_neg() && !tensor._is_zerotensor());
    check_within_storage(tensor);
    shape = at::infer_size_dimvector(shape, tensor.sizes());
  }
  Kernel kernel(current_target(device_.index()), shape, real_);
  for (const std::size_t index : loaded_) {
    kernel.input(numbered("in", index), inputs[index].toTensor(),
                 at::isFloatingType(types_[index]) ? Kind::value : Kind::integer);
  }
  for (std::size_t i = 0; i < numbers_.size(); ++i) {
    const auto& [step, name, input, constant] = numbers_[i];
    const at::Scalar value = input ? rules_[step].number(name, inputs[*input]) : constant;
    if (at::isFloatingType(rules_[step].promoted_type())) {
      kernel.number(numbered("number", i), value);
    } else {
      kernel.integer(numbered("number", i), value.toLong());
    }
  }
  kernel.statements(code_);
  std::vector<Tensor> results;
  for (const auto& [value, order] : outputs_) {
    require(order.size() == shape.size());
    at::DimVector strides(shape.size());
    std::int64_t stride = 1;
    for (const std::int64_t axis : order)
      strides[axis] = std::exchange(stride, stride * std::max<std::int64_t>(shape[axis], 1));
    results.push_back(at::empty_strided(shape, strides, at::device(device_).dtype(types_[value])));
    kernel.output(results.back(), numbered("v", value));
  }
  kernel.run();
  return results;
}

}  // namespace torch_yoke
