/* Elementary functions that give the same bits on every device, apart from which NaN they return.
 * They are built from integer operations and from those that IEEE 754 rounds exactly, and never
 * from a vendor's approximations. A kernel calls those named real_*. The ones that training uses
 * most only select between values that they have computed, so that a loop over them vectorises. */

#if REAL_BITS == 32
typedef float real;
typedef u32 math_word;
#define R(literal) literal##F
#define MATH_BY_WIDTH(narrow, wide) narrow
#else
typedef double real;
typedef u64 math_word;
#define R(literal) literal
#define MATH_BY_WIDTH(narrow, wide) wide
#endif
#define INF ((real)yoke_from_bits_f32(0x7f800000U))
#define NOT_A_NUMBER ((real)yoke_from_bits_f32(0x7fc00000U))

/* On a CPU, OpenCL's own functions may be calls that don't vectorise. */
#if defined(DIALECT_C) || (defined(DIALECT_OPENCL) && GROUP_SIZE == 1 && defined(__clang__))
#define MATH_NATIVE(name) MATH_BY_WIDTH(__builtin_##name##f, __builtin_##name)
#elif defined(DIALECT_OPENCL)
#define MATH_NATIVE(name) name
#else
#define MATH_NATIVE(name) MATH_BY_WIDTH(name##f, name)
#endif
#if defined(DIALECT_C) && !defined(__clang__)
#define MATH_UNROLL _Pragma("GCC unroll 32")
#else
#define MATH_UNROLL _Pragma("unroll")
#endif

enum { MATH_FRACTION = MATH_BY_WIDTH(23, 52), MATH_BIAS = MATH_BY_WIDTH(127, 1023) };

/* ---- Coefficients ----
 * Each polynomial, lowest power first, is a least-squares fit at Chebyshev nodes, weighted by its
 * share of the result. The rest was fitted again after each coefficient was rounded. With z = x^2:
 *   exp     (e^x - 1 - x) / z                          |x| <= ln(2) / 2
 *   log     (ln(1 + x) - x) / z                        sqrt(1/2) <= 1 + x <= sqrt(2)
 *   atanh   (2 atanh(x) / x - 2 - 2z / 3) / z^2, in z  z <= 0.0295
 *   sin     (sin(x) / x - 1) / z, in z                 z <= 0.63
 *   cos     (cos(x) - 1 + z / 2) / z^2, in z           z <= 0.63
 *   atan    (atan(x) / x - 1) / z, in z                z <= 1
 *   asin    (asin(x) / x - 1) / z, in z                z <= 1/4
 *   tanh    (tanh(x) / x - 1) / z, in z                |x| <= 5/8
 *   erf     erf(x) / x - 1, in z                       z <= 1
 *   erfcx   (x + 1/2) e^z erfc(x) - 1/2,               x >= 0
 *           in x / (x + 3) - 1/2
 *   tail    ln(erfc(x)), in x - 1                      1 <= x <= 4
 * math_two_over_pi has the binary digits of 2 / pi, with the point after the first word. */
/* clang-format off */
#if REAL_BITS == 32
CONSTANT real math_exp_terms[] = {0.5F, 0.16666667F, 0.041666478F, 0.008333191F, 0.0013933701F,
    0.00019959403F};
CONSTANT real math_log_terms[] = {-0.49999988F, 0.33333325F, -0.250016F, 0.20002013F, -0.16608769F,
    0.14180811F, -0.13244209F, 0.12911552F, -0.076281734F};
CONSTANT real math_atanh_terms[] = {0.4000016F, 0.28546566F, 0.23430814F};
CONSTANT real math_sin_terms[] = {-0.16666654F, 0.008332109F, -0.0001950837F};
CONSTANT real math_cos_terms[] = {0.041666646F, -0.0013887301F, 2.4430665e-05F};
CONSTANT real math_atan_terms[] = {-0.33333296F, 0.19998454F, -0.14263308F, 0.10947579F,
    -0.08390611F, 0.057746187F, -0.030974017F, 0.010808225F, -0.0017704167F};
CONSTANT real math_asin_terms[] = {0.16666754F, 0.07495277F, 0.045471452F, 0.024178796F,
    0.0421625F};
CONSTANT real math_tanh_terms[] = {-0.3333328F, 0.13331419F, -0.053738292F, 0.02063543F,
    -0.005701635F};
CONSTANT real math_erf_terms[] = {0.12837917F, -0.3761263F, 0.11283618F, -0.026855124F,
    0.005190726F, -0.0008030654F, 7.919902e-05F};
