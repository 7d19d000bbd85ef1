/* The copies and reductions of the collectives' kernel. All work items of a group call each of them
 * together. This follows tensor/source/dialect.h, <yoke/element.h> and layout.h. */

#if defined(DIALECT_OPENCL) && GROUP_SIZE > 1
#define IN_GROUP __local
#define GROUP_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define IN_GROUP
#define GROUP_BARRIER() BARRIER()
#endif

#if defined(DIALECT_C)
#define UNROLLED _Pragma("GCC unroll 8")
#define NOT_UNROLLED
#else
#define UNROLLED _Pragma("unroll")
#define NOT_UNROLLED _Pragma("unroll 1")
#endif

/* Clang for AMD's GPUs copies a struct of arrays through private memory. */
#if defined(DIALECT_HIP) && defined(__clang__)
typedef u32 Words __attribute__((vector_size(16)));
#else
typedef u32 Words[4];
#endif
typedef struct __attribute__((aligned(16))) Vector {
  Words words;
} Vector;

/* What the work items of a group share. */
typedef struct Context {
  Parameters p;
  GLOBAL char* input;
  GLOBAL char* output;
  GLOBAL volatile Control* control;
  GLOBAL char* windows[MOST_RANKS];
  u64 balances[MOST_RANKS];
  u64 lengths[MOST_RANKS];
  u64 call;
  u64 first_round;
  u32 group;
  u32 differs;
  u32 has_failed;
} Context;

#define DEFINE_COPY(name, Unit)                                             \
  FUNCTION void name(GLOBAL char* to, GLOBAL const char* from, u32 bytes) { \
    GLOBAL Unit* const out = (GLOBAL Unit*)to;                              \
    GLOBAL const Unit* const in = (GLOBAL const Unit*)from;                 \
    const u32 count = bytes / sizeof(Unit);                                 \
    u32 i = ITEM;                                                           \
    /* Four loads are in flight at once. */                                 \
    NOT_UNROLLED for (; i + 3 * GROUP_SIZE < count; i += 4 * GROUP_SIZE) {  \
      const Unit a = in[i], b = in[i + GROUP_SIZE];                         \
      const Unit c = in[i + 2 * GROUP_SIZE], d = in[i + 3 * GROUP_SIZE];    \
      out[i] = a;                                                           \
      out[i + GROUP_SIZE] = b;                                              \
      out[i + 2 * GROUP_SIZE] = c;                                          \
      out[i + 3 * GROUP_SIZE] = d;                                          \
    }                                                                       \
    NOT_UNROLLED for (; i < count; i += GROUP_SIZE) out[i] = in[i];         \
  }
DEFINE_COPY(copy_vectors, Vector)
DEFINE_COPY(copy_words, u32)

/* The ranges are the same, or don't overlap. */
FUNCTION void copy_bytes(GLOBAL char* to, GLOBAL const char* from, u32 bytes) {
  if (to == from) return;
  const u64 misalignment = (u64)to | (u64)from;
  u32 done = 0;
  if (misalignment % sizeof(Vector) == 0) {
    copy_vectors(to, from, done = bytes - bytes % sizeof(Vector));
  } else if (misalignment % sizeof(u32) == 0) {
    copy_words(to, from, done = bytes - bytes % sizeof(u32));
  }
  for (u32 i = done + ITEM; i < bytes; i += GROUP_SIZE) to[i] = from[i];
}

/* One part of a reduction. Every address is aligned for vectors, and has room for whole ones. */
typedef struct Reduction {
  u64 offset;             /* Where the part is in each source's window. */
  GLOBAL const char* own; /* This rank's part. */
  GLOBAL char* result;
  GLOBAL char* mirror; /* It gets the result too, unless it is the same. */
  u32 bytes;
} Reduction;

FUNCTION GLOBAL const char* source_of(IN_GROUP const Context* c, Reduction task, u32 index) {
  const u32 rank = c->p.first_source + index;
  return rank == c->p.rank ? task.own : c->windows[rank] + task.offset;
}

/* A quotient of doubles rounds to the same float as the exact one does. */
FUNCTION float divide_single(float value, u32 divisor) {
#if EXACT_DIVISION || !YOKE_HAS_F64
  return value / (float)divisor;
#else
  return (float)((double)value / (double)divisor);
#endif
}

/* ---- Sums of f32, f16 and bf16, a vector at a time. `type` is a constant in each use. ---- */

typedef struct Singles {
  float lanes[8];
} Singles;

