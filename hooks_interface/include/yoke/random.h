/* Random numbers that are the same bit for bit on every device. Compiles wherever
 * <yoke/element.h> does.
 *
 * A fill reads a sequence of 32-bit words. Word 4b + k is word k of Philox4x32-10 with the seed as
 * its key and offset + b in the low half of its counter. Each element is a function of the few
 * words at its own index, so no launch geometry can change it. */
#ifndef YOKE_RANDOM_H
#define YOKE_RANDOM_H

#include <yoke/element.h>

/* The fields of YokeRandomFill that decide the values. Floats are given by their bits: as f64 for
 * YOKE_F64, and as f32 for every other type.
 *
 *               a                        b                     c
 *   bits        -                        -                     -
 *   uniform     the least value          the width             the greatest value
 *   normal      the mean                 the deviation         -
 *   Bernoulli   the probability * 2^32   the element for 1     -
 *   integers    the least value          how many values       -                */
typedef struct yoke_random {
  yoke_u64 seed;
  yoke_u64 offset;
  yoke_u64 a;
  yoke_u64 b;
  yoke_u64 c;
  int distribution;
  int type;
} yoke_random;

/* A yoke_random from a pointer to a YokeRandomFill, as an initialiser. */
#define YOKE_RANDOM_OF(task)                                   \
  {(task)->seed, (task)->offset,       (task)->a,   (task)->b, \
   (task)->c,    (task)->distribution, (task)->type}

typedef struct yoke_block {
  yoke_u32 word[4];
} yoke_block;

#define YOKE_PHILOX_MULTIPLIER_0 0xD2511F53U
#define YOKE_PHILOX_MULTIPLIER_1 0xCD9E8D57U
#define YOKE_PHILOX_KEY_STEP_0 0x9E3779B9U
#define YOKE_PHILOX_KEY_STEP_1 0xBB67AE85U

/* Philox4x32-10, from Salmon, Moraes, Dror and Shaw, "Parallel random numbers: as easy as 1, 2, 3".
 */
YOKE_FUNCTION yoke_block yoke_philox(yoke_u64 key, yoke_u64 counter_low, yoke_u64 counter_high) {
  yoke_block block = {{(yoke_u32)counter_low, (yoke_u32)(counter_low >> 32), (yoke_u32)counter_high,
                       (yoke_u32)(counter_high >> 32)}};
  for (yoke_u32 round = 0; round < 10; ++round) {
    const yoke_u64 first = (yoke_u64)YOKE_PHILOX_MULTIPLIER_0 * block.word[0];
    const yoke_u64 second = (yoke_u64)YOKE_PHILOX_MULTIPLIER_1 * block.word[2];
    block.word[0] =
        (yoke_u32)(second >> 32) ^ block.word[1] ^ ((yoke_u32)key + round * YOKE_PHILOX_KEY_STEP_0);
    block.word[1] = (yoke_u32)second;
    block.word[2] = (yoke_u32)(first >> 32) ^ block.word[3] ^
                    ((yoke_u32)(key >> 32) + round * YOKE_PHILOX_KEY_STEP_1);
    block.word[3] = (yoke_u32)first;
  }
  return block;
}

/* ---- From words to values ---- */

YOKE_FUNCTION float yoke_uniform_f32(yoke_u32 word, float least, float width, float greatest) {
  const float unit = yoke_mul_f32((float)(int)(word >> 8), 0x1p-24F);
  const float value = least + yoke_mul_f32(unit, width);
  return value < greatest ? value : greatest;
}

#if YOKE_HAS_F64
YOKE_FUNCTION double yoke_uniform_f64(yoke_u64 words, double least, double width, double greatest) {
  const double unit = yoke_mul_f64((double)(yoke_i64)(words >> 11), 0x1p-53);
  const double value = least + yoke_mul_f64(unit, width);
  return value < greatest ? value : greatest;
}
#endif

YOKE_FUNCTION float yoke_horner(float sum, float x, float coefficient) {
  return yoke_mul_f32(sum, x) + coefficient;
}