CONSTANT real math_erfcx_terms[] = {0.12650403F, -0.13562024F, -0.095124766F, 0.5185099F,
    -0.95419204F, 1.0945544F, -0.7605275F, 0.14633162F, 0.24038276F, -0.13153718F, -0.047925644F};
CONSTANT real math_tail_terms[] = {-1.8496056F, -2.6389654F, -0.84313035F, -0.041461717F,
    0.00983396F, -0.0017888192F, 0.00017669967F};
CONSTANT u64 math_two_over_pi[] = {0, 0xa2f9836e4e441529UL, 0xfc2757d1f534ddc0UL,
    0xdb6295993c439041UL, 0xfe5163abdebbc561UL, 0xb7246e3a424dd2e0UL};
#else
CONSTANT real math_exp_terms[] = {0.5, 0.16666666666666677, 0.04166666666666668,
    0.00833333333332144, 0.001388888888887724, 0.00019841269886576354, 2.4801587341448438e-05,
    2.7557243778303235e-06, 2.7557258143245856e-07, 2.5109181720547213e-08, 2.091993273188836e-09};
CONSTANT real math_log_terms[] = {-0.5, 0.333333333333335, -0.249999999999991, 0.19999999999934115,
    -0.1666666666686553, 0.14285714295000174, -0.1249999998710527, 0.1111111046100729,
    -0.10000000111404483, 0.09090934905661757, -0.08333354058816132, 0.07691696487884012,
    -0.07141850474556691, 0.06675208025018113, -0.06271355753935434, 0.05818993147881064,
    -0.05318520114012808, 0.05401427230759259, -0.06288147563385978, 0.05745784164763628,
    -0.02459879673734768};
CONSTANT real math_atanh_terms[] = {0.4000000000000241, 0.28571428570033514, 0.2222222253071512,
    0.18181783485223324, 0.15386795807267015, 0.1325596045939665, 0.1320400098799182};
CONSTANT real math_sin_terms[] = {-0.16666666666666627, 0.008333333333321116,
    -0.00019841269828747575, 2.755731331649385e-06, -2.505069818108593e-08, 1.5893258609351785e-10};
CONSTANT real math_cos_terms[] = {0.04166666666666659, -0.001388888888887214,
    2.4801587288235308e-05, -2.755731398867444e-07, 2.0875673312699215e-09,
    -1.1357032721750906e-11};
CONSTANT real math_atan_terms[] = {-0.3333333333333305, 0.19999999999948692, -0.14285714282430603,
    0.11111111003070195, -0.09090906936789253, 0.07692279100140803, -0.06666398235336478,
    0.05880494215121533, -0.05253372740204917, 0.047218377827638054, -0.042179326019381215,
    0.036616927426597876, -0.029864802868332926, 0.02193745271999353, -0.013856385748353765,
    0.007165514589975707, -0.0028690958167492484, 0.00082577409857579, -0.0001509669088532969,
    1.3106194468563715e-05};
CONSTANT real math_asin_terms[] = {0.16666666666665406, 0.07500000000335101, 0.04464285683105815,
    0.03038195899692208, 0.0223717618113127, 0.01735964424884176, 0.013885856581683516,
    0.01216504090053214, 0.006546235643823274, 0.019478022070293, -0.016145358394133603,
    0.03185833708891584};
CONSTANT real math_tanh_terms[] = {-0.3333333333333285, 0.13333333333261696, -0.05396825393120126,
    0.02186948757606972, -0.008863221014018957, 0.0035919893245427805, -0.0014549598448376487,
    0.0005863201152168961, -0.00022857197242785423, 7.715357709509668e-05, -1.6077188444448463e-05};
CONSTANT real math_erf_terms[] = {0.12837916709551256, -0.3761263890318347, 0.11283791670943219,
    -0.026866170643026575, 0.005223977605729029, -0.000854832591965114, 0.0001205529346521502,
    -1.4924712509522804e-05, 1.6447154868122808e-06, -1.6206608356867929e-07,
    1.3712628814674872e-08, -7.783072047256754e-10};
CONSTANT real math_erfcx_terms[] = {0.12650402913486478, -0.13562110612458117, -0.09512458870684166,
    0.5185806348110402, -0.9541893073339858, 1.0929284375039452, -0.7606564765334983,
    0.16188107621297787, 0.24175233263227727, -0.19963706123136798, -0.0538410582171987,
    0.12810172961069524, 0.010125587293060807, -0.08233184933796608, -0.005888456000703108,
    0.0568915059394229, 0.011033550032462602, -0.0404103330092088, -0.015801382412874262,
    0.026697779698591585, 0.01460105640196162, -0.013962716139097086, -0.006673761537487524,
    0.004138727338533827};