/* A loop whose own length depends on the type is unrolled too late to keep lanes in registers. */
#define FOR_LANES(i, type) UNROLLED for (int i = 0; i < 8; ++i) if (i < 4 || (type) != YOKE_F32)

#ifdef __CUDA_ARCH__
FUNCTION float from_half(u32 code) {
  float value;
  asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"((u16)code));
  return value;
}

FUNCTION u32 to_half(float value) {
  u16 code;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(code) : "f"(value));
  return code;
}
#else
#define from_half yoke_from_f16
#define to_half yoke_to_f16
#endif

FUNCTION Singles widen(int type, Vector vector, float scale) {
  Singles result = {{0}};
  FOR_LANES(i, type) {
    const u32 code = vector.words[i / 2] >> (i % 2 * 16) & 0xffff;
    const float value = type == YOKE_F32   ? yoke_from_bits_f32(vector.words[i % 4])
                        : type == YOKE_F16 ? from_half(code)
                                           : yoke_from_bf16(code);
    result.lanes[i] = yoke_mul_f32(value, scale);
  }
  return result;
}

FUNCTION Singles add(int type, Singles left, Singles right) {
  FOR_LANES(i, type) left.lanes[i] += right.lanes[i];
  return left;
}

/* Returns the lanes from `first` on, as many as a vector of that type holds. */
FUNCTION Vector narrow(int type, Singles values, int first) {
  Vector result = {{0}};
  FOR_LANES(i, type) {
    const float value = values.lanes[first + i];
    if (type == YOKE_F32) {
      result.words[i % 4] = yoke_bits_f32(value);
    } else {
      const u32 code = type == YOKE_F16 ? to_half(value) : yoke_to_bf16(value);
      result.words[i / 2] |= code << (i % 2 * 16);
    }
  }
  return result;
}

/* The tree over up to four sources from `first` on, whose loads are all in flight at once. */
FUNCTION Singles sum_of_four(int type, IN_GROUP const Context* c, Reduction task, u32 first,
                             u32 index) {
  const u32 count = c->p.sources - first;
  const float scale = yoke_from_bits_f32(c->p.single_scale);
  /* The addresses come first, since on AMD's GPUs a read of shared memory waits for all loads. */
  GLOBAL const Vector* from[4];
  UNROLLED for (u32 i = 0; i < 4; ++i) {
    from[i] = (GLOBAL const Vector*)source_of(c, task, first + (i < count ? i : 0));
  }
  Vector in[4] = {{{0}}};
  UNROLLED for (u32 i = 0; i < 4; ++i) {
    if (i < count) in[i] = from[i][index];
  }
  Singles left = widen(type, in[0], scale);
  if (count > 1) left = add(type, left, widen(type, in[1], scale));
  if (count <= 2) return left;
  Singles right = widen(type, in[2], scale);
  if (count > 3) right = add(type, right, widen(type, in[3], scale));
  return add(type, left, right);
}

FUNCTION void store_sum(int type, IN_GROUP const Context* c, Reduction task, u32 index,
                        Singles sum) {
  if (c->p.divisor != 1) {
    FOR_LANES(i, type) { sum.lanes[i] = divide_single(sum.lanes[i], c->p.divisor); }
  }

  GLOBAL Vector* const out = (GLOBAL Vector*)task.result;
  if (type != YOKE_F32 && (c->p.flags & PARTIAL) != 0) {
    out[2 * index] = narrow(YOKE_F32, sum, 0);
    out[2 * index + 1] = narrow(YOKE_F32, sum, 4);
    return;
  }
  const Vector result = narrow(type, sum, 0);
  out[index] = result;
  if (task.mirror != task.result) ((GLOBAL Vector*)task.mirror)[index] = result;
}

/* With two sources, a vector from each is too few loads in flight to fill the link to a peer. So
 * this takes four from each at a time, and returns the index of the first that it has left. */
FUNCTION u32 sum_pairs(int type, IN_GROUP const Context* c, Reduction task) {
  GLOBAL const Vector* const first = (GLOBAL const Vector*)source_of(c, task, 0);
  GLOBAL const Vector* const second = (GLOBAL const Vector*)source_of(c, task, 1);
  const float scale = yoke_from_bits_f32(c->p.single_scale);
  u32 index = ITEM;
  for (; (index + 3 * GROUP_SIZE) * sizeof(Vector) < task.bytes; index += 4 * GROUP_SIZE) {
    Vector left[4], right[4];
    UNROLLED for (u32 i = 0; i < 4; ++i) {
      left[i] = first[index + i * GROUP_SIZE];
      right[i] = second[index + i * GROUP_SIZE];
    }
    UNROLLED for (u32 i = 0; i < 4; ++i) {
      store_sum(type, c, task, index + i * GROUP_SIZE,
                add(type, widen(type, left[i], scale), widen(type, right[i], scale)));
    }
  }
  return index;
}

