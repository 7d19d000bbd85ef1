/* The kernel of every collective among the ranks of a host. This follows flags.h.
 *
 * Each block is cut into one share for each group, and a share moves in parts that fit a slot. A
 * rank copies its part into its own window, and the ranks that need it copy or reduce it from
 * there. So no rank ever opens another's buffers. If the input has a block for each rank, the slot
 * has a cell for each. For an all_reduce of n bytes on p ranks:
 *
 *   one-shot   Each rank reduces everyone's data. It takes one round for each part, and reads
 *              (p - 1) n from its peers.
 *   two-shot   Each rank reduces one block, and then all gather the results. It takes two rounds
 *              for each part, and reads 2 n (p - 1) / p.
 *
 * The host defines WINDOW_PARAMETERS, which declares the windows, and WINDOW_LIST, which names
 * them.
 */

typedef struct Part {
  u64 begin;
  u32 bytes;
} Part;

FUNCTION u64 share_of(IN_GROUP const Context* c, u64 bytes) {
  const u64 unit = (u64)c->p.groups * PART_ALIGNMENT;
  return (bytes + unit - 1) / unit * PART_ALIGNMENT;
}

FUNCTION u32 cell_bytes(IN_GROUP const Context* c) {
  if ((c->p.flags & SCATTERS) == 0) return c->p.slot_bytes;
  return c->p.slot_bytes / c->p.ranks / PART_ALIGNMENT * PART_ALIGNMENT;
}

/* Returns the part of a block that begins `at` bytes into this group's share. */
FUNCTION Part part_of(IN_GROUP const Context* c, IN_GROUP const u64* starts, u32 block, u64 at) {
  const u64 bytes = starts[block + 1] - starts[block];
  const u64 share = share_of(c, bytes);
  const u64 begin = c->group * share + at;
  const u64 share_end = (c->group + 1) * share;
  const u64 end = share_end < bytes ? share_end : bytes;
  const u64 left = begin < end ? end - begin : 0;
  const Part part = {starts[block] + begin, left < cell_bytes(c) ? (u32)left : cell_bytes(c)};
  return part;
}

/* The block of the input, and the cell of each slot, that is meant for this rank. */
FUNCTION u32 own_block(IN_GROUP const Context* c) {
  return (c->p.flags & SCATTERS) != 0 ? c->p.rank : 0;
}

FUNCTION int is_whole_vectors(GLOBAL const char* address, u32 bytes) {
  return ((u64)address | bytes) % sizeof(Vector) == 0;
}

FUNCTION void fill_slot(IN_GROUP const Context* c, u64 round, u64 at) {
  if ((c->p.flags & HAS_INPUT) == 0) return;
  const int scatters = (c->p.flags & SCATTERS) != 0;
  GLOBAL char* const slot = c->windows[c->p.rank] + slot_offset(c, round);
  for (u32 block = 0; block < (scatters ? c->p.ranks : 1); ++block) {
    const Part part = part_of(c, c->p.call.input_starts, block, at);
    GLOBAL const char* const from = c->input + part.begin;
    /* A rank reads its own part from the input, unless a reduction needs it aligned. */
    const int is_for_others = scatters ? block != c->p.rank : c->p.ranks > 1;
    if (is_for_others || ((c->p.flags & REDUCES) != 0 && !is_whole_vectors(from, part.bytes))) {
      copy_bytes(slot + block * cell_bytes(c), from, part.bytes);
    }
  }
}

/* The next slot takes the result of a two-shot for the other ranks, and any that is misaligned. */
FUNCTION void reduce_slots(IN_GROUP const Context* c, u64 round, u64 at) {
  const u32 block = own_block(c);
  const Part part = part_of(c, c->p.call.input_starts, block, at);
  GLOBAL char* const window = c->windows[c->p.rank];
  GLOBAL char* const next_slot = window + slot_offset(c, round + 1);
  GLOBAL const char* const input = c->input + part.begin;
  const int is_two_shot = (c->p.flags & TWO_SHOT) != 0;
  const int is_partial = (c->p.flags & PARTIAL) != 0;
  const int type = (int)c->p.type;
  const u32 growth = is_partial && is_narrow(type) ? sizeof(float) / yoke_size_of(type) : 1;
  GLOBAL char* const output =
      c->output + (part.begin - (is_two_shot ? 0 : c->p.call.input_starts[block])) * growth;

  Reduction task;
  task.offset = slot_offset(c, round) + block * cell_bytes(c);
  task.own = is_whole_vectors(input, part.bytes) ? input : window + task.offset;
  task.result = is_partial || is_whole_vectors(output, part.bytes) ? output : next_slot;
  task.mirror = is_two_shot ? next_slot : task.result;
  task.bytes = part.bytes;
  reduce_part(c, task);
  GROUP_BARRIER();
  if (!is_partial) copy_bytes(output, task.result, part.bytes);
  GROUP_BARRIER();
}

