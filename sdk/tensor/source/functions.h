/* Functions that operators need and that are too long for an expression. They round as Python and
 * PyTorch do. */

/* The divisor is not 0. Dividing the least integer by -1 would trap on some processors. */
FUNCTION i64 truncating_divide(i64 a, i64 b) { return b == -1 ? (i64)(0 - (u64)a) : a / b; }

FUNCTION i64 flooring_divide(i64 a, i64 b) {
  const i64 whole = truncating_divide(a, b);
  return whole - ((a < 0) != (b < 0) && whole * b != a);
}

FUNCTION i64 integer_power(i64 base, i64 exponent) {
  if (exponent < 0) return base == 1 ? 1 : base == -1 ? 1 - 2 * (exponent & 1) : 0;
  u64 power = 1;
  for (u64 square = base; exponent != 0; exponent /= 2, square *= square) {
    if (exponent & 1) power *= square;
  }
  return (i64)power;
}

FUNCTION i64 greatest_common_divisor(i64 first, i64 second) {
  u64 a = first < 0 ? 0 - (u64)first : first;
  u64 b = second < 0 ? 0 - (u64)second : second;
  while (b != 0) {
    const u64 rest = a % b;
    a = b;
    b = rest;
  }
  return (i64)a;
}

/* The result has the sign of the divisor. */
FUNCTION real real_modulo(real a, real b) {
  const real rest = real_fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

FUNCTION real real_floor_divide(real a, real b) {
  if (b == 0) return real_divide(a, b);
  const real rest = real_fmod(a, b);
  const real whole = real_divide(a - rest, b) - (rest != 0 && (rest < 0) != (b < 0));
  const real below = real_floor(whole);
  if (whole == 0) return real_copysign(0, real_divide(a, b));
  return whole - below > R(0.5) ? below + 1 : below;
}

FUNCTION real real_log_add_exp(real a, real b) {
  if (real_isinf(a) && a == b) return a;
  return maximum(a, b) + real_log1p(real_exp(-real_fabs(a - b)));
}

FUNCTION real real_logit(real x) { return real_log(real_divide(x, 1 - x)); }

FUNCTION real real_normal_cdf(real x) {
  return R(0.5) * (1 + real_erf(x * R(0.707106781186547524)));
}

/* (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3))) / 2, which approximates the one above. */
FUNCTION real real_gelu_gate(real x) {
  return real_sigmoid(x * real_fma(R(0.0713548162726002488), x * x, R(1.59576912160573071)));
}

/* The weight of a sample at that distance in cubic convolution, with Keys' parameter `a`. */
FUNCTION real real_cubic_weight(real distance, real a) {
  const real x = real_fabs(distance);
  if (x >= 2) return 0;
  return x <= 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : ((a * x - 5 * a) * x + 8 * a) * x - 4 * a;
}
