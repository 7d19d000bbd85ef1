/* How the groups of the ranks' kernels signal each other. This follows data.h.
 *
 * Group g of a rank deals only with group g of the others. In a round it fills one of its two
 * slots, raises its flag, waits until all others have raised theirs, and then reads their slots. It
 * fills that slot again two rounds later, by when all have posted the round between, and so have
 * finished reading. A rank writes only to its own window.
 *
 * The kernel never gives up by itself. A group that waits for long says in the control page whose
 * flags are missing, and the host orders it to stop once the communicator has an error. */

#if defined(DIALECT_CUDA) || defined(DIALECT_HIP)
#define SYSTEM_FENCE() __threadfence_system()
#else
/* OpenCL C 1.2 has no fence that reaches beyond a group, so this is the compiler's own. */
#define SYSTEM_FENCE() __atomic_thread_fence(__ATOMIC_ACQ_REL)
#endif

/* The control page is in the host's memory, so it is read only once in this many polls. A poll that
 * yields may take a whole time slice. */
#ifdef YOKE_YIELD
#define POLLS_BETWEEN_REPORTS 2
#else
#define POLLS_BETWEEN_REPORTS 64
#define YOKE_YIELD()
#endif

FUNCTION GLOBAL volatile GroupState* state_of(IN_GROUP const Context* c, u32 rank) {
  return (GLOBAL volatile GroupState*)c->windows[rank] + c->group;
}

/* Returns where the group's slot for that round is in every window. */
FUNCTION u64 slot_offset(IN_GROUP const Context* c, u64 round) {
  return MOST_GROUPS * sizeof(GroupState) + (2 * c->group + round % 2) * c->p.slot_bytes;
}

FUNCTION int is_aborted(IN_GROUP const Context* c) {
  const u64 first = c->control->orders.abort_from;
  return first != 0 && c->call >= first;
}

/* The flags are read after the epoch. So if the host saw a rank die before that epoch, and a flag
 * is missing here, that rank did not finish the call. */
FUNCTION void report_absent(IN_GROUP const Context* c, u64 round) {
  GLOBAL volatile Report* const report = &c->control->report;
  const u64 epoch = c->control->orders.epoch;
  report->rounds[c->group] = round;
  report->call.signature[2] = c->p.call.signature[2];
  SYSTEM_FENCE();
  for (u32 rank = 0; rank < c->p.ranks; ++rank) {
    if (rank != c->p.rank && state_of(c, rank)->round < round) report->absent[rank] = epoch;
  }
}

/* Returns 0 if the call is aborted first. */
FUNCTION int await_flag(IN_GROUP const Context* c, u32 peer, u64 round) {
  GLOBAL volatile GroupState* const state = state_of(c, peer);
  for (u32 polls = 1; state->round < round; ++polls) {
    YOKE_YIELD();
    if (polls % POLLS_BETWEEN_REPORTS != 0) continue;
    if (is_aborted(c)) return 0;
    report_absent(c, round);
  }
  SYSTEM_FENCE();
  return 1;
}

/* One work item calls this. The host publishes the error before it orders the abort, so the kernel
 * never ends in a failure that the host doesn't know. */
FUNCTION void await_abort(IN_GROUP Context* c) {
  while (c->control->orders.abort_from == 0) {
    YOKE_YIELD();
    SYSTEM_FENCE();
  }
  c->has_failed = 1;
}

FUNCTION void fail_with(IN_GROUP Context* c, u64 fault) {
  SYSTEM_FENCE();
  c->control->report.fault = fault;
  await_abort(c);
}

FUNCTION void report_mismatch(IN_GROUP Context* c) {
  GLOBAL volatile u64* const to = (GLOBAL volatile u64*)&c->control->report.call;
  IN_GROUP const u64* const from = (IN_GROUP const u64*)&c->p.call;
  for (u32 i = 0; i < sizeof(Call) / sizeof(u64); ++i) to[i] = from[i];
  fail_with(c, FAULT_MISMATCH);
}

FUNCTION void write_header(IN_GROUP const Context* c, u64 round) {
  GLOBAL volatile Header* const header = &state_of(c, c->p.rank)->headers[round % 2];
  for (int i = 0; i < 3; ++i) header->signature[i] = c->p.call.signature[i];
  header->balance = c->p.balance;
  header->longest = c->p.longest;
}

