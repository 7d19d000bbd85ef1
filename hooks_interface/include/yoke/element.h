/* The arithmetic of one element, which defines the bits of every reduction on every device.
 * Compiles as C, C++, CUDA, HIP and OpenCL C.
 *
 * Build without fast-math and without flushing subnormals. Multiplications go through yoke_mul_*,
 * which no compiler fuses with an addition. That keeps some from vectorising it: with
 * -ffp-contract=off, define YOKE_CONTRACTION_IS_OFF to get a plain product. In OpenCL, division is
 * exact only with -cl-fp32-correctly-rounded-divide-sqrt, and f64 exists only where YOKE_HAS_F64
 * is 1. */
#ifndef YOKE_ELEMENT_H
#define YOKE_ELEMENT_H

#include <yoke/codes.h>

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define YOKE_HAS_F64 1
#else
#define YOKE_HAS_F64 0
#endif
typedef uint yoke_u32;
typedef ulong yoke_u64;
typedef long yoke_i64;
#define YOKE_FUNCTION static inline
#define YOKE_RETURN_BITS_AS(type, value) return as_##type(value)
#define as_yoke_u32 as_uint
#define as_yoke_u64 as_ulong
#else
#include <stdint.h>
#include <string.h>
#define YOKE_HAS_F64 1
typedef uint32_t yoke_u32;
typedef uint64_t yoke_u64;
typedef int64_t yoke_i64;
#if defined(__CUDACC__) || defined(__HIP__)
#define YOKE_FUNCTION static inline __attribute__((host)) __attribute__((device))
#else
#define YOKE_FUNCTION static inline
#endif
#ifdef __HIP__
#define YOKE_MEMCPY __builtin_memcpy
#else
#define YOKE_MEMCPY memcpy
#endif
#define YOKE_RETURN_BITS_AS(type, value)         \
  type result;                                   \
  YOKE_MEMCPY(&result, &(value), sizeof result); \
  return result
#endif

#if defined(__CUDA_ARCH__)
#define YOKE_RETURN_PRODUCT(type, cuda_multiply, a, b) return cuda_multiply(a, b)
#elif !defined(YOKE_CONTRACTION_IS_OFF) && \
    (defined(__FMA__) || defined(__aarch64__) || defined(__HIP_DEVICE_COMPILE__))
#define YOKE_RETURN_PRODUCT(type, cuda_multiply, a, b) \
  volatile type product = (a) * (b);                   \
  return product
#else
#define YOKE_RETURN_PRODUCT(type, cuda_multiply, a, b) return (a) * (b)
#endif

/* ---- f32 and f64 ----
 * For each of the two this defines, with f32 as the example:
 *   yoke_bits_f32, yoke_from_bits_f32   a value's bits, and back
 *   yoke_mul_f32                        a product that is rounded before anything is added to it
 *   yoke_min_f32, yoke_max_f32          NaN if either is NaN, and -0 below +0
 *   yoke_real_f32, yoke_imaginary_f32   the parts of (a + bi)(c + di) */
#define YOKE_DEFINE_FLOAT(name, type, bits, cuda_multiply)                                   \
  YOKE_FUNCTION bits yoke_bits_##name(type value) { YOKE_RETURN_BITS_AS(bits, value); }      \
  YOKE_FUNCTION type yoke_from_bits_##name(bits value) { YOKE_RETURN_BITS_AS(type, value); } \
  YOKE_FUNCTION type yoke_mul_##name(type a, type b) {                                       \
    YOKE_RETURN_PRODUCT(type, cuda_multiply, a, b);                                          \
  }                                                                                          \
  YOKE_FUNCTION type yoke_min_##name(type a, type b) {                                       \
    if (a < b) return a;                                                                     \
    if (b < a) return b;                                                                     \
    /* Equal or unordered: "or" keeps both a minus sign and a NaN. */                        \
    return yoke_from_bits_##name(yoke_bits_##name(a) | yoke_bits_##name(b));                 \
  }                                                                                          \
  YOKE_FUNCTION type yoke_max_##name(type a, type b) { return -yoke_min_##name(-a, -b); }    \
  YOKE_FUNCTION type yoke_real_##name(type a, type b, type c, type d) {                      \
    return yoke_mul_##name(a, c) - yoke_mul_##name(b, d);                                    \
  }                                                                                          \
  YOKE_FUNCTION type yoke_imaginary_##name(type a, type b, type c, type d) {                 \
    return yoke_mul_##name(a, d) + yoke_mul_##name(b, c);                                    \
  }

