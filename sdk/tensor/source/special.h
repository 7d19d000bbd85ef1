/* The functions of torch.special that math.h lacks, with the same bits on every device. They round
 * and overflow where PyTorch does, and agree with it at poles. This follows math.h in a program. */

#define MATH_PI R(3.141592653589793)
#define MATH_HALF_ROOT_PI R(0.886226925452758)

/* ---- The normal distribution ---- */

/* Like PyTorch, this rounds x^2, which costs a very negative x a few digits. */
FUNCTION real real_erfcx(real x) {
  const real a = real_fabs(x), positive = a == INF ? 0 : math_erfcx(a);
  return x < 0 ? math_exp(x * x, 0, 1) - positive : positive;
}

/* The x at which erf is |y|, with the sign of y. `rest` is 1 - |y|, which the caller may know more
 * precisely. Newton's method runs on erf near 0, and on the nearly parabolic ln(erfc) elsewhere. */
FUNCTION real math_invert_erf(real y, real rest) {
  if (!(rest > 0)) return rest == 0 ? y * INF : NOT_A_NUMBER;
  if (rest > R(0.5)) {
    real x = y * MATH_HALF_ROOT_PI * real_fma(y * y, MATH_PI * R(0.08333333), 1);
    for (int step = 0; step < MATH_BY_WIDTH(2, 3); ++step) {
      x -= (real_erf(x) - y) * MATH_HALF_ROOT_PI * real_exp(x * x);
    }
    return real_copysign(x, y);
  }
  const real target = real_log(rest);
  real x = real_sqrt(-target) - R(0.3);
  for (int step = 0; step < MATH_BY_WIDTH(3, 4); ++step) {
    const real scaled = math_erfcx(x);
    x += (real_log(scaled) - real_fma(x, x, target)) * scaled * MATH_HALF_ROOT_PI;
  }
  return real_copysign(x, y);
}

FUNCTION real real_erfinv(real y) { return math_invert_erf(y, 1 - real_fabs(y)); }

FUNCTION real real_ndtri(real p) {
  return R(1.4142135623730951) * math_invert_erf(2 * p - 1, 2 * (p < R(0.5) ? p : 1 - p));
}

FUNCTION real real_log_ndtr(real x) {
  const real t = x * R(0.7071067811865476);
  if (x < 0) return real_log(R(0.5) * real_erfcx(-t)) - R(0.5) * x * x;
  return real_log1p(-R(0.5) * real_erfc(t));
}

/* ---- The gamma function and its relatives ----
 * Each moves its argument past 10 by a recurrence, where an asymptotic series is precise. */

/* The Bernoulli numbers B(2), B(4), ..., B(14). */
CONSTANT real math_bernoulli[] = {R(0.16666666666666666),  R(-0.03333333333333333),
                                  R(0.023809523809523808), R(-0.03333333333333333),
                                  R(0.07575757575757576),  R(-0.2531135531135531),
                                  R(1.1666666666666667)};

/* The sum over k of B(2k) (s + 1)(s + 2)...(s + 2k - 2) / ((2k)! x^(2k)), which is in them all. */
FUNCTION real math_bernoulli_series(real s, real x) {
  const real inverse = real_divide(1, x);
  real sum = 0;
  for (int k = 7; k > 0; --k) {
    const real n = (real)(2 * k);
    const real ratio = real_divide((s + n - 1) * inverse * ((s + n) * inverse), (n + 1) * (n + 2));
    sum = real_fma(sum, ratio, math_bernoulli[k - 1]);
  }
  return R(0.5) * sum * inverse * inverse;
}

/* The terms of ln|gamma(x)| cancel near its zeros, so they are added with twice the precision. */
FUNCTION real real_lgamma(real x) {
  if (x == 1 || x == 2) return 0;
  if (x == INF || (x <= 0 && x == real_trunc(x))) return INF;
  const int is_reflected = x < -10;
  math_pair y = math_make(is_reflected ? -x : x, 0), product = math_make(1, 0);
  for (; y.high < 10; y = math_add(y, math_make(1, 0))) product = math_multiply(product, y);

  const real inverse = real_divide(1, y.high);
  const real series = math_bernoulli_series(0, y.high) * y.high;
  /* (y - 1/2)(ln(y) - 1) + (ln(2 pi) - 1) / 2 + Stirling's series - ln|product|. */
  math_pair sum = math_add(math_long_log(y.high), math_make(-1, y.low * inverse));
  sum = math_multiply(sum, math_add(y, math_make(-R(0.5), 0)));
  if (sum.high == INF) return INF;
  sum = math_add(sum, MATH_PAIR(0.4189385332046727, -1.4168145e-08, 1.6728209650585413e-17));
  sum = math_add(sum, math_make(series, -real_divide(product.low, product.high)));
  const real result = math_round(math_add(sum, math_times(math_long_log(product.high), -1)));
  if (!is_reflected) return result;
  const real sine = real_sin(MATH_PI * (x - real_rint(x)));
  return real_log(real_divide(MATH_PI, real_fabs(x * sine))) - result;
}