/* Starts after this rank, so that not all read the same window at once. */
FUNCTION void copy_slots(IN_GROUP const Context* c, u64 round, u64 at) {
  const int is_two_shot = (c->p.flags & TWO_SHOT) != 0;
  const u64 offset = slot_offset(c, round) + (is_two_shot ? 0 : own_block(c) * cell_bytes(c));
  for (u32 turn = 1; turn <= c->p.sources; ++turn) {
    const u32 source = c->p.first_source + (c->p.rank + turn) % c->p.sources;
    if (source == c->p.rank && is_two_shot) continue;
    const u32 block = (c->p.flags & GATHERS) != 0 ? source : 0;
    const Part part = part_of(c, c->p.call.output_starts, block, at);
    GLOBAL const char* from = c->windows[source] + offset;
    if (source == c->p.rank) {
      from = c->input + part_of(c, c->p.call.input_starts, own_block(c), at).begin;
    }
    copy_bytes(c->output + part.begin, from, part.bytes);
  }
}

FUNCTION void take_rounds(IN_GROUP Context* c) {
  const u32 flags = c->p.flags;
  u64 round = c->first_round;
  u64 at = 0;
  /* A two-shot's second round gathers what its first has reduced. */
  int reduces = (flags & REDUCES) != 0;
  for (;; ++round) {
    if (reduces || (flags & TWO_SHOT) == 0) fill_slot(c, round, at);
    if (!take_round(c, round)) return;
    if ((flags & HAS_OUTPUT) != 0 && reduces) reduce_slots(c, round, at);
    if ((flags & HAS_OUTPUT) != 0 && !reduces) copy_slots(c, round, at);
    if ((flags & TWO_SHOT) != 0) {
      reduces = !reduces;
      if (!reduces) continue;
    }
    u64 longest = 0;
    for (u32 rank = 0; rank < c->p.ranks; ++rank) {
      if (c->lengths[rank] > longest) longest = c->lengths[rank];
    }
    at += cell_bytes(c);
    if (at >= share_of(c, longest)) return;
  }
}

/* Otherwise NVIDIA's assembler spills registers, to make room for a second group beside each. */
#ifdef DIALECT_CUDA
#undef KERNEL
#define KERNEL extern "C" __global__ void __launch_bounds__(GROUP_SIZE, 1)
#endif

#ifdef DIALECT_C
KERNEL run_collective(char* const* pointers, const void* parameters, unsigned long long group) {
  char* const input = pointers[0];
  char* const output = pointers[1];
  char* const control = pointers[2];
  const Parameters p = *(const Parameters*)parameters;
#else
KERNEL run_collective(GLOBAL char* input, GLOBAL char* output, GLOBAL char* control,
                      WINDOW_PARAMETERS const Parameters p) {
#endif
#if defined(DIALECT_OPENCL) && GROUP_SIZE == 1
  const u64 group = get_group_id(0);
#endif
  SHARED Context context;
  if (ITEM == 0) {
    GLOBAL char* const windows[] = {WINDOW_LIST};
    context.p = p;
    context.input = input + p.skips[0];
    context.output = output + p.skips[1];
    context.control = (GLOBAL volatile Control*)(control + p.skips[2]);
    UNROLLED for (u32 rank = 0; rank < sizeof windows / sizeof *windows; ++rank) {
      context.windows[rank] = windows[rank] + p.skips[3 + rank];
    }
    context.group = (u32)GROUP;
    begin_call(&context);
  }
  GROUP_BARRIER();
  if (!context.has_failed) take_rounds(&context);
  GROUP_BARRIER();
  if (ITEM == 0) end_call(&context);
}
