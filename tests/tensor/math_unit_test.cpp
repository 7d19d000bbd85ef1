#include <yoke/element.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <limits>
#include <map>
#include <optional>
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
#undef YOKE_CONTRACTION_IS_OFF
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
    for (int n = 1; n < 64 && static_cast<Real>(power) == power; ++n) {
      INFO(base << "^" << n << " in f" << 8 * sizeof(Real));
      if (std::fabs(power) > 1e18) break;
      REQUIRE(library.at("pow")(base, n) == power);
      if (base > 0 && n == 2) REQUIRE(library.at("pow")(power, 0.5) == base);
      if (base == 10) REQUIRE(library.at("log10")(power, 0) == n);
      power *= base;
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

constexpr long double kPi = 3.14159265358979323846264338L;

long double normal_distribution(long double x) { return std::erfc(-x / std::sqrt(2.0L)) / 2; }

// Finds by bisection where a rising function has `value`.
long double invert(long double (*function)(long double), long double value) {
  long double x = 0;
  for (int bit = 5; bit > -60; --bit) x += std::ldexp(function(x) < value ? 1.0L : -1.0L, bit);
  return x;
}

// The sum of (q + i)^-s. For s = 1 it leaves out the part that diverges, which gives -digamma(q).
long double hurwitz(long double s, long double q) {
  long double sum = 0;
  while (q < 150) sum += std::pow(q++, -s);
  sum += std::pow(q, -s) * (0.5L + s / (12 * q) * (1 - (s + 1) * (s + 2) / (60 * q * q)));
  return sum + (s == 1 ? -std::log(q) : std::pow(q, 1 - s) / (s - 1));
}

long double bessel(int order, long double x) {
  long double sum = 0, term = order == 1 ? x / 2 : 1;
  for (int k = 1; k < 200; term *= x * x / (4 * k * (k + order)), ++k) sum += term;
  return sum;
}

// Compares at evenly spaced points, with PyTorch's tolerances for f32. Where a function has two
// arguments, `first` is the first one.
void check_range(const char* name, double from, double to, long double (*exact)(long double),
                 std::optional<double> first = {}) {
  for (int i = 0; i < 100; ++i) {
    const auto x = static_cast<float>(from + (to - from) * (i + 0.37) / 100);
    const long double expected = exact(x), size = std::fabs(expected);
    INFO(name << " at " << x);
    REQUIRE(std::fabs(narrow::library.at(name)(first.value_or(x), x) - expected) <=
            1.3e-6 * size + 1e-5);
    REQUIRE(std::fabs(wide::library.at(name)(first.value_or(x), x) - expected) <=
            1e-12 * size + 1e-13);
  }
}

#define OF_X(...) [](long double x) -> long double { return __VA_ARGS__; }

TEST_CASE("the kernels' special functions agree with their definitions") {
  check_range("erfinv", -1, 1, OF_X(invert(erfl, x)));
  check_range("erfinv", 0.9999, 1,
              OF_X(-invert(normal_distribution, (1 - x) / 2) / std::sqrt(2.0L)));
  for (const double to : {1e-37, 1e-5, 1.0}) {
    check_range("ndtri", 0, to, OF_X(invert(normal_distribution, x)));
  }
  check_range("erfcx", -4, 50, OF_X(std::exp(x * x) * std::erfc(x)));
  check_range("log_ndtr", -40, 10, OF_X(std::log(normal_distribution(x))));
  for (const double to : {-30.0, 3.0, 30.0, 1e30}) check_range("lgamma", 0, to, lgammal);
  check_range("digamma", -12, 31, OF_X(-hurwitz(1, x)));
  check_range("trigamma", -0.6, 30, OF_X(hurwitz(2, x)));
  check_range("zeta", 0, 30, OF_X(hurwitz(1.25, x)), 1.25);
  check_range("zeta", -12, 13, OF_X(hurwitz(3, x)), 3);
  check_range("polygamma", 0, 12, OF_X(-hurwitz(1, x)), 0);
  check_range("polygamma", 0, 12, OF_X(hurwitz(2, x)), 1);
  check_range("polygamma", -12, 13, OF_X(6 * hurwitz(4, x)), 3);
  check_range("polygamma", 0, 12, OF_X(-24 * hurwitz(5, x)), 4);
  check_range("i0", -20, 80, OF_X(bessel(0, x)));
  check_range("i1", -20, 80, OF_X(bessel(1, x)));
  check_range("i0e", -20, 80, OF_X(bessel(0, x) * std::exp(-std::fabs(x))));
  check_range("i1e", -20, 80, OF_X(bessel(1, x) * std::exp(-std::fabs(x))));
  check_range("sinc", -9, 9, OF_X(std::sin(kPi * x) / (kPi * x)));
}

TEST_CASE(
    "the kernels' special functions have PyTorch's values at poles and outside their domains") {
  const struct {
    const char* name;
    double expected, x, y = 0;
  } cases[] = {{"erfinv", -INFINITY, -1},
               {"erfinv", NAN, 1.5},
               {"erfinv", -0.0, -0.0},
               {"erfcx", 0, INFINITY},
               {"erfcx", INFINITY, -30},
               {"ndtri", -INFINITY, 0},
               {"ndtri", INFINITY, 1},
               {"ndtri", NAN, -1},
               {"log_ndtr", -INFINITY, -INFINITY},
               {"lgamma", 0, 1},
               {"lgamma", 0, 2},
               {"lgamma", INFINITY, -3},
               {"lgamma", INFINITY, INFINITY},
               {"lgamma", NAN, NAN},
               {"digamma", -INFINITY, 0},
               {"digamma", INFINITY, -0.0},
               {"digamma", NAN, -2},
               {"trigamma", INFINITY, 0},
               {"zeta", INFINITY, 1, 2},
               {"zeta", NAN, 0.5, 2},
               {"zeta", INFINITY, 2, -3},
               {"zeta", NAN, 2.5, -0.5},
               {"i0", 1, 0},
               {"i0e", 0, INFINITY},
               {"sinc", 1, 0}};
  for (const auto& [name, expected, x, y] : cases) {
    INFO(name << " at " << x << ", " << y);
    CHECK(ulp_error(narrow::library.at(name)(x, y), expected) == 0);
    CHECK(ulp_error(wide::library.at(name)(x, y), expected) == 0);
  }
}

}  // namespace
}  // namespace yoke::test