FUNCTION void read_header(IN_GROUP Context* c, u32 peer, u64 round) {
  GLOBAL volatile Header* const header = &state_of(c, peer)->headers[round % 2];
  u64 difference = 0;
  for (int i = 0; i < 3; ++i) difference |= header->signature[i] ^ c->p.call.signature[i];
  c->balances[peer] = header->balance;
  c->lengths[peer] = header->longest;
  if (difference != 0) c->differs = 1;
}

/* Posts the round, and waits until all ranks have. Returns 0 to all work items if the call has
 * failed. The first round of a call compares the ranks' signatures. */
FUNCTION int take_round(IN_GROUP Context* c, u64 round) {
  const int is_first = round == c->first_round;
  GROUP_BARRIER();
  if (ITEM == 0) {
    if (is_first) write_header(c, round);
    SYSTEM_FENCE();
    state_of(c, c->p.rank)->round = round;
  }
  for (u32 peer = ITEM; peer < c->p.ranks; peer += GROUP_SIZE) {
    if (peer == c->p.rank) continue;
    if (!await_flag(c, peer, round)) {
      c->has_failed = 1;
      break;
    }
    if (is_first) read_header(c, peer, round);
  }
  GROUP_BARRIER();
  if (is_first) {
    if (ITEM == 0 && !c->has_failed) {
      u64 balance = 0;
      for (u32 rank = 0; rank < c->p.ranks; ++rank) balance += c->balances[rank];
      if (c->differs || balance != 0) report_mismatch(c);
    }
    GROUP_BARRIER();
  }
  return !c->has_failed;
}

/* Returns whether the launch before this one has ended. Only the lower halves of numbers are
 * compared, since that is what the control page has. */
FUNCTION int has_predecessor_ended(IN_GROUP const Context* c) {
  const u64 latest = c->control->report.launch;
  /* If the latest is this launch, another of its groups has seen that end. */
  if ((u32)(latest >> 32) != (u32)(c->p.launch - 1)) return (u32)(latest >> 32) == (u32)c->p.launch;
  for (u32 group = 0; group < c->p.groups; ++group) {
    if ((i32)((u32)c->control->report.ended[group] - (u32)latest) < 0) return 0;
  }
  return 1;
}

/* One work item calls these two. The first takes the group's state. */
FUNCTION void begin_call(IN_GROUP Context* c) {
  GLOBAL volatile GroupState* const own = state_of(c, c->p.rank);
  c->differs = 0;
  c->balances[c->p.rank] = c->p.balance;
  c->lengths[c->p.rank] = c->p.longest;
  u32 is_broken = 0;
  for (int may_begin = (c->p.flags & AWAITS_PREDECESSOR) == 0; !may_begin;) {
    is_broken = c->control->orders.is_broken != 0;
    may_begin = is_broken || has_predecessor_ended(c);
    YOKE_YIELD();
    SYSTEM_FENCE();
  }
  const u64 is_running = own->is_running;
  c->call = own->calls + 1;
  c->first_round = own->round + 1;
  c->has_failed = (u32)own->has_failed | is_broken;
  if ((c->p.flags & CHECKS_FOR_ERROR) != 0 && c->control->orders.has_error != 0) await_abort(c);
  /* Only a graph that is replayed with no order to another call can cause this. */
  if (is_running) {
    fail_with(c, FAULT_OVERLAP);
    while (own->is_running) {
      YOKE_YIELD();
      SYSTEM_FENCE();
    }
    c->call = own->calls + 1;
  }
  own->is_running = 1;
  if (c->p.launch != 0)
    c->control->report.recent_calls[c->p.launch % RECENT_LAUNCHES] = (u32)c->call;
  c->control->report.begun = c->call;
  if (c->p.launch != 0) c->control->report.launch = c->p.launch << 32 | (u32)c->call;
}

FUNCTION void end_call(IN_GROUP const Context* c) {
  GLOBAL volatile GroupState* const own = state_of(c, c->p.rank);
  own->calls = c->call;
  own->has_failed = c->has_failed;
  own->is_running = 0;
  SYSTEM_FENCE();
  c->control->report.ended[c->group] = c->call;
}