/* sqrt(-2 ln u) for the u in (0, 1] that `word` stands for, from additions and multiplications
 * alone: no two vendors' logarithms agree, and not all divide or take roots exactly. */
YOKE_FUNCTION float yoke_normal_radius(yoke_u32 word) {
  const float high = yoke_mul_f32((float)(int)(word >> 16), 0x1p-16F);
  const float u = high + yoke_mul_f32((float)(int)(2 * (word & 0xffffU) + 1), 0x1p-33F);
  /* u = (1 + f) * 2^exponent, with 1 + f between sqrt(1/2) and sqrt(2). */
  const yoke_u32 shifted = yoke_bits_f32(u) + (0x3f800000U - 0x3f3504f3U);
  const float exponent = (float)((int)(shifted >> 23) - 127);
  const float f = yoke_from_bits_f32((shifted & 0x007fffffU) + 0x3f3504f3U) - 1.0F;
  /* ln(1 + f) / f, interpolated at ten Chebyshev nodes. */
  float sum = yoke_horner(-0.0745118622F, f, 0.128066104F);
  sum = yoke_horner(sum, f, -0.132660314F);
  sum = yoke_horner(sum, f, 0.141996501F);
  sum = yoke_horner(sum, f, -0.166083694F);
  sum = yoke_horner(sum, f, 0.200009394F);
  sum = yoke_horner(sum, f, -0.250015791F);
  sum = yoke_horner(sum, f, 0.333333453F);
  sum = yoke_horner(sum, f, -0.499999885F);
  sum = yoke_horner(sum, f, 1.0F);
  const float half_square = 0.0F - yoke_horner(sum, f, yoke_mul_f32(exponent, 0.693147181F));
  const float square = half_square + half_square;
  /* Newton's method for 1 / sqrt, from a guess that halves the exponent. */
  float root = yoke_from_bits_f32(0x5f375a86U - (yoke_bits_f32(square) >> 1));
  root = yoke_mul_f32(root, 1.5F - yoke_mul_f32(yoke_mul_f32(half_square, root), root));
  root = yoke_mul_f32(root, 1.5F - yoke_mul_f32(yoke_mul_f32(half_square, root), root));
  root = yoke_mul_f32(root, 1.5F - yoke_mul_f32(yoke_mul_f32(half_square, root), root));
  return yoke_mul_f32(square, root);
}

/* The cosine of `word` 2^32nds of a turn. */
YOKE_FUNCTION float yoke_normal_cosine(yoke_u32 word) {
  const yoke_u32 turned = word + 0x20000000U;
  const yoke_u32 quadrant = turned >> 30;
  /* The angle from the nearest axis, at the middle of one of 2^23 steps. */
  const int steps = (int)(((turned & 0x3fffffffU) >> 6) | 1U) - 0x800000;
  const float x = yoke_mul_f32((float)steps, 9.36267571e-8F);
  const float square = yoke_mul_f32(x, x);
  /* Taylor's series, which within an eighth of a turn is exact to f32. */
  float sine = yoke_horner(2.75573192e-6F, square, -1.98412698e-4F);
  sine = yoke_horner(sine, square, 8.33333333e-3F);
  sine = yoke_horner(sine, square, -0.166666667F);
  sine = yoke_mul_f32(yoke_horner(sine, square, 1.0F), x);
  float cosine = yoke_horner(2.48015873e-5F, square, -1.38888889e-3F);
  cosine = yoke_horner(cosine, square, 4.16666667e-2F);
  cosine = yoke_horner(cosine, square, -0.5F);
  cosine = yoke_horner(cosine, square, 1.0F);
  const yoke_u32 odd = 0U - (quadrant & 1);
  const yoke_u32 size = (yoke_bits_f32(sine) & odd) | (yoke_bits_f32(cosine) & ~odd);
  return yoke_from_bits_f32(size ^ ((quadrant + 1) >> 1 << 31));
}

/* Box and Muller's transform: two words give two standard normals, `which` being 0 or 1. */
YOKE_FUNCTION float yoke_normal_f32(yoke_u32 first, yoke_u32 second, yoke_u32 which) {
  return yoke_mul_f32(yoke_normal_radius(first), yoke_normal_cosine(second - (which << 30)));
}

