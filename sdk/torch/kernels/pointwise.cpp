// Runs a formula: promotes and broadcasts its arguments, and gives each to the kernel by its name.
#include <ATen/TensorIterator.h>
#include <ATen/native/TypeProperties.h>

#include "kernels/families.hpp"
#include "kernels/formulas.hpp"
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

class PointwiseCall {
 public:
  PointwiseCall(Call& call, const Formula& formula) : call_(call), formula_(formula) {
    at::native::ResultTypeState state;
    for_each_input([&](const std::string& name, const c10::IValue& value) {
      if (value.isTensor() && value.toTensor().defined() && !value.toTensor().is_cpu()) {
        shape_ = at::infer_size_dimvector(shape_, value.toTensor().sizes());
      }
      if (!decides_type(name, value)) return;
      state = value.isTensor() ? at::native::update_result_type_state(value.toTensor(), state)
                               : at::native::update_result_type_state(value.toScalar(), state);
    });
    type_ = at::native::result_type(state);
    if (formula.types == Formula::to_float && at::isIntegralType(type_, true))
      type_ = c10::get_default_dtype_as_scalartype();
    const bool is_float = at::isFloatingType(type_);
    require(is_float ? formula.types != Formula::integers : formula.types != Formula::floats);
    require(type_ != at::kBool || formula.types != Formula::numbers);
    code_ = !is_float && formula.integer_code != nullptr ? formula.integer_code : formula.code;
  }

  void run() {
    Kernel kernel = call_.kernel(shape_, type_);
    const bool is_summed = call_.has("reduction") && !call_.has("grad_output") &&
                           call_.integer("reduction") != at::Reduction::None;
    if (is_summed) kernel.over_all();
    for_each_input([&](const std::string& name, const c10::IValue& value) {
      add_argument(kernel, name, value);
    });
    add_implied(kernel);
    if (is_summed) {
      const bool is_mean = call_.integer("reduction") == at::Reduction::Mean;
      kernel.reduce("total", Op::sum, std::string(code_));
      return kernel
          .reduced_output(call_.result({}, type_), is_mean ? "divide(total, count)" : "total")
          .run();
    }
    for (std::size_t begin = 0, end = 0; begin < code_.size(); begin = end + 1) {
      end = std::min(code_.find(';', begin), code_.size());
      kernel.output(next_result(), std::string(code_.substr(begin, end - begin)));
    }
    kernel.run();
  }

 private:
  template <class Visit>
  void for_each_input(const Visit& visit) const {
    for (std::size_t i = 0; i < call_.arguments().size(); ++i) {
      const c10::Argument& argument = call_.schema().arguments()[i];
      if (!argument.is_out() && argument.name() != "buffer")
        visit(argument.name(), call_.arguments()[i]);
    }
  }

  // Sums and products take a scalar at the precision of the computation. Other operators round it
  // to the tensors' type first, so that x == 0.1 holds for an f16 0.1.
  bool rounds_scalars() const {
    return formula_.types == Formula::to_bool ||
           is_one_of(formula_.name, {"where", "masked_fill", "clamp", "clamp_min", "clamp_max",
                                     "remainder", "fmod"});
  }

  void add_argument(Kernel& kernel, const std::string& name, const c10::IValue& value) const {
    if (!mentions(code_, name)) return;
    const bool is_given = call_.has(name);
    if (mentions(code_, "has_" + name)) kernel.integer("has_" + name, is_given ? 1 : 0);
    if (!is_given) {
      kernel.number(name, 0);
    } else if (value.isTensor() && is_mask(name)) {
      require(value.toTensor().scalar_type() == at::kBool);
      kernel.input(name, value.toTensor());
    } else if (value.isTensor() && !value.toTensor().is_cpu()) {
      const Tensor& tensor = value.toTensor();
      require(name != "value" || tensor.dim() == 0);
      // Loading converts a value to the type of the computation, and that may be wider than
      // `type_`.
      const bool is_exact = type_ == at::kFloat
                                ? tensor.scalar_type() != at::kDouble
                                : tensor.scalar_type() == type_ ||
                                      tensor.itemsize() < c10::elementSize(type_) ||
                                      (at::isFloatingType(type_) &&
                                       tensor.scalar_type() != at::kDouble && !rounds_scalars());
      kernel.input(name, is_exact ? tensor : tensor.to(type_));
    } else {
      add_scalar(kernel, name, value.isTensor() ? value.toTensor().item() : value.toScalar());
    }
  }

