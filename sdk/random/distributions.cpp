#include "random/distributions.hpp"

#include <cmath>

#include "base/fail.hpp"
#include "base/float_mode.hpp"
#include "base/types.hpp"

namespace yoke::detail {
namespace {

yoke_random start(const char* name, int distribution, DType type, bool allowed, const char* kinds) {
  if (!is_known(type) || !allowed) {
    fail(ErrorCode::invalid_argument, "{}: the type is {}, but must be {}", name, name_of(type),
         kinds);
  }
  return {0, 0, 0, 0, 0, distribution, static_cast<int>(type)};
}

// Returns the bits of `value` in the precision that <yoke/random.h> computes with for `type`.
std::uint64_t parameter(DType type, double value) {
  return type == DType::f64 ? yoke_bits_f64(value) : yoke_bits_f32(static_cast<float>(value));
}

bool is_finite_in(DType type, double value) {
  return type == DType::f64 ? std::isfinite(value) : std::isfinite(static_cast<float>(value));
}

// Numbers the values of a real float type in ascending order, so that adjacent values differ by 1.
class OrderedFloats {
 public:
  explicit OrderedFloats(DType type)
      : type_(type), sign_(std::uint64_t{1} << (8 * element_size(type) - 1)) {}

  std::uint64_t nearest_code(double value) const {
    return yoke_element(static_cast<int>(type_), {parameter(type_, value), 0}).low;
  }
  std::int64_t nearest(double value) const {
    const std::uint64_t code = nearest_code(value);
    const auto magnitude = static_cast<std::int64_t>(code & (sign_ - 1));
    return (code & sign_) != 0 ? -magnitude : magnitude;
  }
  double value(std::int64_t ordinal) const {
    const std::uint64_t code =
        static_cast<std::uint64_t>(std::abs(ordinal)) | (ordinal < 0 ? sign_ : 0);
    const std::uint64_t bits = yoke_accumulator(static_cast<int>(type_), {code, 0}).low;
    return type_ == DType::f64 ? yoke_from_bits_f64(bits)
                               : yoke_from_bits_f32(static_cast<std::uint32_t>(bits));
  }

 private:
  DType type_;
  std::uint64_t sign_;
};

}  // namespace

yoke_random random_bits(DType type) {
  return start("bits", YOKE_RANDOM_BITS, type, type != DType::boolean, "any other");
}

yoke_random random_uniform(DType type, double low, double high) {
  const StandardFloatMode mode;
  yoke_random random =
      start("uniform", YOKE_RANDOM_UNIFORM, type, is_real_float(type), "a real float");
  const OrderedFloats floats(type);
  if (!std::isfinite(floats.value(floats.nearest(low))) ||
      !std::isfinite(floats.value(floats.nearest(high))) || !is_finite_in(type, high - low)) {
    fail(ErrorCode::invalid_argument, "uniform: [{}, {}) is beyond the range of {}", low, high,
         name_of(type));
  }
  std::int64_t first = floats.nearest(low);
  std::int64_t last = floats.nearest(high);
  if (floats.value(first) < low) ++first;
  if (floats.value(last) >= high) --last;
  if (first > last) {
    fail(ErrorCode::invalid_argument, "uniform: [{}, {}) holds no value of {}", low, high,
         name_of(type));
  }
  random.a = parameter(type, floats.value(first));
  random.b = parameter(type, high - floats.value(first));
  random.c = parameter(type, floats.value(last));
  return random;
}

yoke_random random_normal(DType type, double mean, double deviation) {
  const StandardFloatMode mode;
  yoke_random random =
      start("normal", YOKE_RANDOM_NORMAL, type, is_real_float(type), "a real float");
  if (!is_finite_in(type, mean) || !is_finite_in(type, deviation) || deviation < 0) {
    fail(ErrorCode::invalid_argument,
         "normal: the mean is {} and the deviation {}; both must be finite, and the deviation at "
         "least 0",
         mean, deviation);
  }
  random.a = parameter(type, mean);
  random.b = parameter(type, deviation);
  return random;
}

yoke_random random_bernoulli(DType type, double probability) {
  const StandardFloatMode mode;
  yoke_random random =
      start("bernoulli", YOKE_RANDOM_BERNOULLI, type, !is_complex(type), "a real one");
  if (!(probability >= 0 && probability <= 1)) {
    fail(ErrorCode::invalid_argument, "bernoulli: the probability is {}, but must be from 0 to 1",
         probability);
  }
  random.a = static_cast<std::uint64_t>(std::llround(probability * 0x1p32));
  random.b = is_real_float(type) ? OrderedFloats(type).nearest_code(1) : 1;
  return random;
}

yoke_random random_integers(DType type, std::int64_t low, std::int64_t high) {
  yoke_random random =
      start("integers", YOKE_RANDOM_INTEGERS, type, is_integer(type), "an integer");
  if (low >= high) fail(ErrorCode::invalid_argument, "integers: [{}, {}) is empty", low, high);
  const auto fits = [&](std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return (value >= 0 || is_signed_integer(type)) && yoke_wrap(random.type, bits) == bits;
  };
  if (!fits(low) || !fits(high - 1)) {
    fail(ErrorCode::invalid_argument, "integers: [{}, {}) is beyond the range of {}", low, high,
         name_of(type));
  }
  random.a = static_cast<std::uint64_t>(low);
  random.b = static_cast<std::uint64_t>(high) - random.a;
  return random;
}

}  // namespace yoke::detail
