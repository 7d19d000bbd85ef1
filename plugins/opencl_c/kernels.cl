/* The device kernels of the OpenCL and Level Zero plugins, in OpenCL C 1.2. launch.cpp supplies
 * their arguments: first the pointers, then numbers of 64 bits. */
#include <yoke/random.h>

#include "divide.h"

/* A build may be limited to one family of kernels, which makes it shorter. */
#if !defined(FAMILY_REDUCE) && !defined(FAMILY_COPY) && !defined(FAMILY_RANDOM)
#define FAMILY_REDUCE
#define FAMILY_COPY
#define FAMILY_RANDOM
#endif

#define INLINE static inline __attribute__((always_inline))

/* ---- Packs ----
 * A pack holds up to 32 bytes of elements, laid out as in memory. It is read with selections and
 * not as an array, so that it stays in registers. */
typedef ulong4 Pack;

INLINE yoke_value get_lane(Pack pack, uint size, uint lane) {
  const uint byte = lane * size;
  const ulong2 pair = byte < 16 ? pack.lo : pack.hi;
  if (size == 16) return yoke_make_value(pair.x, pair.y);
  const ulong word = (byte & 8) == 0 ? pair.x : pair.y;
  return yoke_make_value((word >> (byte % 8 * 8)) & (~0UL >> (64 - 8 * size)), 0);
}

/* A pack that is zero but for one lane. */
INLINE Pack only_lane(yoke_value value, uint size, uint lane) {
  const uint byte = lane * size;
  ulong2 pair = (ulong2)(value.low, value.high);
  if (size < 16) {
    const ulong word = (value.low & (~0UL >> (64 - 8 * size))) << (byte % 8 * 8);
    pair = (byte & 8) == 0 ? (ulong2)(word, 0) : (ulong2)(0, word);
  }
  return byte < 16 ? (Pack)(pair, 0, 0) : (Pack)(0, 0, pair);
}

INLINE bool is_aligned(global const uchar* at, uint bytes) {
  return ((size_t)at & (bytes - 1)) == 0;
}

/* These two move up to 16 bytes, as widely as the address allows, and touch no others. */
INLINE ulong2 load_half_pack(global const uchar* at, uint bytes) {
  if (bytes == 16) {
    if (is_aligned(at, 16)) return *(global const ulong2*)at;
    if (is_aligned(at, 4)) return as_ulong2(vload4(0, (global const uint*)at));
    return as_ulong2(vload16(0, at));
  }
  if (bytes == 8 && is_aligned(at, 8)) return (ulong2)(*(global const ulong*)at, 0);
  ulong low = 0;
  ulong high = 0;
#pragma unroll 1
  while (bytes-- > 0) {
    high = (high << 8) | (low >> 56);
    low = (low << 8) | at[bytes];
  }
  return (ulong2)(low, high);
}

INLINE void store_half_pack(global uchar* at, uint bytes, ulong2 value) {
  if (bytes == 16 && is_aligned(at, 16)) {
    *(global ulong2*)at = value;
  } else if (bytes == 16 && is_aligned(at, 4)) {
    vstore4(as_uint4(value), 0, (global uint*)at);
  } else if (bytes == 8 && is_aligned(at, 8)) {
    *(global ulong*)at = value.x;
  } else if (bytes == 4 && is_aligned(at, 4)) {
    *(global uint*)at = (uint)value.x;
  } else {
#pragma unroll 1
    for (uint i = 0; i < bytes; ++i) at[i] = (uchar)((i < 8 ? value.x : value.y) >> (i % 8 * 8));
  }
}

/* `most` bounds `bytes`. Where it is a constant, half of the code falls away. */
INLINE Pack load(global const uchar* at, uint bytes, uint most) {
  if (most <= 16) return (Pack)(load_half_pack(at, bytes), 0, 0);
  const uint first = bytes < 16 ? bytes : 16;
  return (Pack)(load_half_pack(at, first), load_half_pack(at + first, bytes - first));
}

INLINE void store(global uchar* at, uint bytes, uint most, Pack pack) {
  store_half_pack(at, bytes < 16 ? bytes : 16, pack.lo);
  if (most > 16 && bytes > 16) store_half_pack(at + 16, bytes - 16, pack.hi);
}

/* ---- Pieces ----
 * A work item takes `lanes` elements at a time. The first piece is cut short so that the others
 * are aligned in the destination, and the last ends with the data. */
typedef struct Piece {
  ulong first;
  uint count; /* 0 beyond the end. */
} Piece;

INLINE Piece piece_of(ulong index, global const uchar* destination, ulong count, uint size,
                      uint lanes) {
  const uint lead = (uint)(size_t)destination % (size * lanes) / size;
  const ulong first = index == 0 ? 0 : index * lanes - lead;
  const uint whole = index == 0 ? lanes - lead : lanes;
  const ulong left = first < count ? count - first : 0;
  const Piece piece = {first, left < whole ? (uint)left : whole};
  return piece;
}