  void add_scalar(Kernel& kernel, const std::string& name, at::Scalar scalar) const {
    const bool is_narrow = at::isReducedFloatingType(type_);
    require(fits(scalar, is_narrow && !rounds_scalars() ? at::kFloat : type_));
    if (is_one_of(name, {"exponent", "n", "lambd"}) &&
        (name != "exponent" || !at::isFloatingType(type_)))
      require(scalar.toDouble() >= 0);
    if (is_narrow && rounds_scalars())
      scalar = type_ == at::kHalf ? float{scalar.toHalf()} : float{scalar.toBFloat16()};
    kernel.number(name, scalar);
  }

  // Adds the names that no schema has.
  void add_implied(Kernel& kernel) const {
    if (formula_.failure != nullptr && mentions(code_, "check"))
      kernel.checks(call_.schema().name() + ": " + formula_.failure);
    if (mentions(code_, "is_boolean")) kernel.integer("is_boolean", type_ == at::kBool ? 1 : 0);
    if (mentions(code_, "largest")) kernel.number("largest", largest_of(type_));
    if (mentions(code_, "share")) {
      const bool is_mean = call_.integer("reduction") == at::Reduction::Mean;
      kernel.number("share",
                    is_mean ? 1.0 / static_cast<double>(c10::multiply_integers(shape_)) : 1.0);
    }
  }

  Tensor next_result() {
    const at::ScalarType type = formula_.types == Formula::to_bool ? at::kBool : type_;
    if (const Tensor given = call_.given_result(); given.defined()) {
      require(at::canCast(type, given.scalar_type()));
      // The kernel converts its value straight to the result's type, without rounding it to `type`.
      require(given.scalar_type() == type || type == at::kBool ||
              (c10::elementSize(type) >= 4 && given.scalar_type() != at::kDouble));
      require(type != at::kBool || given.scalar_type() == type ||
              formula_.types == Formula::to_bool);
      return call_.take_given(shape_, true);
    }
    // PyTorch's iterator gives the result the layout that the inputs have.
    at::TensorIteratorConfig config;
    const Tensor undefined;
    config.check_all_same_dtype(false)
        .declare_static_dtype_and_device(type, call_.options(type).device())
        .add_output(undefined);
    for_each_input([&](const std::string& /*name*/, const c10::IValue& value) {
      if (value.isTensor() && value.toTensor().defined() && !value.toTensor().is_cpu())
        config.add_const_input(value.toTensor());
    });
    Tensor result = config.build().output();
    call_.give(result);
    return result;
  }

  Call& call_;
  const Formula& formula_;
  at::DimVector shape_;
  at::ScalarType type_;
  std::string_view code_;
};

// Returns what follows the operator's name in the name of the formula for this call.
std::string variant_of(const Call& call) {
  if (call.has("decimals")) return " decimals";
  if (call["exponent"].isScalar() && !call["exponent"].isComplexDouble())
    return c10::str(" ", std::setprecision(17), call.real("exponent"));
  for (const char* name : {"rounding_mode", "approximate"}) {
    if (call.has(name)) return " " + call[name].toStringRef();
  }
  return "";
}

void run_formula(Call& call, std::string_view name, const std::vector<const Formula*>& variants) {
  const std::string variant = variants.size() > 1 ? variant_of(call) : "";
  auto found = std::ranges::find_if(
      variants, [&](const Formula* formula) { return formula->name + name.size() == variant; });
  // Only `pow` has a formula for all other values.
  if (found == variants.end() && name == "pow") found = variants.begin();
  require(found != variants.end() && (name != "clamp" || call.has("min") || call.has("max")));
  PointwiseCall(call, **found).run();
}

}  // namespace

DeviceOperators pointwise_operators() {
  static auto* const by_name = new std::map<std::string, std::vector<const Formula*>>;
  for (const Formula& formula : formulas()) {
    const std::string_view name = formula.name;
    (*by_name)[std::string(name.substr(0, name.find(' ')))].push_back(&formula);
  }
  DeviceOperators lines;
  for (const auto& entry : *by_name) {
    lines.push_back({entry.first.c_str(),
                     [&entry](Call& call) { run_formula(call, entry.first, entry.second); }});
  }
  return lines;
}

}  // namespace torch_yoke