YOKE_FUNCTION yoke_u64 yoke_mul_high(yoke_u64 a, yoke_u64 b) {
  const yoke_u64 low = 0xffffffffU;
  const yoke_u64 cross = (a >> 32) * (b & low) + (((a & low) * (b & low)) >> 32);
  return (a >> 32) * (b >> 32) + (cross >> 32) + (((a & low) * (b >> 32) + (cross & low)) >> 32);
}

/* ---- Elements ---- */

/* The bytes of the sequence that one element takes. They divide a block's 16. */
YOKE_FUNCTION yoke_u32 yoke_random_stride(const yoke_random* random) {
  switch (random->distribution) {
    case YOKE_RANDOM_BITS: return yoke_size_of(random->type);
    case YOKE_RANDOM_UNIFORM: return random->type == YOKE_F64 ? 8 : 4;
    /* At least 32 bits more than the range, so that no value is favoured by over 2^-32. */
    case YOKE_RANDOM_INTEGERS: return random->b >> 32 != 0 ? 16 : 8;
    default: return 4;
  }
}

/* The element whose words begin `byte` bytes into `block`. */
YOKE_FUNCTION yoke_value yoke_random_in_block(const yoke_random* random, yoke_block block,
                                              yoke_u32 byte) {
  const yoke_u64 low = block.word[0] | ((yoke_u64)block.word[1] << 32);
  const yoke_u64 high = block.word[2] | ((yoke_u64)block.word[3] << 32);
  const yoke_u64 pair = byte < 8 ? low : high;
  const yoke_u64 bits = pair >> (byte % 8 * 8);
  const float a = yoke_from_bits_f32((yoke_u32)random->a);
  const float b = yoke_from_bits_f32((yoke_u32)random->b);
  float value = 0;
  switch (random->distribution) {
    case YOKE_RANDOM_BITS: return yoke_make_value(bits, high);
    case YOKE_RANDOM_BERNOULLI:
      return yoke_make_value((yoke_u32)bits < random->a ? random->b : 0, 0);
    case YOKE_RANDOM_INTEGERS: {
      if (random->b >> 32 == 0)
        return yoke_make_value(random->a + yoke_mul_high(pair, random->b), 0);
      const yoke_u64 fraction = high * random->b;
      const yoke_u64 carry = fraction + yoke_mul_high(low, random->b) < fraction ? 1 : 0;
      return yoke_make_value(random->a + yoke_mul_high(high, random->b) + carry, 0);
    }
    case YOKE_RANDOM_UNIFORM:
#if YOKE_HAS_F64
      if (random->type == YOKE_F64) {
        return yoke_pair_f64(
            yoke_uniform_f64(pair, yoke_from_bits_f64(random->a), yoke_from_bits_f64(random->b),
                             yoke_from_bits_f64(random->c)),
            0);
      }
#endif
      value = yoke_uniform_f32((yoke_u32)bits, a, b, yoke_from_bits_f32((yoke_u32)random->c));
      break;
    default: value = yoke_normal_f32((yoke_u32)pair, (yoke_u32)(pair >> 32), byte / 4 % 2);
#if YOKE_HAS_F64
      if (random->type == YOKE_F64) {
        return yoke_pair_f64(
            yoke_mul_f64(value, yoke_from_bits_f64(random->b)) + yoke_from_bits_f64(random->a), 0);
      }
#endif
      value = yoke_horner(value, b, a);
  }
  return yoke_element(random->type, yoke_pair_f32(value, 0));
}

/* Element `index` of a fill is the first yoke_size_of(type) bytes of the result. A fast kernel
 * computes each block once instead, and calls yoke_random_in_block for each element in it. */
YOKE_FUNCTION yoke_value yoke_random_element(const yoke_random* random, yoke_u64 index) {
  const yoke_u64 byte = index * yoke_random_stride(random);
  return yoke_random_in_block(random, yoke_philox(random->seed, random->offset + byte / 16, 0),
                              (yoke_u32)(byte % 16));
}

#endif /* YOKE_RANDOM_H */