YOKE_DEFINE_FLOAT(f32, float, yoke_u32, __fmul_rn)
#if YOKE_HAS_F64
YOKE_DEFINE_FLOAT(f64, double, yoke_u64, __dmul_rn)
#endif

/* ---- Narrow floats ----
 * They are widened to f32, which is exact, and rounded back once, to nearest even. The 8-bit ones
 * are OCP's: e4m3 has no infinity and overflows to NaN. */

/* `sign` is the position of the sign bit, and `largest` the code of the largest finite value. */
YOKE_FUNCTION float yoke_widen(yoke_u32 code, yoke_u32 sign, yoke_u32 mantissa, yoke_u32 bias,
                               yoke_u32 largest) {
  const yoke_u32 magnitude = code & ((1U << sign) - 1);
  yoke_u32 bits = (magnitude << (23 - mantissa)) + ((127 - bias) << 23);
  if (magnitude < (1U << mantissa)) {
    bits = yoke_bits_f32((float)magnitude * yoke_from_bits_f32((128 - bias - mantissa) << 23));
  } else if (magnitude > largest) {
    bits |= 0x7f800000U;
  }
  return yoke_from_bits_f32(bits | (code >> sign << 31));
}

YOKE_FUNCTION yoke_u32 yoke_narrow(float value, yoke_u32 sign, yoke_u32 mantissa, yoke_u32 bias,
                                   yoke_u32 largest) {
  const yoke_u32 magnitude = yoke_bits_f32(value) & 0x7fffffffU;
  const yoke_u32 shift = 23 - mantissa;
  yoke_u32 code = (1U << sign) - 1;
  if (magnitude < ((128 - bias) << 23)) {
    /* Adding a number whose last place is the smallest subnormal does the rounding. */
    const yoke_u32 magic = (128 - bias + shift) << 23;
    code = yoke_bits_f32(yoke_from_bits_f32(magnitude) + yoke_from_bits_f32(magic)) - magic;
  } else if (magnitude <= 0x7f800000U) {
    const yoke_u32 rebased = magnitude - ((127 - bias) << 23);
    code = (rebased + (1U << (shift - 1)) - 1 + ((rebased >> shift) & 1)) >> shift;
    if (code > largest) code = largest + 1;
  }
  return code | (yoke_bits_f32(value) >> 31 << sign);
}

YOKE_FUNCTION float yoke_from_f8e4m3(yoke_u32 code) { return yoke_widen(code, 7, 3, 7, 0x7e); }
YOKE_FUNCTION float yoke_from_f8e5m2(yoke_u32 code) { return yoke_widen(code, 7, 2, 15, 0x7b); }
YOKE_FUNCTION float yoke_from_f16(yoke_u32 code) { return yoke_widen(code, 15, 10, 15, 0x7bff); }
YOKE_FUNCTION float yoke_from_bf16(yoke_u32 code) { return yoke_from_bits_f32(code << 16); }

YOKE_FUNCTION yoke_u32 yoke_to_f8e4m3(float value) { return yoke_narrow(value, 7, 3, 7, 0x7e); }
YOKE_FUNCTION yoke_u32 yoke_to_f8e5m2(float value) { return yoke_narrow(value, 7, 2, 15, 0x7b); }
YOKE_FUNCTION yoke_u32 yoke_to_f16(float value) { return yoke_narrow(value, 15, 10, 15, 0x7bff); }
YOKE_FUNCTION yoke_u32 yoke_to_bf16(float value) {
  const yoke_u32 bits = yoke_bits_f32(value);
  if ((bits & 0x7fffffffU) > 0x7f800000U) return (bits >> 16) | 0x40U;
  return (bits + 0x7fffU + ((bits >> 16) & 1)) >> 16;
}

/* ---- Any type ----
 * A reduction takes each input through yoke_accumulator and yoke_scale, combines them by the tree,
 * and takes the result through yoke_divide and yoke_element. With a constant type and operation,
 * these fold to the few instructions that apply. */

/* An element's bytes as they lie in memory, padded with zeros; or an accumulator. */
typedef struct yoke_value {
  yoke_u64 low;
  yoke_u64 high;
} yoke_value;

YOKE_FUNCTION yoke_value yoke_make_value(yoke_u64 low, yoke_u64 high) {
  const yoke_value value = {low, high};
  return value;
}

