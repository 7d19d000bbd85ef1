/* How each element type is stored, and what expressions can use besides the math library. */

/* For each type this gives its storage, widen_TYPE to compute with it, and narrow_TYPE to store a
 * value, which rounds once. */
#define DEFINE_TYPE(name, stored, wide, widened, narrowed) \
  typedef stored stored_##name;                            \
  typedef wide wide_##name;                                \
  FUNCTION wide widen_##name(stored x) { return widened; } \
  FUNCTION stored narrow_##name(wide x) { return (stored)(narrowed); }

DEFINE_TYPE(boolean, u8, i32, x != 0, x != 0)
DEFINE_TYPE(i8, i8, i32, x, x)
DEFINE_TYPE(u8, u8, i32, x, x)
DEFINE_TYPE(i16, i16, i32, x, x)
DEFINE_TYPE(i32, i32, i32, x, x)
DEFINE_TYPE(i64, i64, i64, x, x)
DEFINE_TYPE(f16, u16, float, yoke_from_f16(x), yoke_to_f16(x))
DEFINE_TYPE(bf16, u16, float, yoke_from_bf16(x), yoke_to_bf16(x))
DEFINE_TYPE(f32, float, float, x, x)
#if REAL_BITS == 64
DEFINE_TYPE(f64, double, double, x, x)
#define REAL_FROM_WORD(word) yoke_from_bits_f64(word)
#else
#define REAL_FROM_WORD(word) yoke_from_bits_f32((u32)(word))
#endif

#define LARGEST_I64 0x7fffffffffffffffL
#define LEAST_I64 (-LARGEST_I64 - 1)

/* Both give NaN if either argument is one. */
#define maximum(a, b) ((a) > (b) || (a) != (a) ? (a) : (b))
#define minimum(a, b) ((a) < (b) || (a) != (a) ? (a) : (b))

/* Vendors differ in how they convert a value that is out of range, so none is given one. */
FUNCTION i64 to_integer(real x) { return real_fabs(x) < R(0x1p63) ? (i64)x : LEAST_I64; }

/* Divides two numbers that aren't negative. Most processors are several times as fast in 32 bits.
 */
FUNCTION i64 quotient(i64 a, i64 b) { return (a | b) >> 32 == 0 ? (i64)((u32)a / (u32)b) : a / b; }

/* Keeps the first failure for the host, which reads `code` last. Returns 0. */
FUNCTION int record_failure(GLOBAL char* record, i64 code, i64 index, i64 size) {
  volatile GLOBAL i64* words = (volatile GLOBAL i64*)record;
  if (words[0] == 0) {
    words[1] = index;
    words[2] = size;
    words[0] = code;
  }
  return 0;
}

/* Loops that are short or rarely run aren't worth the compiler's time. */
#ifdef __clang__
#define PLAIN_LOOP _Pragma("clang loop vectorize(disable) interleave(disable) unroll(disable)")
#ifdef __INTEL_LLVM_COMPILER
/* The vectoriser of Intel's OpenCL for CPUs ends the process on some of these loops. */
#define VECTOR_LOOP PLAIN_LOOP
#else
#define VECTOR_LOOP _Pragma("clang loop interleave_count(1) unroll(disable)")
#endif
#define UNROLLED_LOOP _Pragma("unroll")
#elif defined(DIALECT_C)
#define PLAIN_LOOP
#define VECTOR_LOOP
#define UNROLLED_LOOP _Pragma("GCC unroll 16")
#else
#define PLAIN_LOOP _Pragma("unroll 1")
#define VECTOR_LOOP
#define UNROLLED_LOOP _Pragma("unroll")
#endif