CONSTANT u64 math_two_over_pi[] = {0, 0xa2f9836e4e441529UL, 0xfc2757d1f534ddc0UL,
    0xdb6295993c439041UL, 0xfe5163abdebbc561UL, 0xb7246e3a424dd2e0UL, 0x06492eea09d1921cUL,
    0xfe1deb1cb129a73eUL, 0xe88235f52ebb4484UL, 0xe99c7026b45f7e41UL, 0x3991d639835339f4UL,
    0x9c845f8bbdf9283bUL, 0x1ff897ffde05980fUL, 0xef2f118b5a0a6d1fUL, 0x6d367ecf27cb09b7UL,
    0x4f463f669e5fea2dUL, 0x7527bac7ebe5f17bUL, 0x3d0739f78a5292eaUL, 0x6bfb5fb11f8d5d08UL,
    0x56033046fc7b6babUL};
#endif
/* clang-format on */

/* ---- Exact operations ---- */

FUNCTION math_word math_bits(real x) { return MATH_BY_WIDTH(yoke_bits_f32, yoke_bits_f64)(x); }
FUNCTION real math_from_bits(math_word bits) {
  return MATH_BY_WIDTH(yoke_from_bits_f32, yoke_from_bits_f64)(bits);
}
FUNCTION real real_fma(real a, real b, real c) { return MATH_NATIVE(fma)(a, b, c); }
FUNCTION real real_fabs(real x) { return MATH_NATIVE(fabs)(x); }
FUNCTION real real_copysign(real x, real sign) { return MATH_NATIVE(copysign)(x, sign); }
FUNCTION real real_floor(real x) { return MATH_NATIVE(floor)(x); }
FUNCTION real real_ceil(real x) { return MATH_NATIVE(ceil)(x); }
FUNCTION real real_trunc(real x) { return MATH_NATIVE(trunc)(x); }
FUNCTION real real_rint(real x) { return MATH_NATIVE(rint)(x); }
FUNCTION int real_signbit(real x) { return (int)(math_bits(x) >> (REAL_BITS - 1)); }
FUNCTION int real_isnan(real x) { return x != x; }
FUNCTION int real_isinf(real x) { return real_fabs(x) == INF; }
FUNCTION int real_isfinite(real x) { return real_fabs(x) < INF; }

/* Whether x is neither zero, infinite nor NaN. */
FUNCTION int math_is_regular(real x) { return real_isfinite(x) & (x != 0); }

/* A NaN stays one. */
FUNCTION real math_clamp(real x, real least, real most) {
  x = x < least ? least : x;
  return x > most ? most : x;
}

/* 2^n, which must be a normal number. */
FUNCTION real math_power(int n) {
  return math_from_bits(((math_word)n + MATH_BIAS) << MATH_FRACTION);
}

/* x * 2^n, rounded once, for an x near 1 and an n below twice the bias. */
FUNCTION real math_scale(real x, int n) {
  return x * math_power(n >> 1) * math_power(n - (n >> 1));
}

/* Splits a regular x into 2^exponent and a factor from `least` to twice that, which it returns. */
FUNCTION real math_split(real x, real least, int* exponent) {
  const int shift = real_fabs(x) < math_power(1 - MATH_BIAS) ? MATH_FRACTION : 0;
  const math_word bits = math_bits(real_fabs(x) * math_power(shift));
  const math_word biased = (bits + math_bits(1) - math_bits(least)) >> MATH_FRACTION;
  *exponent = (int)biased - MATH_BIAS - shift;
  return math_from_bits(bits + math_bits(1) - (biased << MATH_FRACTION));
}

FUNCTION real real_frexp_mantissa(real x) {
  int exponent;
  const real mantissa = real_copysign(math_split(x, R(0.5), &exponent), x);
  return math_is_regular(x) ? mantissa : x;
}

FUNCTION int real_frexp_exponent(real x) {
  int exponent;
  math_split(x, R(0.5), &exponent);
  return math_is_regular(x) ? exponent : 0;
}