YOKE_FUNCTION yoke_u32 yoke_size_of(int type) {
  if (type == YOKE_I16 || type == YOKE_U16 || type == YOKE_F16 || type == YOKE_BF16) return 2;
  if (type == YOKE_I32 || type == YOKE_U32 || type == YOKE_F32) return 4;
  if (type == YOKE_I64 || type == YOKE_U64 || type == YOKE_F64 || type == YOKE_C64) return 8;
  return type == YOKE_C128 ? 16 : 1;
}

YOKE_FUNCTION int yoke_is_signed(int type) {
  return type == YOKE_I8 || type == YOKE_I16 || type == YOKE_I32 || type == YOKE_I64;
}

/* Wraps `bits` to an integer type's width, and extends it to 64 bits again. */
YOKE_FUNCTION yoke_u64 yoke_wrap(int type, yoke_u64 bits) {
  const yoke_u64 top = (yoke_u64)1 << (8 * yoke_size_of(type) - 1);
  bits &= top + top - 1;
  return yoke_is_signed(type) ? (bits ^ top) - top : bits;
}

/* Narrow floats become f32, any nonzero boolean becomes 1, and a complex number's parts go to `low`
 * and `high`. */
YOKE_FUNCTION yoke_value yoke_accumulator(int type, yoke_value element) {
  const yoke_u32 code = (yoke_u32)element.low;
  switch (type) {
    case YOKE_BOOLEAN: return yoke_make_value(code != 0 ? 1 : 0, 0);
    case YOKE_F8E4M3: return yoke_make_value(yoke_bits_f32(yoke_from_f8e4m3(code)), 0);
    case YOKE_F8E5M2: return yoke_make_value(yoke_bits_f32(yoke_from_f8e5m2(code)), 0);
    case YOKE_F16: return yoke_make_value(yoke_bits_f32(yoke_from_f16(code)), 0);
    case YOKE_BF16: return yoke_make_value(yoke_bits_f32(yoke_from_bf16(code)), 0);
    case YOKE_C64: return yoke_make_value(code, element.low >> 32);
    default: return type <= YOKE_U64 ? yoke_make_value(yoke_wrap(type, element.low), 0) : element;
  }
}

/* The first yoke_size_of(type) bytes of the result are the element. */
YOKE_FUNCTION yoke_value yoke_element(int type, yoke_value accumulator) {
  const float single = yoke_from_bits_f32((yoke_u32)accumulator.low);
  switch (type) {
    case YOKE_F8E4M3: return yoke_make_value(yoke_to_f8e4m3(single), 0);
    case YOKE_F8E5M2: return yoke_make_value(yoke_to_f8e5m2(single), 0);
    case YOKE_F16: return yoke_make_value(yoke_to_f16(single), 0);
    case YOKE_BF16: return yoke_make_value(yoke_to_bf16(single), 0);
    case YOKE_C64: return yoke_make_value(accumulator.low | (accumulator.high << 32), 0);
    default: return accumulator;
  }
}

/* Integers wrap. On booleans, sum and max are "or", and product and min are "and". */
YOKE_FUNCTION yoke_u64 yoke_combine_integers(int type, int op, yoke_u64 a, yoke_u64 b) {
  const int less = yoke_is_signed(type) ? (yoke_i64)a < (yoke_i64)b : a < b;
  switch (op) {
    case YOKE_SUM: return type == YOKE_BOOLEAN ? a | b : yoke_wrap(type, a + b);
    case YOKE_PRODUCT: return yoke_wrap(type, a * b);
    case YOKE_MIN: return less ? a : b;
    case YOKE_MAX: return less ? b : a;
    case YOKE_BIT_AND: return a & b;
    case YOKE_BIT_OR: return a | b;
    default: return a ^ b;
  }
}