#define FOR_EACH_INDEX(index) for (ulong index = get_global_id(0);; index += get_global_size(0))

/* ---- Reduction ---- */

#define EACH_LANE(result, lanes, size, value)                             \
  _Pragma("unroll") for (uint lane = 0; lane < (lanes); ++lane) result |= \
      only_lane(value, size, lane)

INLINE yoke_value accumulator_at(int type, Pack pack, uint lane) {
  return yoke_accumulator(type, get_lane(pack, yoke_size_of(type), lane));
}

INLINE Pack convert_lanes(int from, int to, uint lanes, Pack pack) {
  Pack result = 0;
  EACH_LANE(result, lanes, yoke_size_of(to), yoke_element(to, accumulator_at(from, pack, lane)));
  return result;
}

/* Each case has constant types, so the choice is made once for all the lanes. */
INLINE Pack widen(int from, uint lanes, Pack pack) {
  switch (from) {
    case YOKE_BOOLEAN: return convert_lanes(YOKE_BOOLEAN, YOKE_BOOLEAN, lanes, pack);
    case YOKE_F8E4M3: return convert_lanes(YOKE_F8E4M3, YOKE_F32, lanes, pack);
    case YOKE_F8E5M2: return convert_lanes(YOKE_F8E5M2, YOKE_F32, lanes, pack);
    case YOKE_F16: return convert_lanes(YOKE_F16, YOKE_F32, lanes, pack);
    case YOKE_BF16: return convert_lanes(YOKE_BF16, YOKE_F32, lanes, pack);
    default: return pack;
  }
}

INLINE Pack narrow(int to, uint lanes, Pack pack) {
  switch (to) {
    case YOKE_F8E4M3: return convert_lanes(YOKE_F32, YOKE_F8E4M3, lanes, pack);
    case YOKE_F8E5M2: return convert_lanes(YOKE_F32, YOKE_F8E5M2, lanes, pack);
    case YOKE_F16: return convert_lanes(YOKE_F32, YOKE_F16, lanes, pack);
    case YOKE_BF16: return convert_lanes(YOKE_F32, YOKE_BF16, lanes, pack);
    default: return pack;
  }
}

INLINE Pack combine_lanes(int type, int op, uint lanes, Pack left, Pack right) {
  Pack result = 0;
  EACH_LANE(result, lanes, yoke_size_of(type),
            yoke_element(type, yoke_combine(type, op, accumulator_at(type, left, lane),
                                            accumulator_at(type, right, lane))));
  return result;
}

INLINE Pack combine(int type, int op, uint lanes, Pack left, Pack right) {
  if (type <= YOKE_U64 && op >= YOKE_BIT_AND) return combine_lanes(YOKE_U64, op, 2, left, right);
  if (op == YOKE_SUM) return combine_lanes(type, YOKE_SUM, lanes, left, right);
  if (op == YOKE_PRODUCT || type >= YOKE_C64) {
    return combine_lanes(type, YOKE_PRODUCT, lanes, left, right);
  }
  if (op == YOKE_MIN) return combine_lanes(type, YOKE_MIN, lanes, left, right);
  return combine_lanes(type, YOKE_MAX, lanes, left, right);
}

/* `factor` has the bits of a float of the type's own precision. */
INLINE yoke_value scale_one(int type, yoke_value value, ulong factor) {
#if YOKE_HAS_F64
  if (type == YOKE_F64 || type == YOKE_C128) return yoke_scale_f64(value, as_double(factor));
#endif
  return yoke_scale_f32(value, as_float((uint)factor));
}

INLINE Pack scale(int type, uint lanes, Pack pack, ulong factor) {
  const ulong one = type == YOKE_F64 || type == YOKE_C128 ? 0x3ff0000000000000UL : 0x3f800000UL;
  if (type <= YOKE_U64 || factor == one) return pack;
  Pack result = 0;
  EACH_LANE(result, lanes, yoke_size_of(type),
            yoke_element(type, scale_one(type, accumulator_at(type, pack, lane), factor)));
  return result;
}

INLINE yoke_value divide_one(int type, yoke_value value, uint divisor, uint inverse) {
  if (type != YOKE_F32 && type != YOKE_C64) return yoke_divide(type, value, divisor);
  const uint imaginary = type == YOKE_C64 ? yoke_quotient((uint)value.high, divisor, inverse) : 0;
  return yoke_make_value(yoke_quotient((uint)value.low, divisor, inverse), imaginary);
}

