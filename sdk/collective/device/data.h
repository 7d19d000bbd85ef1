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
#else
#define UNROLLED _Pragma("unroll")
#endif

typedef struct __attribute__((aligned(16))) Vector {
  u32 words[4];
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
    for (; i + 3 * GROUP_SIZE < count; i += 4 * GROUP_SIZE) {               \
      const Unit a = in[i], b = in[i + GROUP_SIZE];                         \
      const Unit c = in[i + 2 * GROUP_SIZE], d = in[i + 3 * GROUP_SIZE];    \
      out[i] = a;                                                           \
      out[i + GROUP_SIZE] = b;                                              \
      out[i + 2 * GROUP_SIZE] = c;                                          \
      out[i + 3 * GROUP_SIZE] = d;                                          \
    }                                                                       \
    for (; i < count; i += GROUP_SIZE) out[i] = in[i];                      \
  }
DEFINE_COPY(copy_vectors, Vector)
DEFINE_COPY(copy_words, u32)

/* The ranges are the same, or don't overlap. */
FUNCTION void copy_bytes(GLOBAL char* to, GLOBAL const char* from, u32 bytes) {
  if (to == from) return;
#if defined(DIALECT_C)
  memcpy(to, from, bytes);
#else
  const u64 misalignment = (u64)to | (u64)from;
  u32 done = 0;
  if (misalignment % sizeof(Vector) == 0) {
    copy_vectors(to, from, done = bytes - bytes % sizeof(Vector));
  } else if (misalignment % sizeof(u32) == 0) {
    copy_words(to, from, done = bytes - bytes % sizeof(u32));
  }
  for (u32 i = done + ITEM; i < bytes; i += GROUP_SIZE) to[i] = from[i];
#endif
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

#define LANES(type) ((type) == YOKE_F32 ? 4 : 8)

FUNCTION Singles widen(int type, Vector vector, float scale) {
  Singles result = {{0}};
  UNROLLED for (int i = 0; i < LANES(type); ++i) {
    const u32 code = vector.words[i / 2] >> (i % 2 * 16) & 0xffff;
    const float value = type == YOKE_F32   ? yoke_from_bits_f32(vector.words[i % 4])
                        : type == YOKE_F16 ? yoke_from_f16(code)
                                           : yoke_from_bf16(code);
    result.lanes[i] = yoke_mul_f32(value, scale);
  }
  return result;
}

FUNCTION Singles add(int type, Singles left, Singles right) {
  UNROLLED for (int i = 0; i < LANES(type); ++i) left.lanes[i] += right.lanes[i];
  return left;
}

/* Returns the lanes from `first` on, as many as a vector of that type holds. */
FUNCTION Vector narrow(int type, Singles values, int first) {
  Vector result = {{0}};
  UNROLLED for (int i = 0; i < LANES(type); ++i) {
    const float value = values.lanes[first + i];
    if (type == YOKE_F32) {
      result.words[i % 4] = yoke_bits_f32(value);
    } else {
      const u32 code = type == YOKE_F16 ? yoke_to_f16(value) : yoke_to_bf16(value);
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
  Vector in[4] = {{{0}}};
  UNROLLED for (u32 i = 0; i < 4; ++i) {
    if (i < count) in[i] = ((GLOBAL const Vector*)source_of(c, task, first + i))[index];
  }
  Singles left = widen(type, in[0], scale);
  if (count > 1) left = add(type, left, widen(type, in[1], scale));
  if (count <= 2) return left;
  Singles right = widen(type, in[2], scale);
  if (count > 3) right = add(type, right, widen(type, in[3], scale));
  return add(type, left, right);
}

FUNCTION void sum_vectors(int type, IN_GROUP const Context* c, Reduction task) {
  for (u32 index = ITEM; index * sizeof(Vector) < task.bytes; index += GROUP_SIZE) {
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
    if (c->p.divisor != 1) {
      UNROLLED for (int i = 0; i < LANES(type); ++i) {
        sum.lanes[i] = divide_single(sum.lanes[i], c->p.divisor);
      }
    }

    GLOBAL Vector* const out = (GLOBAL Vector*)task.result;
    if (type != YOKE_F32 && (c->p.flags & PARTIAL) != 0) {
      out[2 * index] = narrow(YOKE_F32, sum, 0);
      out[2 * index + 1] = narrow(YOKE_F32, sum, 4);
      continue;
    }
    const Vector result = narrow(type, sum, 0);
    out[index] = result;
    if (task.mirror != task.result) ((GLOBAL Vector*)task.mirror)[index] = result;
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
