#include "operators/cuda_types.hpp"

#include <ATen/ATen.h>
#include <ATen/native/Resize.h>

namespace torch_yoke {
namespace {

using at::Tensor;

// ---- A result in another type ----

// Returns the factor in the type of the result. The product of two 16-bit floats is exact there.
Tensor factor_as(at::ScalarType type, const Tensor& factor, const Tensor& other) {
  const at::ScalarType own = factor.scalar_type();
  TORCH_CHECK(own == other.scalar_type(), "the factors of a product must have one type, not ", own,
              " and ", other.scalar_type());
  TORCH_CHECK(type == own || (type == at::kFloat && (own == at::kHalf || own == at::kBFloat16)),
              "out_dtype must be the type of the inputs, or Float for 16-bit inputs, but it is ",
              type, " for inputs of type ", own);
  return factor.to(type);
}

// The arguments are the two factors and "out_dtype".
template <bool kIsBatch>
Tensor product_with_type(Values arguments, const Tensor& /*out*/) {
  const at::ScalarType type = arguments[2].toScalarType();
  const Tensor left = factor_as(type, arguments[0].toTensor(), arguments[1].toTensor());
  const Tensor right = arguments[1].toTensor().to(type);
  return kIsBatch ? at::bmm(left, right) : at::mm(left, right);
}

// The arguments are the addend, the two factors, "out_dtype", "beta" and "alpha".
template <bool kIsBatch>
Tensor added_product_with_type(Values arguments, const Tensor& /*out*/) {
  const Tensor& addend = arguments[0].toTensor();
  const at::ScalarType type = arguments[3].toScalarType();
  const at::ScalarType own = arguments[1].toTensor().scalar_type();
  const Tensor left = factor_as(type, arguments[1].toTensor(), arguments[2].toTensor());
  const Tensor right = arguments[2].toTensor().to(type);
  TORCH_CHECK(addend.scalar_type() == type || addend.scalar_type() == own,
              "the addend of a product must have the type of the factors or out_dtype, not ",
              addend.scalar_type());
  const at::Scalar beta = arguments[4].toScalar();
  const at::Scalar alpha = arguments[5].toScalar();
  return kIsBatch ? at::baddbmm(addend.to(type), left, right, beta, alpha)
                  : at::addmm(addend.to(type), left, right, beta, alpha);
}

// The arguments are the input, the axis and "half_to_float".
template <Tensor (*kSoftmax)(const Tensor&, std::int64_t, bool)>
Tensor softmax_to_float(Values arguments, const Tensor& /*out*/) {
  const Tensor& self = arguments[0].toTensor();
  if (!arguments[2].toBool()) return {};
  TORCH_CHECK(self.scalar_type() == at::kHalf, "half_to_float takes a Half input, not ",
              self.scalar_type());
  return kSoftmax(self.to(at::kFloat), arguments[1].toInt(), false);
}

// The arguments are the output's gradient, the output, the axis and the input's type.
template <Tensor (*kBackward)(const Tensor&, const Tensor&, std::int64_t, at::ScalarType)>
Tensor softmax_gradient_to_half(Values arguments, const Tensor& /*out*/) {
  const Tensor& gradient = arguments[0].toTensor();
  if (gradient.scalar_type() != at::kFloat || arguments[3].toScalarType() != at::kHalf) return {};
  return kBackward(gradient, arguments[1].toTensor(), arguments[2].toInt(), at::kFloat)
      .to(at::kHalf);
}

// ---- Another kind of number ----

Tensor abs_of_booleans(Values arguments, const Tensor& /*out*/) {
  const Tensor& self = arguments[0].toTensor();
  return self.scalar_type() == at::kBool ? self.clone() : Tensor();
}

Tensor trace_of_booleans(Values arguments, const Tensor& /*out*/) {
  const Tensor& self = arguments[0].toTensor();
  return self.scalar_type() == at::kBool && self.dim() == 2 ? self.diagonal().sum() : Tensor();
}

// The counts have the type of the input.
Tensor histogram_of_integers(Values arguments, const Tensor& /*out*/) {
  const Tensor& self = arguments[0].toTensor();
  if (!at::isIntegralType(self.scalar_type(), false)) return {};
  const Tensor counts = at::histc(self.to(at::kDouble), arguments[1].toInt(),
                                  arguments[2].toScalar(), arguments[3].toScalar());
  return counts.to(at::kLong).to(self.scalar_type());
}

// The arguments are the input, the axes, "keepdim" and "dtype".
Tensor nansum_of_complex(Values arguments, const Tensor& out) {
  const Tensor& self = arguments[0].toTensor();
  if (!self.is_complex()) return {};
  const at::DimVector axes = arguments[1].isNone() ? at::DimVector() : arguments[1].toDimVector();
  const at::ScalarType type = arguments[3].toOptional<at::ScalarType>().value_or(
      (out.defined() ? out : self).scalar_type());
  return self.masked_fill(self.isnan(), 0).sum(at::IntArrayRef(axes), arguments[2].toBool(), type);
}

}  // namespace

Composition composition_for_cuda_types(const c10::OperatorName& name) {
  static const auto* const with_out_dtype = new std::unordered_map<std::string, Composition>{
      {"aten::mm", product_with_type<false>},
      {"aten::bmm", product_with_type<true>},
      {"aten::addmm", added_product_with_type<false>},
      {"aten::baddbmm", added_product_with_type<true>}};
  static const auto* const others = new std::unordered_map<std::string, Composition>{
      {"aten::_softmax", softmax_to_float<at::_softmax>},
      {"aten::_log_softmax", softmax_to_float<at::_log_softmax>},
      {"aten::_softmax_backward_data", softmax_gradient_to_half<at::_softmax_backward_data>},
      {"aten::_log_softmax_backward_data",
       softmax_gradient_to_half<at::_log_softmax_backward_data>},
      {"aten::abs", abs_of_booleans},
      {"aten::trace", trace_of_booleans},
      {"aten::histc", histogram_of_integers},
      {"aten::nansum", nansum_of_complex}};
  const auto* const table = name.overload_name.starts_with("dtype") ? with_out_dtype : others;
  const auto found = table->find(name.name);
  return found != table->end() ? found->second : nullptr;
}

bool try_composed(Composition compose, const c10::FunctionSchema& schema,
                  torch::jit::Stack& stack) {
  const Values arguments = last_of(stack, schema.arguments().size());
  const Tensor out = schema.arguments().back().is_out() ? arguments.back().toTensor() : Tensor();
  const c10::impl::ExcludeDispatchKeyGuard below(
      c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::autocast_dispatch_keyset);
  const Tensor values = compose(arguments, out);
  if (!values.defined()) return false;
  if (out.defined()) {
    TORCH_CHECK(out.scalar_type() == values.scalar_type(), schema.name(), " has a result of type ",
                values.scalar_type(), ", but out has type ", out.scalar_type());
    at::native::resize_output(out, values.sizes());
    out.copy_(values);
  }
  torch::jit::drop(stack, arguments.size());
  stack.emplace_back(out.defined() ? out : values);
  return true;
}

}  // namespace torch_yoke