FUNCTION real real_ldexp(real x, int n) {
  const int most = MATH_BIAS + MATH_FRACTION + 8;
  n = real_frexp_exponent(x) + (n < -9999 ? -9999 : n > 9999 ? 9999 : n);
  return math_scale(real_frexp_mantissa(x), n < -most ? -most : n > most ? most : n);
}

FUNCTION real real_nextafter(real x, real toward) {
  if (real_isnan(x) || real_isnan(toward)) return NOT_A_NUMBER;
  if (x == toward) return toward;
  if (x == 0) return real_copysign(math_from_bits(1), toward);
  return math_from_bits((x < toward) == (x > 0) ? math_bits(x) + 1 : math_bits(x) - 1);
}

/* The significant bits of a regular x, as a whole number. */
FUNCTION math_word math_significand(real x) {
  const math_word leading = (math_word)1 << MATH_FRACTION;
  return (math_bits(real_frexp_mantissa(x)) & (leading - 1)) | leading;
}

FUNCTION real real_fmod(real x, real y) {
  if (real_fabs(x) < real_fabs(y)) return x;
  if (!real_isfinite(x) || !math_is_regular(y)) return NOT_A_NUMBER;
  const int exponent = real_frexp_exponent(y), step = 63 - MATH_FRACTION;
  const u64 divisor = math_significand(y);
  u64 rest = math_significand(x);
  for (int shift = real_frexp_exponent(x) - exponent; shift >= 0; shift -= step) {
    rest = (rest << (shift < step ? shift : step)) % divisor;
  }
  return real_copysign(real_ldexp((real)(math_word)rest, exponent - MATH_FRACTION - 1), x);
}

#if EXACT_DIVISION || REAL_BITS == 64
FUNCTION real real_divide(real a, real b) { return a / b; }
FUNCTION real real_sqrt(real x) { return MATH_NATIVE(sqrt)(x); }
#else
/* These two take the device's result as an estimate, which may be 16 ulp off, and correct it by its
 * exact remainder. A test defines MATH_ESTIMATE to make such errors. */
#ifndef MATH_ESTIMATE
#define MATH_ESTIMATE(value) (value)
#endif
FUNCTION real real_divide(real a, real b) {
  const u32 bottom = math_significand(b), is_less = math_significand(a) < bottom;
  const u32 top = math_significand(a) << is_less;
  const int exponent = real_frexp_exponent(a) - real_frexp_exponent(b) - (int)is_less + 127;

  /* The quotient has 25 bits. Its remainder is small, so arithmetic that wraps gets it exactly. */
  const real inverse = MATH_ESTIMATE(1 / (real)(int)bottom);
  u32 quotient = (u32)(int)((real)(int)top * inverse * R(16777216.0));
  quotient += (u32)(int)real_rint((real)(int)((top << 24) - quotient * bottom) * inverse);
  const int rest = (int)((top << 24) - quotient * bottom);
  quotient -= (u32)(rest < 0);

  /* A normal result drops one bit and a subnormal one more, with ties going to even. */
  const int dropped = exponent > 0 ? 1 : exponent > -24 ? 2 - exponent : 26;
  const u32 tips_a_tie = (u32)(rest != 0) | (quotient >> dropped & 1);
  const u32 rounded = (quotient + (1U << (dropped - 1)) - 1 + tips_a_tie) >> dropped;
  const real size = math_from_bits(((u32)(exponent > 0 ? exponent - 1 : 0) << 23) + rounded);
  const real rough = real_frexp_mantissa(a) / real_frexp_mantissa(b);
  const real result = real_copysign(exponent > 254 ? INF : size, rough);
  return math_is_regular(rough) ? result : rough;
}

FUNCTION real real_sqrt(real x) {
  const real y = x * math_power(x < 1 ? 72 : -72);
  const real rough = MATH_ESTIMATE(MATH_NATIVE(sqrt)(y));
  const real root = real_fma(real_fma(-rough, rough, y), MATH_ESTIMATE(R(0.5) / rough), rough);
  /* Tuckerman's test: the root is rounded right if root * below < y <= root * above. */
  const real below = math_from_bits(math_bits(root) - 1);
  const real above = math_from_bits(math_bits(root) + 1);
  real best = real_fma(-root, below, y) <= 0 ? below : root;
  best = real_fma(-root, above, y) > 0 ? above : best;
  return (math_is_regular(rough) ? best : rough) * math_power(x < 1 ? -36 : 36);
}
#endif
FUNCTION real real_rsqrt(real x) { return real_divide(1, real_sqrt(x)); }

/* ---- Polynomials, and numbers of twice the precision ---- */

