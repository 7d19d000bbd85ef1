// The kernels' math library, compiled for the host, as a table of functions by name. It is included
// once for each REAL_BITS and EXACT_DIVISION, in a namespace of its own.
#include "tensor/source/math.h"
#include "tensor/source/special.h"

#define UNARY(name) {#name, [](real x, real) -> real { return real_##name(x); }}
#define BINARY(name) {#name, real_##name}
// clang-format off
const Library<real> library = {
    UNARY(sqrt), UNARY(rsqrt), UNARY(fabs), UNARY(signbit), UNARY(isnan), UNARY(isinf),
    UNARY(isfinite), UNARY(floor), UNARY(ceil), UNARY(trunc), UNARY(rint), UNARY(frexp_mantissa),
    UNARY(frexp_exponent), BINARY(divide), BINARY(copysign), BINARY(fmod), BINARY(nextafter),
    UNARY(exp), UNARY(exp2), UNARY(expm1), UNARY(sigmoid), UNARY(log), UNARY(log2), UNARY(log10),
    UNARY(log1p), BINARY(pow), UNARY(sin), UNARY(cos), UNARY(tan), UNARY(asin), UNARY(acos),
    UNARY(atan), BINARY(atan2), BINARY(hypot), UNARY(sinh), UNARY(cosh), UNARY(tanh), UNARY(asinh),
    UNARY(acosh), UNARY(atanh), UNARY(erf), UNARY(erfc), UNARY(erfinv), UNARY(erfcx), UNARY(ndtri),
    UNARY(log_ndtr), UNARY(lgamma), UNARY(digamma), UNARY(trigamma), BINARY(zeta),
    BINARY(polygamma), UNARY(i0), UNARY(i0e), UNARY(i1), UNARY(i1e), UNARY(sinc),
    {"fma", [](real x, real y) { return real_fma(x, y, -x * y); }},
    {"ldexp", [](real x, real y) { return real_ldexp(x, to_int(y)); }}};
// clang-format on

#undef R
#undef MATH_BY_WIDTH
#undef REAL_BITS
#undef EXACT_DIVISION
