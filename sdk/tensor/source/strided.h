/* The template of every kernel over strided tensors: maps, reductions, scans and scatters.
 *
 * One axis is cut into pieces of LANES elements. A tile is one index along the kept axes, and a
 * step is one index along the reduced axes. The pieces count among the steps if their axis is a
 * reduced one, and otherwise among the tiles. Each lane combines its own steps in order, and lanes
 * that belong to one result are then combined by halving. A long reduction is split: each split
 * leaves its lanes in `partials`, and the next launch, or phase, combines those in order.
 *
 * So the order of a sum depends on the shapes and strides alone. A GPU gives each lane a work item.
 * On a CPU one work item has all the lanes, in loops that its compiler vectorises.
 *
 * The host defines POINTERS, CURSORS, NUMBERS, RANK, LANES and PER_ITEM. A cursor is the offset of
 * one operand, in elements, and cursor 0 is the index along the lanes' axis. The template's own
 * names end with an underscore, so that they differ from an expression's. */

typedef struct Parameters {
  u64 skip[POINTERS];
  i64 work;      /* The tiles times the splits that run. */
  i64 per_group; /* How much of the work one group does. */
  i64 tiles;
  i64 steps;
  i64 per_split; /* In steps. */
  i64 phase;     /* How many reductions have their partials ready, or -1 if nothing is split. */
  i64 length;    /* Of the lanes' axis. */
  i64 lanes_are_reduced;
  i64 kept_axes; /* These come first in the arrays, and the reduced ones follow. */
  i64 axes;
  i64 size[RANK];
  i64 stride[RANK][CURSORS];
  i64 lane_stride[CURSORS];
  u64 number[NUMBERS];
} Parameters;

/* Either a group's work items share each tile, or each has tiles of its own. */
#if LANES > PER_ITEM
#define FIRST_LANE ITEM
#define FIRST_WORK 0
#define WORK_STRIDE 1
#else
#define FIRST_LANE 0
#define FIRST_WORK ITEM
#define WORK_STRIDE GROUP_SIZE
#endif

#define EACH_CURSOR UNROLLED_LOOP for (int c_ = 0; c_ < CURSORS; ++c_)
#define ALL_LANES VECTOR_LOOP for (int l_ = 0; l_ < PER_ITEM; ++l_)
/* These leave out the lanes that lie past the end of the axis. */
#define EACH_LANE VECTOR_LOOP for (int l_ = 0; l_ < lanes_; ++l_)
#define EACH_LANE_IN_TURN PLAIN_LOOP for (int l_ = 0; l_ < lanes_; ++l_)

/* Moves the cursors by `index`, counted along the axes from `first` to before `end`. */
#define ADVANCE(cursors, index, first, end)                                 \
  {                                                                         \
    i64 rest_ = index;                                                      \
    PLAIN_LOOP for (int a_ = (int)(first); a_ < (int)(end); ++a_) {         \
      const i64 above_ = a_ + 1 < (end) ? quotient(rest_, p_.size[a_]) : 0; \
      const i64 along_ = rest_ - above_ * p_.size[a_];                      \
      EACH_CURSOR cursors[c_] += along_ * p_.stride[a_][c_];                \
      rest_ = above_;                                                       \
    }                                                                       \
  }

#define EACH_TILE                                                \
  PLAIN_LOOP for (i64 work_ = GROUP * p_.per_group + FIRST_WORK; \
                  work_ < p_.work && work_ < (GROUP + 1) * p_.per_group; work_ += WORK_STRIDE)

#define BEGIN_TILE                                                     \
  const i64 split_ = work_ < p_.tiles ? 0 : quotient(work_, p_.tiles); \
  const i64 tile_ = work_ - split_ * p_.tiles;                         \
  i64 origin_[CURSORS];                                                \
  EACH_CURSOR origin_[c_] = FIRST_LANE * p_.lane_stride[c_];           \
  ADVANCE(origin_, tile_, 0, p_.kept_axes)

#define EACH_STEP                                    \
  PLAIN_LOOP for (i64 step_ = split_ * p_.per_split; \
                  step_ < p_.steps && step_ < (split_ + 1) * p_.per_split; ++step_)

#define LANES_FROM(index) \
  (p_.length - (index) >= PER_ITEM ? PER_ITEM : PER_ITEM == 1 ? 0 : (int)(p_.length - (index)))

#define BEGIN_STEP                           \
  i64 at_[CURSORS];                          \
  EACH_CURSOR at_[c_] = origin_[c_];         \
  ADVANCE(at_, step_, p_.kept_axes, p_.axes) \
  const int lanes_ = LANES_FROM(at_[0]);