FUNCTION void sum_vectors(int type, IN_GROUP const Context* c, Reduction task) {
  u32 index = GROUP_SIZE > 1 && c->p.sources == 2 ? sum_pairs(type, c, task) : ITEM;
  for (; index * sizeof(Vector) < task.bytes; index += GROUP_SIZE) {
    Singles first_eight = {{0}};
    Singles sum = {{0}};
    for (u32 first = 0; first < c->p.sources; first += 4) {
      const Singles four = sum_of_four(type, c, task, first, index);
      if (first == 8) first_eight = sum;
      if (first % 8 == 0) {
        sum = four;
      } else {
        sum = add(type, sum, four);
      }
    }
    if (c->p.sources > 8) sum = add(type, first_eight, sum);
    store_sum(type, c, task, index, sum);
  }
}

/* ---- Any other reduction, an element at a time ---- */

FUNCTION yoke_value load_element(GLOBAL const char* base, u32 size, u32 index) {
  if (size == 1) return yoke_make_value(((GLOBAL const u8*)base)[index], 0);
  if (size == 2) return yoke_make_value(((GLOBAL const u16*)base)[index], 0);
  if (size == 4) return yoke_make_value(((GLOBAL const u32*)base)[index], 0);
  GLOBAL const u64* const words = (GLOBAL const u64*)(base + (u64)index * size);
  return yoke_make_value(words[0], size == 16 ? words[1] : 0);
}

FUNCTION void store_element(GLOBAL char* base, u32 size, u32 index, yoke_value value) {
  GLOBAL char* const out = base + (u64)index * size;
  if (size == 1) *(GLOBAL u8*)out = (u8)value.low;
  if (size == 2) *(GLOBAL u16*)out = (u16)value.low;
  if (size == 4) *(GLOBAL u32*)out = (u32)value.low;
  if (size >= 8) *(GLOBAL u64*)out = value.low;
  if (size == 16) ((GLOBAL u64*)out)[1] = value.high;
}

FUNCTION int is_narrow(int type) { return type >= YOKE_F8E4M3 && type <= YOKE_BF16; }

FUNCTION yoke_value divide_element(int type, yoke_value value, u32 divisor) {
  if (divisor == 1 || !(is_narrow(type) || type == YOKE_F32 || type == YOKE_C64)) {
    return yoke_divide(type, value, divisor);
  }
  return yoke_pair_f32(divide_single(yoke_from_bits_f32((u32)value.low), divisor),
                       divide_single(yoke_from_bits_f32((u32)value.high), divisor));
}

FUNCTION void reduce_elements(IN_GROUP const Context* c, Reduction task) {
  const int type = (int)c->p.type;
  const int result_type = (c->p.flags & PARTIAL) != 0 && is_narrow(type) ? YOKE_F32 : type;
  const u32 size = yoke_size_of(type);
#if YOKE_HAS_F64
  const yoke_factor scale = yoke_from_bits_f64(c->p.call.scale);
#else
  const yoke_factor scale = yoke_from_bits_f32(c->p.single_scale);
#endif
  for (u32 index = ITEM; index * size < task.bytes; index += GROUP_SIZE) {
    yoke_tree tree = {{{0, 0}}, 0};
    for (u32 source = 0; source < c->p.sources; ++source) {
      const yoke_value element = load_element(source_of(c, task, source), size, index);
      yoke_tree_push(&tree, type, (int)c->p.op, source, c->p.sources,
                     yoke_scale(type, yoke_accumulator(type, element), scale));
    }
    const yoke_value result =
        yoke_element(result_type, divide_element(type, tree.stack[0], c->p.divisor));
    store_element(task.result, yoke_size_of(result_type), index, result);
    if (task.mirror != task.result) store_element(task.mirror, size, index, result);
  }
}

FUNCTION void reduce_part(IN_GROUP const Context* c, Reduction task) {
  const int is_sum = c->p.op == YOKE_SUM;
  if (is_sum && c->p.type == YOKE_F32) {
    sum_vectors(YOKE_F32, c, task);
  } else if (is_sum && c->p.type == YOKE_BF16) {
    sum_vectors(YOKE_BF16, c, task);
  } else if (is_sum && c->p.type == YOKE_F16) {
    sum_vectors(YOKE_F16, c, task);
  } else {
    reduce_elements(c, task);
  }
}
