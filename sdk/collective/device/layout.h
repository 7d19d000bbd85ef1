/* The memory that the host and the collectives' kernel share. It compiles as C++ and in every
 * dialect, once u32 and u64 are defined. */
#ifndef YOKE_COLLECTIVE_LAYOUT_H
#define YOKE_COLLECTIVE_LAYOUT_H

enum { MOST_RANKS = 16, MOST_GROUPS = 32, RECENT_LAUNCHES = 1024 };
/* Every part into which a block or a slot is cut begins at a multiple of this. */
enum { PART_ALIGNMENT = 256 };

/* What a rank posts in the first round of a call. */
typedef struct Header {
  u64 signature[3];
  u64 balance; /* Over all ranks this adds up to 0, if each expects what the others send. */
  u64 longest; /* The bytes of the rank's longest block. */
} Header;

/* A window begins with one of these for each of MOST_GROUPS, and then has two slots for each group.
 * Only the group of that number in the owner's kernels writes them. */
typedef struct GroupState {
  u64 round; /* The flag: the last round that the group has posted. */
  Header headers[2];
  u64 gap[5];
  /* Other ranks don't read the rest. */
  u64 calls; /* The calls that it has ended. A replayed graph gets its call's number from here. */
  u64 is_running;
  u64 has_failed;
  u64 end_gap[13];
} GroupState;

/* What the host needs to explain a mismatch. Block i has the bytes from starts[i] to starts[i + 1].
 */
typedef struct Call {
  u64 signature[3];
  u64 scale; /* The bits of a double. */
  u64 site;
  u64 is_uneven;
  u64 input_starts[MOST_RANKS + 1];
  u64 output_starts[MOST_RANKS + 1];
} Call;

enum {
  HAS_INPUT = 1,
  HAS_OUTPUT = 2,
  SCATTERS = 4, /* The input has a block for each rank. */
  GATHERS = 8,  /* The output has a block from each rank. */
  REDUCES = 16,
  TWO_SHOT = 32, /* Each rank reduces its own block, and then all gather the results. */
  /* The output is a partial result: it has the accumulator's type, and room for whole vectors. */
  PARTIAL = 64,
  AWAITS_PREDECESSOR = 128, /* The launch before is on another stream, and no event follows it. */
  /* The kernel posts nothing if the communicator has an error when it begins. Finding that out
   * costs a read of the host's memory. */
  CHECKS_FOR_ERROR = 256
};

typedef struct Parameters {
  /* The bytes to add to the input, the output, the control page and each window. */
  u64 skips[3 + MOST_RANKS];
  u64 launch; /* The launch's number, from 1, or 0 in a graph. */
  u64 balance;
  u64 longest;
  u32 rank, ranks, groups, slot_bytes;
  u32 first_source, sources; /* The ranks whose inputs count. */
  u32 flags, type, op, divisor;
  u32 single_scale; /* The bits of the scale as a float. */
  u32 gap;
  Call call;
} Parameters;

enum { FAULT_MISMATCH = 1, FAULT_OVERLAP };

/* The part of the control page that the host writes. */
typedef struct Orders {
  u64 abort_from; /* Unless this is 0, calls with this number or a later one stop waiting. */
  u64 epoch;      /* The host raises it on every tick. */
  u64 is_broken;  /* A stream has failed, so some launch may never run. */
  u64 has_error;  /* The communicator has an error, so `abort_from` will follow. */
  u64 gap[12];
} Orders;

/* The part that the kernel writes: when it begins, while it waits for long, and when it ends. */
typedef struct Report {
  u64 ended[MOST_GROUPS]; /* Each group's last call, whether that has succeeded or not. */
  u64 begun;              /* The latest call. */
  /* The latest launch: its number in the upper half, and its call's in the lower, both cut. */
  u64 launch;
  u64 fault;
  u64 absent[MOST_RANKS]; /* For each rank, an epoch during or after which its flag was missing. */
  u64 rounds[MOST_GROUPS];
  Call call; /* The signature is the latest call's. The rest is written at a mismatch. */
  /* The call of each recent launch, cut, at its number modulo their count. */
  u32 recent_calls[RECENT_LAUNCHES];
} Report;

typedef struct Control {
  Orders orders;
  Report report;
} Control;

#endif /* YOKE_COLLECTIVE_LAYOUT_H */
