#include <yoke/element.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <map>
#include <random>
#include <vector>

#include "support/catch.hpp"

namespace yoke::test {
namespace {

template <typename Real>
using Library = std::map<std::string, Real (*)(Real, Real)>;

int to_int(long double x) {
  return std::isnan(x) ? 0 : static_cast<int>(std::clamp<long double>(x, INT_MIN, INT_MAX));
}

// What a device with inexact division might return: up to 16 ulp from the right result.
float perturb(float exact) {
  static std::minstd_rand random(1);
  return std::isnormal(exact) ? yoke_from_bits_f32(yoke_bits_f32(exact) + random() % 33 - 16)
                              : exact;
}

#define DIALECT_C
#define GROUP_SIZE 1
#include "tensor/source/dialect.h"
// Inlining everything would make this file slow to compile.
#undef FUNCTION
#define FUNCTION inline
#define MATH_ESTIMATE perturb

namespace narrow {
#define REAL_BITS 32
#define EXACT_DIVISION 1
#include "tensor/math_variant.hpp"
}  // namespace narrow

namespace narrow_inexact {
#define REAL_BITS 32
#define EXACT_DIVISION 0
#include "tensor/math_variant.hpp"  // NOLINT(readability-duplicate-include)
}  // namespace narrow_inexact

// EXACT_DIVISION says nothing about f64.
namespace wide {
#define REAL_BITS 64
#define EXACT_DIVISION 0
#include "tensor/math_variant.hpp"  // NOLINT(readability-duplicate-include)
}  // namespace wide

constexpr int kSamples = 6000;

// All pairs of notable values, and then random ones: of any bits, of moderate size, and near 1.
template <typename Real>
std::vector<std::pair<Real, Real>> arguments() {
  using Limits = std::numeric_limits<Real>;
  std::vector<Real> notable;
  // No f64 is nearer to a multiple of pi / 2 than the first of these, and no f32 than the second.
  for (const long double value :
       std::initializer_list<long double>{std::ldexp(6381956970095103.0L, 797),
                                          std::ldexp(16367173.0L, 72),
                                          0,
                                          0.5,
                                          1,
                                          2,
                                          2.5,
                                          3,
                                          M_PI_2,
                                          M_PI,
                                          10,
                                          88.7,
                                          89.4,
                                          103.9,
                                          709.7,
                                          710.4,
                                          745,
                                          1 - Limits::epsilon() / 2,
                                          1 + Limits::epsilon(),
                                          2 / Limits::epsilon() - 1,
                                          Limits::denorm_min(),
                                          3 * Limits::denorm_min(),
                                          Limits::min(),
                                          Limits::max(),
                                          Limits::infinity(),
                                          NAN}) {
    notable.insert(notable.end(), {static_cast<Real>(value), static_cast<Real>(-value)});
  }
  std::vector<std::pair<Real, Real>> pairs;
  for (const Real x : notable) {
    for (const Real y : notable) pairs.emplace_back(x, y);
  }

  std::mt19937_64 random(1);
  const auto draw = [&]() -> Real {
    const double unit = std::ldexp(static_cast<double>(static_cast<i64>(random())), -63);
    switch (random() % 5) {
      case 0:
        return sizeof(Real) == 4 ? yoke_from_bits_f32(random()) : yoke_from_bits_f64(random());
      case 1: return std::ldexp(unit, static_cast<int>(random() % 64) - 30);
      case 2: return std::ldexp(unit, static_cast<int>(random() % 11));
      case 3: return 1 + std::ldexp(unit, -static_cast<int>(random() % 20));
      default: return 2 * unit;
    }
  };
  for (int i = 0; i < kSamples; ++i) {
    const Real x = draw();
    // Every fourth y puts x^y anywhere in the range of the type, where pow is hardest.
    const Real spread = std::fmod(draw(), 1) * Limits::max_exponent / std::log2(std::fabs(x));
    pairs.emplace_back(x, i % 4 == 0 ? spread : draw());
  }
  return pairs;
}

// The error in units of the last place. A wrong sign, infinity or NaN is infinitely far off.
template <typename Real>
double ulp_error(Real got, long double exact) {
  using Limits = std::numeric_limits<Real>;
  if (std::isnan(got) || std::isnan(exact))
    return std::isnan(got) == std::isnan(exact) ? 0 : INFINITY;
  if (std::signbit(got) != std::signbit(exact)) return INFINITY;
  if (std::isinf(got) || exact == 0) return got == static_cast<Real>(exact) ? 0 : INFINITY;
  if (std::isinf(exact)) return INFINITY;
  const int exponent = std::max(std::ilogb(exact) + 1, Limits::min_exponent);
  return static_cast<double>(std::ldexp(std::fabs(got - exact), Limits::digits - exponent));
}

template <typename Real, typename Exact>
void check_error(const Library<Real>& library, const char* name, double most_ulp,
                 long double (*reference)(Exact, Exact)) {
  static const auto pairs = arguments<Real>();
  const auto function = library.at(name);
  double worst = 0;
  std::pair<Real, Real> worst_at;
  for (const auto& [x, y] : pairs) {
    const double error = ulp_error(function(x, y), reference(x, y));
    if (error <= worst) continue;
    worst = error;
    worst_at = {x, y};
  }
  INFO(name << " in f" << 8 * sizeof(Real) << " at " << worst_at.first << ", " << worst_at.second);
  CHECK(worst <= most_ulp);
}

#define REFERENCE(Type, ...) \
  +[]([[maybe_unused]] Type x, [[maybe_unused]] Type y) -> long double { return __VA_ARGS__; }
#define CHECK_EXACT(name, ...)                                          \
  check_error(narrow::library, name, 0, REFERENCE(float, __VA_ARGS__)); \
  check_error(wide::library, name, 0, REFERENCE(double, __VA_ARGS__))
#define CHECK_ULP(name, most, ...)                                               \
  check_error(narrow::library, name, most, REFERENCE(long double, __VA_ARGS__)); \
  check_error(wide::library, name, most, REFERENCE(long double, __VA_ARGS__))

TEST_CASE("the kernels' exact operations give what the C library gives") {
  static int exponent;
  CHECK_EXACT("fma", std::fma(x, y, -x * y));
  CHECK_EXACT("divide", x / y);
  CHECK_EXACT("sqrt", std::sqrt(x));
  CHECK_EXACT("rsqrt", 1 / std::sqrt(x));
  CHECK_EXACT("fabs", std::fabs(x));
  CHECK_EXACT("copysign", std::copysign(x, y));
  CHECK_EXACT("signbit", std::signbit(x));
  CHECK_EXACT("isnan", std::isnan(x));
  CHECK_EXACT("isinf", std::isinf(x));
  CHECK_EXACT("isfinite", std::isfinite(x));
  CHECK_EXACT("floor", std::floor(x));
  CHECK_EXACT("ceil", std::ceil(x));
  CHECK_EXACT("trunc", std::trunc(x));
  CHECK_EXACT("rint", std::rint(x));
  CHECK_EXACT("fmod", std::fmod(x, y));
  CHECK_EXACT("nextafter", std::nextafter(x, y));
  CHECK_EXACT("ldexp", std::ldexp(x, to_int(y)));
  CHECK_EXACT("frexp_mantissa", std::frexp(x, &exponent));
  CHECK_EXACT("frexp_exponent", (std::frexp(x, &exponent), std::isfinite(x) ? exponent : 0));
}

TEST_CASE("the kernels' elementary functions are within a few ulp, with IEEE's special values") {
  CHECK_ULP("exp", 1, std::exp(x));
  CHECK_ULP("exp2", 1, std::exp2(x));
  CHECK_ULP("expm1", 1.5, std::expm1(x));
  CHECK_ULP("sigmoid", 2.5, 1 / (1 + std::exp(-x)));
  CHECK_ULP("log", 1.5, std::log(x));
  CHECK_ULP("log2", 1, std::log2(x));
  CHECK_ULP("log10", 1, std::log10(x));
  CHECK_ULP("log1p", 2, std::log1p(x));
  CHECK_ULP("pow", 1.5, std::pow(x, y));
  CHECK_ULP("sin", 1.5, std::sin(x));
  CHECK_ULP("cos", 1.5, std::cos(x));
  CHECK_ULP("tan", 3, std::tan(x));
  CHECK_ULP("asin", 2.5, std::asin(x));
  CHECK_ULP("acos", 2, std::acos(x));
  CHECK_ULP("atan", 2, std::atan(x));
  CHECK_ULP("atan2", 2, std::atan2(x, y));
  CHECK_ULP("hypot", 1.5, std::hypot(x, y));
  CHECK_ULP("sinh", 2, std::sinh(x));
  CHECK_ULP("cosh", 1.5, std::cosh(x));
  CHECK_ULP("tanh", 1.5, std::tanh(x));
  CHECK_ULP("asinh", 2, std::asinh(x));
  CHECK_ULP("acosh", 2.5, std::acosh(x));
  CHECK_ULP("atanh", 2, std::atanh(x));
  CHECK_ULP("erf", 1.5, std::erf(x));
  CHECK_ULP("erfc", 4, std::erfc(x));
}

TEST_CASE("the kernels' functions give the same bits on a device whose division is inexact") {
  const auto pairs = arguments<float>();
  for (const auto& [name, function] : narrow::library) {
    const auto inexact = narrow_inexact::library.at(name);
    int differences = 0;
    for (const auto& [x, y] : pairs) differences += ulp_error(inexact(x, y), function(x, y)) != 0;
    INFO(name);
    CHECK(differences == 0);
  }
}

template <typename Real>
void check_whole_powers(const Library<Real>& library) {
  for (int base = -300; base <= 300; ++base) {
    long double power = base;
    for (int n = 1; n < 64 && static_cast<Real>(power) == power; ++n, power *= base) {
      INFO(base << "^" << n << " in f" << 8 * sizeof(Real));
      if (std::fabs(power) > 1e18) break;
      REQUIRE(library.at("pow")(base, n) == power);
      if (base > 0 && n == 2) REQUIRE(library.at("pow")(power, 0.5) == base);
      if (base == 10) REQUIRE(library.at("log10")(power, 0) == n);
    }
  }
  using Limits = std::numeric_limits<Real>;
  for (int n = Limits::min_exponent - Limits::digits; n < Limits::max_exponent; ++n) {
    const Real power = std::ldexp(Real{1}, n);
    REQUIRE(library.at("exp2")(n, 0) == power);
    REQUIRE(library.at("pow")(2, n) == power);
    REQUIRE(library.at("log2")(power, 0) == n);
  }
}

TEST_CASE("the kernels' powers and logarithms are exact for whole numbers") {
  check_whole_powers(narrow::library);
  check_whole_powers(wide::library);
}

}  // namespace
}  // namespace yoke::test