INLINE Pack divide(int type, uint lanes, Pack pack, uint divisor, uint inverse) {
  if (divisor == 1) return pack;
  Pack result = 0;
  /* Division is a long routine, which is not worth repeating. */
#pragma unroll 1
  for (uint lane = 0; lane < lanes; ++lane) {
    const yoke_value quotient =
        divide_one(type, accumulator_at(type, pack, lane), divisor, inverse);
    result |= only_lane(yoke_element(type, quotient), yoke_size_of(type), lane);
  }
  return result;
}

/* Each source is an argument of its own. Drivers then know which memory a launch needs, and no
 * table of addresses has to be kept alive or copied into private memory. */
#define EIGHT(each, n) \
  each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)
#define THIRTY_TWO(each, a, b, c, d) EIGHT(each, a) EIGHT(each, b) EIGHT(each, c) EIGHT(each, d)
#define EACH_SOURCE(each) THIRTY_TWO(each, 00, 01, 02, 03) THIRTY_TWO(each, 04, 05, 06, 07)
#define SOURCE_PARAMETER(octal) global const uchar *source_##octal,
#define SOURCE_ARGUMENT(octal) source_##octal,
#define SOURCE_CASE(octal) \
  case octal: return source_##octal;

INLINE global const uchar* source_at(EACH_SOURCE(SOURCE_PARAMETER) uint index) {
  switch (index) { EACH_SOURCE(SOURCE_CASE) }
  return source_000;
}

/* Reads `from`, computes in `type`, and writes `to`. The top of the tree's stack is kept apart, so
 * that up to three sources need no private memory. */
INLINE void reduce(int from, int type, int to, uint lanes, global uchar* destination,
                   EACH_SOURCE(SOURCE_PARAMETER) ulong count, uint sources, int op, ulong factor,
                   uint divisor, uint inverse, ulong reciprocal) {
  const uint from_size = yoke_size_of(from);
  const uint to_size = yoke_size_of(to);
  FOR_EACH_INDEX(index) {
    const Piece piece = piece_of(index, destination, count, to_size, lanes);
    if (piece.count == 0) return;
    Pack stack[6];
    uint depth = 0;
    Pack top = 0;
    for (uint source = 0; source < sources; ++source) {
      global const uchar* start = source_at(EACH_SOURCE(SOURCE_ARGUMENT) source);
      Pack next = load(start + piece.first * from_size, piece.count * from_size, lanes * from_size);
      next = scale(type, lanes, widen(from, lanes, next), factor);
      uint merges = yoke_tree_merges(source, sources);
      if (merges == 0 && source != 0) stack[depth++] = top;
      while (merges-- > 0) {
        next = combine(type, op, lanes, top, next);
        if (merges > 0) top = stack[--depth];
      }
      top = next;
    }
    top = scale(type, lanes, divide(type, lanes, top, divisor, inverse), reciprocal);
    store(destination + piece.first * to_size, piece.count * to_size, lanes * to_size,
          narrow(to, lanes, top));
  }
}

#define REDUCE_KERNEL(name, from, type, to, lanes)                                                \
  kernel void reduce_##name(global uchar* destination, EACH_SOURCE(SOURCE_PARAMETER) ulong count, \
                            ulong sources, ulong op, ulong factor, ulong divisor, ulong inverse,  \
                            ulong reciprocal, ulong source_type, ulong destination_type) {        \
    reduce(from, type, to, lanes, destination, EACH_SOURCE(SOURCE_ARGUMENT) count, sources, op,   \
           factor, divisor, inverse, reciprocal);                                                 \
  }
#define PLAIN_REDUCE_KERNEL(name, type) \
  REDUCE_KERNEL(name, type, type, type, 16 / yoke_size_of(type))

#ifdef FAMILY_REDUCE
PLAIN_REDUCE_KERNEL(boolean, YOKE_BOOLEAN)
PLAIN_REDUCE_KERNEL(i8, YOKE_I8)
PLAIN_REDUCE_KERNEL(u8, YOKE_U8)
PLAIN_REDUCE_KERNEL(i16, YOKE_I16)
PLAIN_REDUCE_KERNEL(u16, YOKE_U16)
PLAIN_REDUCE_KERNEL(i32, YOKE_I32)
PLAIN_REDUCE_KERNEL(u32, YOKE_U32)
PLAIN_REDUCE_KERNEL(i64, YOKE_I64)
PLAIN_REDUCE_KERNEL(u64, YOKE_U64)
PLAIN_REDUCE_KERNEL(f32, YOKE_F32)
PLAIN_REDUCE_KERNEL(c64, YOKE_C64)
#if YOKE_HAS_F64
PLAIN_REDUCE_KERNEL(f64, YOKE_F64)
PLAIN_REDUCE_KERNEL(c128, YOKE_C128)
#endif