/* Begins the work that is done once for each result of a reduction. */
#define BEGIN_RESULTS             \
  const i64* const at_ = origin_; \
  const int lanes_ = p_.lanes_are_reduced ? FIRST_LANE == 0 : LANES_FROM(at_[0]);

#define POSITION(cursor) (at_[cursor] + l_ * p_.lane_stride[cursor])

#define LOAD(values, type, pointer, cursor)                                             \
  wide_##type values[PER_ITEM];                                                         \
  {                                                                                     \
    GLOBAL const stored_##type* from_ = (GLOBAL stored_##type*)(pointer) + at_[cursor]; \
    const i64 stride_ = p_.lane_stride[cursor];                                         \
    if (PER_ITEM > 1 && stride_ == 1) {                                                 \
      EACH_LANE values[l_] = widen_##type(from_[l_]);                                   \
    } else if (PER_ITEM > 1 && stride_ == 0) {                                          \
      const wide_##type value_ = widen_##type(from_[0]);                                \
      EACH_LANE values[l_] = value_;                                                    \
    } else {                                                                            \
      EACH_LANE_IN_TURN values[l_] = widen_##type(from_[l_ * stride_]);                 \
    }                                                                                   \
  }

#define STORE(values, type, pointer, cursor)                                    \
  {                                                                             \
    GLOBAL stored_##type* to_ = (GLOBAL stored_##type*)(pointer) + at_[cursor]; \
    const i64 stride_ = p_.lane_stride[cursor];                                 \
    if (PER_ITEM > 1 && stride_ == 1) {                                         \
      EACH_LANE to_[l_] = values[l_];                                           \
    } else {                                                                    \
      EACH_LANE_IN_TURN to_[l_ * stride_] = values[l_];                         \
    }                                                                           \
  }

#define COMBINE_sum(a, b) ((a) + (b))
#define COMBINE_product(a, b) ((a) * (b))
#define COMBINE_min(a, b) minimum(a, b)
#define COMBINE_max(a, b) maximum(a, b)

/* Each reduction has 8 bytes for each lane of each tile and split. */
#define SPLITS ((p_.steps + p_.per_split - 1) / p_.per_split)
#define PARTIALS(type, stage, split)                                                             \
  ((GLOBAL type*)(partials_ + (((stage) * SPLITS + (split)) * p_.tiles + tile_) * (LANES * 8)) + \
   FIRST_LANE)

#define COMBINE_PARTIALS(values, type, op, stage)               \
  PLAIN_LOOP for (i64 s_ = 0; s_ < SPLITS; ++s_) {              \
    GLOBAL const type* from_ = PARTIALS(type, stage, s_);       \
    ALL_LANES values[l_] = COMBINE_##op(values[l_], from_[l_]); \
  }

#define SAVE_PARTIALS(values, type, stage)            \
  {                                                   \
    GLOBAL type* to_ = PARTIALS(type, stage, split_); \
    ALL_LANES to_[l_] = values[l_];                   \
  }

/* The first leaves the result in lane 0, and the second copies that lane to the others. */
#if LANES > PER_ITEM
#define COMBINE_LANES(values, shared, op)                                              \
  BARRIER();                                                                           \
  shared[ITEM] = values[0];                                                            \
  for (int half_ = LANES / 2; half_ > 0; half_ /= 2) {                                 \
    BARRIER();                                                                         \
    if (ITEM < half_) shared[ITEM] = COMBINE_##op(shared[ITEM], shared[ITEM + half_]); \
  }                                                                                    \
  if (ITEM == 0) values[0] = shared[0];
#define BROADCAST(values, shared)       \
  if (ITEM == 0) shared[0] = values[0]; \
  BARRIER();                            \
  values[0] = shared[0];
#else
#define COMBINE_LANES(values, shared, op)                            \
  UNROLLED_LOOP for (int half_ = LANES / 2; half_ > 0; half_ /= 2) { \
    VECTOR_LOOP for (int l_ = 0; l_ < half_; ++l_) {                 \
      values[l_] = COMBINE_##op(values[l_], values[l_ + half_]);     \
    }                                                                \
  }
#define BROADCAST(values, shared) \
  shared[0] = values[0];          \
  ALL_LANES values[l_] = shared[0];
#endif

/* These are for kernels that have named their check. Each is true if all is well. */
#define check(condition) ((condition) || record_failure(p0_, check_code_, 0, -1))
#define in_range(index, least, size) \
  (((index) >= (least) && (index) < (size)) || record_failure(p0_, check_code_, index, size))