#define YOKE_DEFINE_ACCUMULATOR(name, type, bits)                                               \
  YOKE_FUNCTION yoke_value yoke_pair_##name(type low, type high) {                              \
    return yoke_make_value(yoke_bits_##name(low), yoke_bits_##name(high));                      \
  }                                                                                             \
  YOKE_FUNCTION yoke_value yoke_combine_##name(int parts, int op, yoke_value x, yoke_value y) { \
    const type a = yoke_from_bits_##name((bits)x.low);                                          \
    const type b = yoke_from_bits_##name((bits)x.high);                                         \
    const type c = yoke_from_bits_##name((bits)y.low);                                          \
    const type d = yoke_from_bits_##name((bits)y.high);                                         \
    if (op == YOKE_SUM) return yoke_pair_##name(a + c, b + d);                                  \
    if (op == YOKE_MIN) return yoke_pair_##name(yoke_min_##name(a, c), 0);                      \
    if (op == YOKE_MAX) return yoke_pair_##name(yoke_max_##name(a, c), 0);                      \
    if (parts == 1) return yoke_pair_##name(yoke_mul_##name(a, c), 0);                          \
    return yoke_pair_##name(yoke_real_##name(a, b, c, d), yoke_imaginary_##name(a, b, c, d));   \
  }                                                                                             \
  YOKE_FUNCTION yoke_value yoke_scale_##name(yoke_value x, type factor) {                       \
    return yoke_pair_##name(yoke_mul_##name(yoke_from_bits_##name((bits)x.low), factor),        \
                            yoke_mul_##name(yoke_from_bits_##name((bits)x.high), factor));      \
  }                                                                                             \
  YOKE_FUNCTION yoke_value yoke_divide_##name(yoke_value x, yoke_u32 divisor) {                 \
    return yoke_pair_##name(yoke_from_bits_##name((bits)x.low) / (type)divisor,                 \
                            yoke_from_bits_##name((bits)x.high) / (type)divisor);               \
  }

YOKE_DEFINE_ACCUMULATOR(f32, float, yoke_u32)
#if YOKE_HAS_F64
YOKE_DEFINE_ACCUMULATOR(f64, double, yoke_u64)
typedef double yoke_factor;
#else
typedef float yoke_factor;
#endif

YOKE_FUNCTION yoke_value yoke_combine(int type, int op, yoke_value left, yoke_value right) {
  const int parts = type >= YOKE_C64 ? 2 : 1;
  if (type <= YOKE_U64) {
    return yoke_make_value(yoke_combine_integers(type, op, left.low, right.low), 0);
  }
#if YOKE_HAS_F64
  if (type == YOKE_F64 || type == YOKE_C128) return yoke_combine_f64(parts, op, left, right);
#endif
  return yoke_combine_f32(parts, op, left, right);
}

/* Only floats have a factor other than 1. */
YOKE_FUNCTION yoke_value yoke_scale(int type, yoke_value value, yoke_factor factor) {
  if (factor == 1) return value;
#if YOKE_HAS_F64
  if (type == YOKE_F64 || type == YOKE_C128) return yoke_scale_f64(value, factor);
#endif
  return yoke_scale_f32(value, (float)factor);
}

/* Integers round toward zero. */
YOKE_FUNCTION yoke_value yoke_divide(int type, yoke_value value, yoke_u32 divisor) {
  if (divisor == 1) return value;
  if (yoke_is_signed(type)) return yoke_make_value((yoke_u64)((yoke_i64)value.low / divisor), 0);
  if (type <= YOKE_U64) return yoke_make_value(value.low / divisor, 0);
#if YOKE_HAS_F64
  if (type == YOKE_F64 || type == YOKE_C128) return yoke_divide_f64(value, divisor);
#endif
  return yoke_divide_f32(value, divisor);
}

/* ---- The tree ----
 * A reduction of `count` sources splits them after the largest power of two below their count,
 * reduces each part, and combines left with right: ((0+1)+(2+3))+(4+5). To compute it without
 * recursion, push each source in turn, and then combine the top two values of the stack this many
 * times. 64 sources need a stack of 7. */
YOKE_FUNCTION yoke_u32 yoke_tree_merges(yoke_u32 source, yoke_u32 count) {
  yoke_u32 merges = 0;
  for (yoke_u32 rest = source; rest != 0; rest >>= 1) {
    if ((rest & 1) == 0 && source + 1 != count) break;
    merges += rest & 1;
  }
  return merges;
}

typedef struct yoke_tree {
  yoke_value stack[7];
  yoke_u32 depth;
} yoke_tree;

/* Adds the accumulator of source `source`. After the last of `count`, the result is stack[0]. */
YOKE_FUNCTION void yoke_tree_push(yoke_tree* tree, int type, int op, yoke_u32 source,
                                  yoke_u32 count, yoke_value value) {
  if (source == 0) tree->depth = 0;
  for (yoke_u32 merges = yoke_tree_merges(source, count); merges > 0; --merges) {
    value = yoke_combine(type, op, tree->stack[--tree->depth], value);
  }
  tree->stack[tree->depth++] = value;
}

#endif /* YOKE_ELEMENT_H */