FUNCTION real real_digamma(real x) {
  if (x == 0) return real_copysign(INF, -x);
  if (x < 0 && x == real_trunc(x)) return NOT_A_NUMBER;
  real sum = 0;
  if (x < 0) {
    sum = real_divide(MATH_PI, real_tan(MATH_PI * (x - real_rint(x))));
    x = 1 - x;
  }
  while (x < 10) {
    sum += real_divide(1, x);
    x += 1;
  }
  return real_log(x) - (real_divide(R(0.5), x) + math_bernoulli_series(1, x)) - sum;
}

/* The sum of (q + i)^-s over all i from 0, for s > 1 and q > 0, by the Euler-Maclaurin formula. */
FUNCTION real math_hurwitz(real s, real q) {
  const real end = q + 10, power = real_pow(end, 1 - s);
  const real factor =
      real_divide(1, s - 1) + real_divide(R(0.5), end) + s * math_bernoulli_series(s, end);
  real sum = power == 0 ? 0 : power * factor;
  for (int i = 9; i >= 0; --i) sum += real_pow(q + (real)i, -s);
  return sum;
}

FUNCTION real real_zeta(real s, real q) {
  if (s <= 1) return s == 1 ? INF : NOT_A_NUMBER;
  if (q <= 0 && q == real_trunc(q)) return INF;
  if (!(q < 0)) return math_hurwitz(s, q);
  if (s != real_trunc(s)) return NOT_A_NUMBER;
  /* The terms with a negative base are a difference of two sums, so no loop depends on q. */
  const real sign = real_pow(-1, s);
  const real both_ways =
      math_hurwitz(s, q - real_floor(q)) + sign * math_hurwitz(s, real_ceil(q) - q);
  return both_ways - sign * math_hurwitz(s, 1 - q);
}

/* Like PyTorch, this rounds pi * x before the sine, so it is large but finite at negative poles. */
FUNCTION real real_trigamma(real x) {
  real y = x < R(0.5) ? 1 - x : x, sum = 0;
  while (y < 10) {
    sum += real_divide(1, y * y);
    y += 1;
  }
  sum += real_divide(1 + (real_divide(R(0.5), y) + 2 * math_bernoulli_series(2, y)), y);
  if (x >= R(0.5)) return sum;
  const real sine = real_sin(MATH_PI * x);
  return real_divide(MATH_PI * MATH_PI, sine * sine) - sum;
}

/* n is a whole number, and not negative. */
FUNCTION real real_polygamma(real n, real x) {
  if (n == 0) return real_digamma(x);
  if (n == 1) return real_trigamma(x);
  real factor = 1;
  for (int k = 2; (real)k <= n && real_isfinite(factor); ++k) factor *= (real)-k;
  return factor * real_zeta(n + 1, x);
}

/* ---- Modified Bessel functions, and sinc ---- */

/* I(x) of the order 0 or 1, times e^-|x| if `is_scaled`. A small x takes the power series, and a
 * large one Hankel's asymptotic series. Both are summed from their last term. */
FUNCTION real math_bessel(int order, int is_scaled, real x) {
  const int limit = MATH_BY_WIDTH(9, 18);
  const real a = real_fabs(x), half_x = R(0.5) * a;
  real sum = 1;
  if (a < (real)limit) {
    for (int k = 2 * limit; k > 0; --k) {
      sum = real_fma(sum * half_x, real_divide(half_x, (real)(k * (k + order))), 1);
    }
    sum *= (order ? half_x : 1) * (is_scaled ? real_exp(-a) : 1);
  } else {
    for (int k = 2 * limit; k > 0; --k) {
      const int top = (2 * k - 1) * (2 * k - 1) - 4 * order;
      sum = real_fma(sum, real_divide((real)top, (real)(8 * k) * a), 1);
    }
    sum = real_divide(sum * R(0.3989422804014327), real_sqrt(a)) * (is_scaled ? 1 : real_exp(a));
  }
  return order ? real_copysign(sum, x) : sum;
}

FUNCTION real real_i0(real x) { return math_bessel(0, 0, x); }
FUNCTION real real_i0e(real x) { return math_bessel(0, 1, x); }
FUNCTION real real_i1(real x) { return math_bessel(1, 0, x); }
FUNCTION real real_i1e(real x) { return math_bessel(1, 1, x); }

FUNCTION real real_sinc(real x) {
  return x == 0 ? 1 : real_divide(real_sin(MATH_PI * x), MATH_PI * x);
}