#define MATH_POLYNOMIAL(name)                                                           \
  FUNCTION real math_##name##_fit(real x) {                                             \
    const int last = (int)(sizeof math_##name##_terms / sizeof(real)) - 1;              \
    real sum = math_##name##_terms[last];                                               \
    MATH_UNROLL                                                                         \
    for (int i = last - 1; i >= 0; --i) sum = real_fma(sum, x, math_##name##_terms[i]); \
    return sum;                                                                         \
  }
MATH_POLYNOMIAL(exp)
MATH_POLYNOMIAL(log)
MATH_POLYNOMIAL(atanh)
MATH_POLYNOMIAL(sin)
MATH_POLYNOMIAL(cos)
MATH_POLYNOMIAL(atan)
MATH_POLYNOMIAL(asin)
MATH_POLYNOMIAL(tanh)
MATH_POLYNOMIAL(erf)
MATH_POLYNOMIAL(erfcx)

/* The number high + low, where low is the smaller by far. */
typedef struct {
  real high, low;
} math_pair;

FUNCTION math_pair math_make(real high, real low) {
  const math_pair pair = {high, low};
  return pair;
}
FUNCTION math_pair math_sum(real a, real b) {
  const real sum = a + b, part = sum - a;
  return math_make(sum, (a - (sum - part)) + (b - part));
}
FUNCTION math_pair math_add(math_pair a, math_pair b) {
  const math_pair sum = math_sum(a.high, b.high);
  return math_make(sum.high, sum.low + (a.low + b.low));
}
FUNCTION math_pair math_times(math_pair a, real b) {
  const real high = a.high * b;
  return math_make(high, real_fma(a.low, b, real_fma(a.high, b, -high)));
}
FUNCTION math_pair math_multiply(math_pair a, math_pair b) {
  const math_pair product = math_times(a, b.high);
  return math_make(product.high, real_fma(a.high, b.low, product.low));
}
FUNCTION real math_round(math_pair a) { return a.high + a.low; }

#define MATH_PAIR(high, narrow, wide) math_make(R(high), MATH_BY_WIDTH(R(narrow), wide))
#define MATH_LN_2 MATH_PAIR(0.6931471805599453, -1.9046542e-09, 2.3190468138462996e-17)
#define MATH_LOG2_E MATH_PAIR(1.4426950408889634, 1.925963e-08, 2.0355273740931033e-17)
#define MATH_LOG10_E MATH_PAIR(0.4342944819032518, -1.010305e-08, 1.098319650216765e-17)
#define MATH_HALF_PI MATH_PAIR(1.5707963267948966, -4.371139e-08, 6.123233995736766e-17)
#define MATH_TWO_THIRDS MATH_PAIR(0.6666666666666666, -1.9868216e-08, 3.700743415417188e-17)

/* The whole number nearest to a * b, which is also written to `whole`. Adding 1.5 * 2^FRACTION
 * leaves it in the lowest bits, where even a NaN can be read without undefined behaviour. */
FUNCTION real math_nearest(real a, real b, int* whole) {
  const real shifter = R(1.5) * math_power(MATH_FRACTION), sum = real_fma(a, b, shifter);
  *whole = (int)(math_bits(sum) - math_bits(shifter));
  return sum - shifter;
}

/* ---- Exponentials and logarithms ---- */

/* Returns p such that e^(x + tail) = 2^n (1 + p.high + p.low). */
FUNCTION math_pair math_exp_parts(real x, real tail, int* n) {
  const real k = math_nearest(x, MATH_LOG2_E.high, n);
  const real high = real_fma(k, -MATH_LN_2.high, x), low = real_fma(k, -MATH_LN_2.low, tail);
  const real r = high + low;
  return math_make(high, real_fma(r * r, math_exp_fit(r), low));
}

/* e^(x + tail) * 2^shift, for a small tail and shift. */
FUNCTION real math_exp(real x, real tail, int shift) {
  int n;
  const real most = MATH_BY_WIDTH(110, 750);
  const math_pair p = math_exp_parts(math_clamp(x, -most, most), tail, &n);
  const real sum = 1 + p.high;
  return math_scale(sum + ((1 - sum) + p.high + p.low), (int)((u32)n + (u32)shift));
}

FUNCTION real real_exp(real x) { return math_exp(x, 0, 0); }

FUNCTION real real_exp2(real x) {
  const math_pair power = math_times(MATH_LN_2, math_clamp(x, -2000, 2000));
  return math_exp(power.high, power.low, 0);
}

FUNCTION real real_expm1(real x) {
  int n;
  const math_pair p = math_exp_parts(math_clamp(x, -40, MATH_BY_WIDTH(89, 710)), 0, &n);
  /* 2^n may overflow although the result doesn't. */
  const real half_power = math_power((int)((u32)n - 1));
  const real sum = real_fma(half_power, p.high, half_power - R(0.5));
  const real result = 2 * real_fma(half_power, p.low, sum);
  return real_fabs(x) < math_power(-60) ? x : result;
}

FUNCTION real real_sigmoid(real x) {
  const real e = real_exp(-real_fabs(x));
  return real_divide(x < 0 ? e : 1, 1 + e);
}

/* The logarithm of x, given what it is if x is positive and finite. */
FUNCTION real math_log_or_limit(real x, real logarithm) {
  logarithm = x < INF ? logarithm : x;
  logarithm = x == 0 ? -INF : logarithm;
  return x < 0 ? NOT_A_NUMBER : logarithm;
}

/* ln(2^n (1 + f)). */
FUNCTION real math_log_parts(real f, int n) {
  const real small = real_fma(f * f, math_log_fit(f), (real)n * MATH_LN_2.low);
  return real_fma((real)n, MATH_LN_2.high, f + small);
}

FUNCTION real real_log(real x) {
  int n;
  const real f = math_split(x, R(0.70710678), &n) - 1;
  return math_log_or_limit(x, math_log_parts(f, n));
}

FUNCTION real real_log1p(real x) {
  int n;
  math_split(1 + x, R(0.70710678), &n);
  const real scale = math_power(2 - n) * R(0.25);
  const real result = math_log_or_limit(1 + x, math_log_parts(real_fma(x, scale, scale - 1), n));
  return x == 0 ? x : result;
}

/* ln|x| with 10 more bits than a real has, from ln(m) = 2 atanh(s) with s = (m - 1) / (m + 1). */
FUNCTION math_pair math_long_log(real x) {
  int n;
  const real m = math_split(x, R(0.70710678), &n);
  const math_pair bottom = math_sum(m, 1);
  const real inverse = real_divide(1, bottom.high), high = (m - 1) * inverse;
  const real rest = real_fma(-high, bottom.low, real_fma(-high, bottom.high, m - 1));
  const math_pair s = math_make(high, rest * inverse), z = math_multiply(s, s);
  math_pair sum = math_add(MATH_TWO_THIRDS, math_make(z.high * math_atanh_fit(z.high), 0));
  sum = math_multiply(s, math_add(math_make(2, 0), math_multiply(z, sum)));
  return math_add(math_times(MATH_LN_2, (real)n), sum);
}

FUNCTION real real_log2(real x) {
  return math_log_or_limit(x, math_round(math_multiply(math_long_log(x), MATH_LOG2_E)));
}
FUNCTION real real_log10(real x) {
  return math_log_or_limit(x, math_round(math_multiply(math_long_log(x), MATH_LOG10_E)));
}

FUNCTION real real_pow(real x, real y) {
  const real size = real_fabs(x);
  const math_pair power = math_times(math_long_log(x), y);
  const real high = math_log_or_limit(size, 0) * y;
  const real exponent = math_is_regular(x) ? power.high : high;
  real result = math_exp(exponent, real_fabs(exponent) < 2000 ? power.low : 0, 0);
  result = size == 1 && !real_isnan(y) ? 1 : result;
  const int is_whole = real_trunc(y) == y, is_even = real_trunc(y * R(0.5)) == y * R(0.5);
  result = is_whole && !is_even ? real_copysign(result, x) : result;
  result = x < 0 && size < INF && !is_whole ? NOT_A_NUMBER : result;
  return x == 1 || y == 0 ? 1 : result;
}

/* ---- Trigonometric functions ---- */

/* The upper 64 bits of a * b. */
FUNCTION u64 math_upper_product(u64 a, u64 b) {
  const u64 middle = (a >> 32) * (u32)b + ((u64)(u32)a * (u32)b >> 32);
  return (a >> 32) * (b >> 32) + (middle >> 32) + (((u32)a * (b >> 32) + (u32)middle) >> 32);
}

/* The 64 bits of math_two_over_pi that start at bit `first`. */
FUNCTION u64 math_digits(int first) {
  const int word = first >> 6, bit = first & 63;
  return math_two_over_pi[word] << bit | math_two_over_pi[word + 1] >> 1 >> (63 - bit);
}

/* Returns r, at most about pi / 4 in size, such that |x| = r + quadrant * pi / 2 modulo 2 pi. */
FUNCTION math_pair math_reduce_angle(real x, int* quadrant) {
  x = real_fabs(x);
  if (x < MATH_BY_WIDTH(131072, 1073741824) || !real_isfinite(x)) {
    const real k = math_nearest(x, R(0.6366197723675814), quadrant);
    const math_pair rest =
        math_make(MATH_HALF_PI.low, MATH_BY_WIDTH(-1.7151245e-15F, -1.4973849048591698e-33));
    return math_add(math_make(real_fma(k, -MATH_HALF_PI.high, x), 0), math_times(rest, -k));
  }

  /* Payne and Hanek's method gives x * 2 / pi modulo 4, with 126 bits after the point. Earlier
   * digits of 2 / pi would only add multiples of 4. */
  const u64 m = math_significand(x);
  const int first = real_frexp_exponent(x) - MATH_FRACTION + 61;
  const u64 middle = math_digits(first + 64);
  const u64 low = m * middle + math_upper_product(m, math_digits(first + 128));
  u64 high = m * math_digits(first) + math_upper_product(m, middle) + (u64)(low < m * middle);
  high += (u64)1 << 61;
  *quadrant = (int)(high >> 62);
  high &= ((u64)1 << 62) - 1;
  math_pair sum = math_make(-R(0.5), 0);
  for (int i = 0; i < 8; ++i) {
    const int digits = (int)((i < 4 ? high : low) >> (48 - 16 * (i & 3)) & 0xffff);
    sum = math_add(sum, math_make((real)digits * math_power(-14 - 16 * i), 0));
  }
  return math_multiply(sum, MATH_HALF_PI);
}

/* sin(r + quadrant * pi / 2). */
FUNCTION real math_sine(math_pair r, u32 quadrant) {
  const real z = r.high * r.high;
  const real sine = r.high + real_fma(r.high * z, math_sin_fit(z), r.low);
  const real cosine = 1 + real_fma(z, real_fma(z, math_cos_fit(z), -R(0.5)), -r.high * r.low);
  const real result = (quadrant & 1) ? cosine : sine;
  return (quadrant & 2) ? -result : result;
}

FUNCTION real real_sin(real x) {
  int quadrant;
  const math_pair r = math_reduce_angle(x, &quadrant);
  return math_sine(r, (u32)quadrant) * real_copysign(1, x);
}

FUNCTION real real_cos(real x) {
  int quadrant;
  const math_pair r = math_reduce_angle(x, &quadrant);
  return math_sine(r, (u32)quadrant + 1);
}

FUNCTION real real_tan(real x) {
  int quadrant;
  const math_pair r = math_reduce_angle(x, &quadrant);
  const real sine = math_sine(r, (u32)quadrant) * real_copysign(1, x);
  return real_divide(sine, math_sine(r, (u32)quadrant + 1));
}

/* quarters * pi / 2 + angle. */
FUNCTION real math_turn(real quarters, real angle) {
  return real_fma(quarters, MATH_HALF_PI.high, real_fma(quarters, MATH_HALF_PI.low, angle));
}

FUNCTION real real_atan2(real y, real x) {
  const real a = real_fabs(y), b = real_fabs(x);
  const int is_steep = a > b, is_left = real_signbit(x);
  real t = real_divide(is_steep ? b : a, is_steep ? a : b);
  /* Two zeros and two infinities have no quotient. */
  t = a == b ? (real)(a != 0) : t;
  const real angle = real_fma(t * t * math_atan_fit(t * t), t, t);
  const real quarters = (real)(is_steep ? 1 : 2 * is_left);
  return real_copysign(math_turn(quarters, is_steep != is_left ? -angle : angle), y);
}

FUNCTION real real_atan(real x) { return real_atan2(x, 1); }

/* asin(a) for an a up to 1/2, and above that acos(a), which is 2 asin(sqrt((1 - a) / 2)). */
FUNCTION real math_arc(real a) {
  const real z = a > R(0.5) ? (1 - a) * R(0.5) : a * a, t = a > R(0.5) ? 2 * real_sqrt(z) : a;
  return real_fma(z * math_asin_fit(z), t, t);
}

FUNCTION real real_asin(real x) {
  const real arc = math_arc(real_fabs(x));
  return real_copysign(real_fabs(x) > R(0.5) ? math_turn(1, -arc) : arc, x);
}

FUNCTION real real_acos(real x) {
  const real arc = real_copysign(math_arc(real_fabs(x)), x);
  return real_fabs(x) > R(0.5) ? math_turn(x < 0 ? 2 : 0, arc) : math_turn(1, -arc);
}

FUNCTION real real_hypot(real x, real y) {
  const real a = real_fabs(x), b = real_fabs(y);
  const real larger = a > b ? a : b, smaller = a > b ? b : a;
  /* The scale keeps the larger square from overflowing and from underflowing. */
  const int far = MATH_BY_WIDTH(90, 600);
  const int n = larger > math_power(far / 2) ? -far : larger < math_power(-far / 2) ? far : 0;
  const real p = larger * math_power(n), q = smaller * math_power(n);
  const real result = real_sqrt(real_fma(p, p, q * q)) * math_power(-n);
  return a == INF || b == INF ? INF : result;
}

/* ---- Hyperbolic functions ---- */

FUNCTION real real_sinh(real x) {
  const real a = real_fabs(x), e = real_expm1(a);
  /* e^a - e^-a is e + e / (e + 1), which is also 2e - e^2 / (e + 1). */
  const real ratio = real_divide(e, e + 1);
  const real small = a < R(0.5) ? real_fma(-R(0.5) * ratio, e, e) : R(0.5) * (e + ratio);
  return real_copysign(a < 20 ? small : math_exp(a, 0, -1), x);
}

FUNCTION real real_cosh(real x) {
  const real e = math_exp(real_fabs(x), 0, -1);
  return e + real_divide(R(0.25), e);
}

FUNCTION real real_tanh(real x) {
  /* Beyond 20 the result is 1. */
  const real a = math_clamp(real_fabs(x), 0, 20), z = a * a;
  const real small = real_fma(z * math_tanh_fit(z), a, a);
  const real large = 1 - real_divide(2, real_exp(2 * a) + 1);
  return real_copysign(a < R(0.625) ? small : large, x);
}

/* For a huge x, this and acosh are ln(2x). */
FUNCTION real real_asinh(real x) {
  const real a = real_fabs(x);
  if (a > R(1e9)) return real_copysign(real_log(a) + MATH_LN_2.high, x);
  const real ratio = real_divide(a, 1 + real_sqrt(real_fma(a, a, 1)));
  return real_copysign(real_log1p(real_fma(a, ratio, a)), x);
}

FUNCTION real real_acosh(real x) {
  if (x > R(1e9)) return real_log(x) + MATH_LN_2.high;
  return x < 1 ? NOT_A_NUMBER : real_log1p(x - 1 + real_sqrt(real_fma(x, x, -1)));
}

FUNCTION real real_atanh(real x) {
  const real a = real_fabs(x), ratio = real_divide(2 * a, 1 - a);
  return real_copysign(R(0.5) * real_log1p(a < R(0.5) ? real_fma(a, ratio, 2 * a) : ratio), x);
}

/* ---- The error function ---- */

/* e^(a^2) erfc(a), for a finite a that is not negative. */
FUNCTION real math_erfcx(real a) {
  const real fit = math_erfcx_fit(real_divide(a, a + 3) - R(0.5));
  const math_pair bottom = math_sum(a, R(0.5));
  const real inverse = real_divide(1, bottom.high), rough = (fit + R(0.5)) * inverse;
  const real rest = real_fma(-rough, bottom.low, real_fma(-rough, bottom.high, R(0.5)) + fit);
  return real_fma(rest, inverse, rough);
}

FUNCTION real real_erfc(real x) {
  const real a = math_clamp(real_fabs(x), 0, 30);
  const real result = math_erfcx(a) * math_exp(-a * a, real_fma(-a, a, a * a), 0);
  return x < 0 ? 2 - result : result;
}

/* erfc(a) for an a of at least 1, as precise as 1 - erfc(a) needs it. f32 does without division. */
#if REAL_BITS == 32
MATH_POLYNOMIAL(tail)
FUNCTION real math_erf_tail(real a) { return real_exp(math_tail_fit(math_clamp(a, 0, 4) - 1)); }
#else
FUNCTION real math_erf_tail(real a) { return real_erfc(a); }
#endif

FUNCTION real real_erf(real x) {
  const real a = real_fabs(x);
  const real small = real_fma(math_erf_fit(a * a), a, a), large = 1 - math_erf_tail(a);
  return real_copysign(a < 1 ? small : large, x);
}
