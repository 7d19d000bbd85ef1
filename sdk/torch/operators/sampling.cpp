#include "operators/sampling.hpp"

#include <ATen/ATen.h>
#include <ATen/MemoryOverlap.h>
#include <ATen/native/Resize.h>

#include <bit>
#include <cmath>

namespace torch_yoke {
namespace {

using at::Tensor;
using Arguments = c10::ArrayRef<c10::IValue>;
using GivenGenerator = std::optional<at::Generator>;

// A sampler returns the values of the result. For an invalid or unusual call it draws nothing and
// returns an undefined tensor, and PyTorch's CPU kernel then takes the call or reports the error.
// `out` is the tensor that the operator writes, if it has one.
using Sampler = Tensor (*)(Arguments arguments, const Tensor& out, const GivenGenerator& generator);

bool is_real(at::ScalarType type) {
  return type == at::kFloat || type == at::kDouble || type == at::kHalf || type == at::kBFloat16;
}

Tensor widened(const Tensor& tensor) {
  return tensor.scalar_type() == at::kDouble ? tensor : tensor.to(at::kFloat);
}

at::TensorOptions wide_options(const Tensor& tensor) {
  return tensor.options().dtype(tensor.scalar_type() == at::kDouble ? at::kDouble : at::kFloat);
}

Tensor integers_below(std::int64_t end, at::IntArrayRef sizes, const Tensor& like,
                      const GivenGenerator& generator) {
  return at::empty(sizes, like.options().dtype(at::kLong)).random_(0, end, generator);
}

// Half the sum of two squared normals is exponential, which saves a logarithm that would differ
// between devices. The result is never 0, since callers divide by it or take its logarithm.
Tensor unit_exponentials(const Tensor& like, const GivenGenerator& generator) {
  const Tensor pairs = at::empty({like.numel(), 2}, wide_options(like)).normal_(0, 1, generator);
  pairs.mul_(pairs);
  return pairs.select(1, 0)
      .add(pairs.select(1, 1))
      .mul_(0.5)
      .clamp_min_(0x1p-24)
      .view(like.sizes());
}

Tensor sample_exponential(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  const double rate = arguments[1].toDouble();
  if (!is_real(out.scalar_type()) || !(rate > 0)) return {};
  return unit_exponentials(out, generator).mul_(1 / rate);
}

Tensor bernoulli_with(const Tensor& probabilities, at::IntArrayRef sizes, const Tensor& out,
                      const GivenGenerator& generator) {
  if (!is_real(probabilities.scalar_type()) || out.is_complex() ||
      !at::is_expandable_to(probabilities.sizes(), sizes)) {
    return {};
  }
  const Tensor wide = widened(probabilities);
  at::_assert_async(wide.ge(0).logical_and_(wide.le(1)).all(),
                    "bernoulli: a probability is not between 0 and 1");
  return at::empty(sizes, wide.options()).uniform_(0, 1, generator).lt(wide);
}

Tensor sample_bernoulli_in_place(Arguments arguments, const Tensor& out,
                                 const GivenGenerator& generator) {
  return bernoulli_with(arguments[1].toTensor(), out.sizes(), out, generator);
}

Tensor sample_bernoulli(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  return bernoulli_with(arguments[0].toTensor(), arguments[0].toTensor().sizes(), out, generator);
}

Tensor sample_normal(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  const c10::IValue& mean = arguments[0];
  const c10::IValue& deviation = arguments[1];
  const Tensor& first = (mean.isTensor() ? mean : deviation).toTensor();
  const Tensor& last = (deviation.isTensor() ? deviation : mean).toTensor();
  if (!is_real(first.scalar_type()) || !is_real(last.scalar_type()) ||
      (out.defined() && !is_real(out.scalar_type())) ||
      (deviation.isDouble() && !(deviation.toDouble() >= 0))) {
    return {};
  }
  const Tensor& model = out.defined() ? out : first;
  const Tensor values = at::empty(at::infer_size(first.sizes(), last.sizes()), wide_options(model));
  values.normal_(0, deviation.isDouble() ? deviation.toDouble() : 1, generator);
  if (deviation.isTensor()) {
    at::_assert_async(last.ge(0).all(), "normal expects all elements of std >= 0.0");
    values.mul_(last);
  }
  return (mean.isTensor() ? values.add_(first) : values.add_(mean.toDouble()))
      .to(model.scalar_type());
}

// Returns the least and the greatest integer between which the type has every integer.
std::optional<std::pair<std::int64_t, std::int64_t>> integers_of(at::ScalarType type) {
  const auto up_to_power = [](int digits) {
    return std::pair(-(std::int64_t{1} << digits), std::int64_t{1} << digits);
  };
  switch (type) {
    case at::kBool: return {{0, 1}};
    case at::kByte: return {{0, UINT8_MAX}};
    case at::kChar: return {{INT8_MIN, INT8_MAX}};
    case at::kShort: return {{INT16_MIN, INT16_MAX}};
    case at::kInt: return {{INT32_MIN, INT32_MAX}};
    case at::kLong: return {{INT64_MIN, INT64_MAX}};
    case at::kBFloat16: return up_to_power(8);
    case at::kHalf: return up_to_power(11);
    case at::kFloat: return up_to_power(24);
    case at::kDouble: return up_to_power(53);
    default: return std::nullopt;
  }
}

// The arguments between the tensor and the generator are none, `to`, or `from` and `to`.
Tensor sample_integers(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  const auto range = integers_of(out.scalar_type());
  const c10::IValue& to = arguments[arguments.size() - 2];
  const std::int64_t low = arguments.size() == 4 ? arguments[1].toInt() : 0;
  if (!range || low < range->first || (to.isInt() && to.toInt() <= low)) return {};
  const std::int64_t last = to.isInt() ? to.toInt() - 1 : range->second;
  if (low > last || last > range->second) return {};
  if (low == INT64_MIN && last == INT64_MAX) {
    // The generator's ranges are shorter than this, so each half of an element is drawn alone.
    const Tensor halves = at::empty({out.numel() * 2}, out.options().dtype(at::kInt));
    return halves.random_(INT32_MIN, INT32_MAX + 1L, generator).view(at::kLong).view(out.sizes());
  }
  const Tensor values = at::empty(out.sizes(), out.options().dtype(at::kLong));
  if (last == INT64_MAX) return values.random_(low - 1, last, generator).add_(1);
  return values.random_(low, last + 1, generator);
}

Tensor sample_permutation(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  const std::int64_t count = arguments[0].toInt();
  const auto range = integers_of(out.scalar_type());
  if (!range || out.scalar_type() == at::kBool || count < 0 || count - 1 > range->second) return {};
  return integers_below(INT64_MAX, {count}, out, generator).argsort(/*stable=*/true, 0, false);
}

// Each row of `weights` is at most 1, and has a 1. They are summed as integers, which is exact in
// any order.
Tensor independent_categories(const Tensor& weights, std::int64_t samples,
                              const GivenGenerator& generator) {
  const std::int64_t categories = weights.size(1);
  const int digits = 62 - static_cast<int>(std::bit_width(static_cast<std::uint64_t>(categories)));
  const Tensor ends = weights.mul(std::ldexp(1.0, digits)).to(at::kLong).cumsum(1).contiguous();
  const Tensor total = ends.narrow(1, categories - 1, 1);
  // A point is total * fraction / 2^31, in two parts so that no product overflows.
  const Tensor fractions = integers_below(1L << 31, {ends.size(0), samples}, ends, generator);
  const Tensor points = fractions.mul(total.bitwise_and((1L << 31) - 1))
                            .bitwise_right_shift(31)
                            .add_(fractions.mul(total.bitwise_right_shift(31)));
  // The result for invalid weights must be a valid index too.
  return at::searchsorted(ends, points, false, /*right=*/true).clamp_max_(categories - 1);
}

Tensor sample_multinomial(Arguments arguments, const Tensor& out, const GivenGenerator& generator) {
  const Tensor& self = arguments[0].toTensor();
  const std::int64_t samples = arguments[1].toInt();
  const bool replaces = arguments[2].toBool();
  if (!is_real(self.scalar_type()) || self.dim() < 1 || self.dim() > 2 || self.numel() == 0 ||
      self.size(-1) > 1 << 24 || samples < 1 || (!replaces && samples > self.size(-1)) ||
      (out.defined() && out.scalar_type() != at::kLong)) {
    return {};
  }
  const Tensor rows = widened(self.dim() == 1 ? self.unsqueeze(0) : self);
  const Tensor weights = rows.div(rows.amax(1, true).abs_());
  // A row of zeros, or one with an infinity, has become NaN.
  at::_assert_async(weights.ge(0).all(),
                    "multinomial: the probability tensor contains `inf`, `nan` or an element < 0, "
                    "or a row of it sums to 0");
  // Without replacement, the categories come in the order of exponential times at their rates.
  const Tensor drawn = replaces || samples == 1
                           ? independent_categories(weights, samples, generator)
                           : weights.div(unit_exponentials(weights, generator))
                                 .argsort(/*stable=*/true, 1, /*descending=*/true)
                                 .narrow(1, 0, samples)
                                 .clone(at::MemoryFormat::Contiguous);
  return self.dim() == 1 ? drawn.squeeze(0) : drawn;
}

enum class Result : std::uint8_t { fresh, in_place, out };

// The generator is the operator's last argument but for `out`.
template <Sampler kSampler, std::size_t kArguments, Result kResult>
bool run_sampler(torch::jit::Stack& stack) {
  const Arguments arguments = torch::jit::last(stack, kArguments);
  Tensor out;
  if (kResult != Result::fresh)
    out = arguments[kResult == Result::out ? kArguments - 1 : 0].toTensor();
  if (out.defined() && at::has_internal_overlap(out) == at::MemOverlap::Yes) return false;
  std::optional<c10::Device> device;
  for (const c10::IValue& argument : arguments) {
    if (!argument.isTensor()) continue;
    const Tensor& tensor = argument.toTensor();
    if (tensor.device() != device.value_or(tensor.device())) return false;
    device = tensor.device();
  }
  const c10::impl::ExcludeDispatchKeyGuard below(
      c10::autograd_dispatch_keyset_with_ADInplaceOrView | c10::autocast_dispatch_keyset);
  const c10::IValue& generator = arguments[kArguments - (kResult == Result::out ? 2 : 1)];
  const Tensor values = kSampler(arguments, out, generator.toOptional<at::Generator>());
  if (!values.defined()) return false;
  if (kResult == Result::out) at::native::resize_output(out, values.sizes());
  torch::jit::drop(stack, kArguments);
  stack.emplace_back(out.defined() ? out.copy_(values) : values);
  return true;
}

}  // namespace

NativeKernel sampling_kernel_of(const std::string& full_name) {
  using enum Result;
  static const auto* const kernels = new std::unordered_map<std::string, NativeKernel>{
      {"aten::exponential_", run_sampler<sample_exponential, 3, in_place>},
      {"aten::bernoulli_.Tensor", run_sampler<sample_bernoulli_in_place, 3, in_place>},
      {"aten::bernoulli.out", run_sampler<sample_bernoulli, 3, out>},
      {"aten::normal.Tensor_float", run_sampler<sample_normal, 3, fresh>},
      {"aten::normal.float_Tensor", run_sampler<sample_normal, 3, fresh>},
      {"aten::normal.Tensor_Tensor", run_sampler<sample_normal, 3, fresh>},
      {"aten::normal.Tensor_float_out", run_sampler<sample_normal, 4, out>},
      {"aten::normal.float_Tensor_out", run_sampler<sample_normal, 4, out>},
      {"aten::normal.Tensor_Tensor_out", run_sampler<sample_normal, 4, out>},
      {"aten::random_", run_sampler<sample_integers, 2, in_place>},
      {"aten::random_.to", run_sampler<sample_integers, 3, in_place>},
      {"aten::random_.from", run_sampler<sample_integers, 4, in_place>},
      {"aten::randperm.generator_out", run_sampler<sample_permutation, 3, out>},
      {"aten::multinomial", run_sampler<sample_multinomial, 4, fresh>},
      {"aten::multinomial.out", run_sampler<sample_multinomial, 5, out>}};
  const auto found = kernels->find(full_name);
  return found != kernels->end() ? found->second : nullptr;
}

}  // namespace torch_yoke
