/* The numbers that name types, operations and distributions, for hooks and device kernels alike. */
#ifndef YOKE_CODES_H
#define YOKE_CODES_H

enum {
  YOKE_BOOLEAN,
  YOKE_I8,
  YOKE_U8,
  YOKE_I16,
  YOKE_U16,
  YOKE_I32,
  YOKE_U32,
  YOKE_I64,
  YOKE_U64,
  YOKE_F8E4M3,
  YOKE_F8E5M2,
  YOKE_F16,
  YOKE_BF16,
  YOKE_F32,
  YOKE_F64,
  YOKE_C64,
  YOKE_C128
};

/* There is no average: it is a sum with a divisor. */
enum { YOKE_SUM, YOKE_PRODUCT, YOKE_MIN, YOKE_MAX, YOKE_BIT_AND, YOKE_BIT_OR, YOKE_BIT_XOR };

enum {
  YOKE_RANDOM_BITS,
  YOKE_RANDOM_UNIFORM,
  YOKE_RANDOM_NORMAL,
  YOKE_RANDOM_BERNOULLI,
  YOKE_RANDOM_INTEGERS
};

#endif /* YOKE_CODES_H */