/* One kernel serves every pair among the narrow floats and f32. The bounds tell the compiler so. */
INLINE int narrow_or_f32(ulong type) {
  return type >= YOKE_F8E4M3 && type <= YOKE_BF16 ? (int)type : YOKE_F32;
}
REDUCE_KERNEL(narrow, narrow_or_f32(source_type), YOKE_F32, narrow_or_f32(destination_type), 8)
#endif

/* ---- Fill ---- */

#ifdef FAMILY_COPY
/* The pattern is given as it lies in the first piece, and as it lies in the aligned ones. */
kernel void fill(global uchar* destination, ulong bytes, ulong head_low, ulong head_high, ulong low,
                 ulong high) {
  FOR_EACH_INDEX(index) {
    const Piece piece = piece_of(index, destination, bytes, 1, 16);
    if (piece.count == 0) return;
    store_half_pack(destination + piece.first, piece.count,
                    index == 0 ? (ulong2)(head_low, head_high) : (ulong2)(low, high));
  }
}

/* ---- Strided copy ---- */

/* Takes the lowest digit, in the base `count`, off `rest`. A division is slow, and few need one. */
INLINE ulong take_digit(ulong* rest, ulong count) {
  if (count == 1) return 0;
  const ulong all = *rest;
  *rest = all < count ? 0 : all / count;
  return all - *rest * count;
}

/* A work item copies one word, which is aligned on both sides. Each axis has a count, and a stride
 * in the destination and in the source. */
kernel void copy_strided(global uchar* destination, global const uchar* source,
                         global const uchar* mask, ulong has_mask, ulong word_bytes, ulong words,
                         ulong run_words, ulong count_0, ulong to_0, ulong from_0, ulong count_1,
                         ulong to_1, ulong from_1, ulong count_2, ulong to_2, ulong from_2,
                         ulong count_3, ulong to_3, ulong from_3) {
  FOR_EACH_INDEX(index) {
    if (index >= words) return;
    ulong run = index;
    const ulong byte = take_digit(&run, run_words) * word_bytes;
    if (has_mask != 0 && mask[run] == 0) continue;
    const ulong i = take_digit(&run, count_0);
    const ulong j = take_digit(&run, count_1);
    const ulong k = take_digit(&run, count_2);
    const ulong l = take_digit(&run, count_3);
    global uchar* to = destination + byte + i * to_0 + j * to_1 + k * to_2 + l * to_3;
    global const uchar* from = source + byte + i * from_0 + j * from_1 + k * from_2 + l * from_3;
    switch (word_bytes) {
      case 16: *(global ulong2*)to = *(global const ulong2*)from; break;
      case 8: *(global ulong*)to = *(global const ulong*)from; break;
      case 4: *(global uint*)to = *(global const uint*)from; break;
      case 2: *(global ushort*)to = *(global const ushort*)from; break;
      default: *to = *from;
    }
  }
}
#endif

/* ---- Random fill ---- */

/* A work item computes one block of Philox, and stores all of its elements at once. */
INLINE void fill_random(global uchar* destination, ulong bytes, yoke_random random) {
  const uint size = yoke_size_of(random.type);
  const uint stride = yoke_random_stride(&random);
  const uint whole = 16 / stride * size;
  FOR_EACH_INDEX(index) {
    const ulong first = index * whole;
    if (first >= bytes) return;
    const yoke_block block = yoke_philox(random.seed, random.offset + index, 0);
    Pack pack = 0;
#pragma unroll
    for (uint byte = 0; byte < 16; byte += 4) {
      if ((byte & (stride - 1)) != 0) continue;
      pack |= only_lane(yoke_random_in_block(&random, block, byte), size, byte / stride);
    }
    store(destination + first, bytes - first < whole ? (uint)(bytes - first) : whole, whole, pack);
  }
}

#define RANDOM_KERNEL(name, distribution, element)                                            \
  kernel void random_##name(global uchar* destination, ulong bytes, ulong seed, ulong offset, \
                            ulong a, ulong b, ulong c, ulong type) {                          \
    const yoke_random random = {seed, offset, a, b, c, distribution, element};                \
    fill_random(destination, bytes, random);                                                  \
  }

#ifdef FAMILY_RANDOM
/* Bits are the same bytes in every type, so the widest serves. */
RANDOM_KERNEL(bits, YOKE_RANDOM_BITS, YOKE_C128)
RANDOM_KERNEL(uniform, YOKE_RANDOM_UNIFORM, (int)type)
RANDOM_KERNEL(normal, YOKE_RANDOM_NORMAL, (int)type)
RANDOM_KERNEL(bernoulli, YOKE_RANDOM_BERNOULLI, (int)type)
RANDOM_KERNEL(integers, YOKE_RANDOM_INTEGERS, (int)type)
#endif
