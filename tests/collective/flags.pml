/* A model of the device backend's protocol, for Spin. flags_model_test.py runs it.
 *
 * Each rank has a host and one group of the kernel, since a group deals only with the same group of
 * the other ranks. A comment that begins with a file's name quotes the code that the next lines
 * stand for, and the test fails once sdk/collective/device no longer has that code.
 *
 * The memory order is weaker than x86's. A kernel's store waits in a buffer, which has room for one
 * store to each word, and the stores leave it in any order. A load may return whatever the word has
 * held since the kernel's last fence. A fence orders stores with stores and loads with loads, but
 * no store with a later load. The end of a kernel is no fence. What the hosts share is sequentially
 * consistent. The model is stronger than a GPU in that a store reaches all other ranks at
 * once, and never overtakes an earlier load.
 *
 * These choices keep the search small, and hide no fault:
 * - A store leaves its buffer only when a load needs it. Until then a load may see it or not.
 * - A kernel that waits forgets its fences, so its next loads may be of any age.
 * - All between two waits is one step. Its stores can still come late, and the step itself can.
 * - A wait blocks until it can go on, so a hang is a state in which nothing can move.
 *
 * The model has no graphs and no clock. A timeout is an error that may come at any moment. */

#ifndef RANKS
#define RANKS 2
#endif

/* ---- The scenario, which comes from the environment. ---- */

byte calls;      /* How many calls each rank launches. */
byte two_shot;   /* Bit n - 1 says that call n is two-shot. */
byte new_stream; /* Bit n - 1 says that call n is on another stream than the call before. */
byte odd_call;   /* In this call rank 0 has another signature, and the other algorithm. */
byte doomed;     /* Bit r says that rank r goes at some moment, which may be after its last call. */
byte aborts;     /* Whether an error is published at some moment, as by `abort` or a timeout. */
byte removed;    /* The part of the protocol that is taken out, to show that it is needed. */

#define FENCE_BEFORE_FLAG 1
#define FENCE_AFTER_FLAG 2
#define FENCE_AFTER_EPOCH 3
#define FENCE_BEFORE_FAULT 4
#define FENCE_AFTER_PREDECESSOR 5
#define FENCE_BEFORE_END 6
#define SECOND_SLOT 7
#define SECOND_HEADER 8
#define COMPARISON 9
#define EPOCH_RULE 10
#define ABORT_WORD 11
#define STICKY_FAILURE 12
#define RECORD_OF_END 13
#define AGREEMENT_ON_COUNT 14
#define FINISHING_COUNTED_CALLS 15
#define WAIT_FOR_REPORTED_END 16

#define HAS(part) (removed != part)
#define BIT(set, index) (((set) >> (index)) & 1)
#define LEAST(a, b) ((a) < (b) -> (a) : (b))
#define EACH(index, count) for (index : 0 .. count - 1)

/* ---- Memory. Every word has one writer, and no store is of 0. ---- */

/* The window. A slot holds the round that it is for, and a header that and the signature. */
#define FLAG 0
#define SLOT(round) (1 + HAS(SECOND_SLOT) * ((round) % 2))
#define HEADER(round) (3 + HAS(SECOND_HEADER) * ((round) % 2))
#define OWN_CALLS 5
#define WINDOW_WORDS 6
/* The report in the control page. ABSENT is the newest of the epochs in `Report::absent`. */
#define LAUNCH 6
#define ENDED 7
#define ABSENT 8
#define MISMATCHED_CALL 9
#define FAULT 10
#define WORDS 11

typedef Rank {
  byte memory[WORDS];
  byte buffer[WORDS];
  short follows[WORDS]; /* For a buffered store, the set of those that must leave before it. */
  short fenced;         /* The set of buffered stores that a fence has followed. */

  /* The kernel. */
  byte waits_for;
  byte call;
  byte round;
  bool is_first;
  bool has_failed;
  byte complete_calls; /* Only the properties read this. */

  /* The orders in the control page, and the RankRecord. */
  byte epoch;
  byte abort_from;
  byte ended;
  bool has_mismatch;

  /* The watcher, and the LaunchLog. */
  byte known_gone;
  byte last_ended;
  byte first_failed = 255
};
Rank ranks[RANKS];

#define FLAGS 1
#define ABORT 2
#define NOTHING 3

bool has_error;
byte first_aborted;
byte gone; /* The set of ranks whose hosts have gone. */

/* These live for one step. `oldest` has the oldest values that the kernel's loads may return. */
hidden byte oldest[RANKS * WINDOW_WORDS];
hidden byte i, j, peer, found;
hidden short leaving;

#define own ranks[rank]
#define OLDEST(of, word) oldest[(of) * WINDOW_WORDS + word]
#define NEWEST(of, word) \
  (ranks[of].buffer[word] != 0 -> ranks[of].buffer[word] : ranks[of].memory[word])
/* Whether every load of that word returns that value. */
#define SURELY_READS(of, word, value) (OLDEST(of, word) == value && NEWEST(of, word) == value)
#define ALL_RANKS(holds) (holds(0) && holds(1) && holds(RANKS - 1))

/* The store to that word reaches memory, and before it those that it follows. */
inline drain(owner, drained) {
  if
  :: ranks[owner].buffer[drained] != 0 ->
     leaving = ranks[owner].follows[drained] | 1 << drained;
     EACH(i, WORDS) {
       if
       :: BIT(leaving, i) ->
          ranks[owner].memory[i] = ranks[owner].buffer[i];
          ranks[owner].buffer[i] = 0;
          ranks[owner].follows[i] = 0
       :: else -> ranks[owner].follows[i] = ranks[owner].follows[i] & ~leaving
       fi
     }
     ranks[owner].fenced = ranks[owner].fenced & ~leaving
  :: else
  fi
}

inline store(stored, number) {
  drain(rank, stored);
  own.buffer[stored] = number;
  own.follows[stored] = own.fenced
}

inline fence(name) {
  if
  :: HAS(name) ->
     EACH(i, WORDS) { own.fenced = own.fenced | (own.buffer[i] != 0) << i }
     EACH(j, RANKS) { EACH(i, WINDOW_WORDS) { OLDEST(j, i) = ranks[j].memory[i] } }
  :: else
  fi
}

inline forget_fences() { EACH(i, RANKS * WINDOW_WORDS) { oldest[i] = 0 } }

/* The properties. Spin's report has the name of the one that fails. */
#define require(property, condition) property = (condition); assert(property)
hidden byte reads_right_slot, reads_right_header, reads_right_state, reads_right_report;
hidden byte mismatch_writes_nothing, success_is_complete, survivors_agree, blames_rightly;
hidden byte kernel_ends, fails_only_for_a_cause;

/* ---- The kernel. ---- */

#define SIGNATURE (rank == 0 && own.call == odd_call)
#define IS_TWO_SHOT (BIT(two_shot, own.call - 1) != SIGNATURE)

/* flags.h:
 *   if (is_first) write_header(c, round);
 *   SYSTEM_FENCE();
 *   state_of(c, c->p.rank)->round = round;
 *
 * flags.h:
 *   (2 * c->group + round % 2) * c->p.slot_bytes;
 *
 * flags.h:
 *   &state_of(c, c->p.rank)->headers[round % 2]; */
inline post_round() {
  own.round++;
  store(SLOT(own.round), own.round);
  if
  :: own.is_first -> store(HEADER(own.round), 2 * own.round + SIGNATURE)
  :: else
  fi;
  fence(FENCE_BEFORE_FLAG);
  store(FLAG, own.round);
  own.waits_for = FLAGS
}

/* A launch on another stream may have started long ago, so it waits for the end of the last. The
 * second fence is for a graph that overlaps another call, and is not in the model.
 *
 * flags.h:
 *   may_begin = is_broken || has_predecessor_ended(c);
 *   YOKE_YIELD();
 *   SYSTEM_FENCE();
 *   }
 *   const u64 is_running = own->is_running;
 *   c->call = own->calls + 1;
 *   c->first_round = own->round + 1;
 *   c->has_failed = (u32)own->has_failed | is_broken;
 *
 * flags.h:
 *   while (own->is_running) {
 *     YOKE_YIELD();
 *     SYSTEM_FENCE(); */
inline begin_call() {
  if
  :: BIT(new_stream, own.call) ->
     forget_fences();
     drain(rank, LAUNCH);
     drain(rank, ENDED);
     fence(FENCE_AFTER_PREDECESSOR);
     require(reads_right_state, SURELY_READS(rank, OWN_CALLS, own.call))
  :: else
  fi;
  own.call++;
  own.is_first = true;
  own.has_failed = own.has_failed && HAS(STICKY_FAILURE);
  store(LAUNCH, own.call)
}

/* flags.h:
 *   own->calls = c->call;
 *   own->has_failed = c->has_failed;
 *   own->is_running = 0;
 *   SYSTEM_FENCE();
 *   c->control->report.ended[c->group] = c->call; */
inline end_call() {
  store(OWN_CALLS, own.call);
  fence(FENCE_BEFORE_END);
  store(ENDED, own.call)
}

/* Only some launches look for an error, so here those of one rank do, in half of the scenarios.
 *
 * flags.h:
 *   c->control->orders.has_error != 0) await_abort(c); */
#define SEES_ERROR (has_error && rank == 0 && new_stream != 0)

/* kernel.h:
 *   if (!context.has_failed) take_rounds(&context); */
inline go_to_next_call() {
  own.waits_for = NOTHING;
  end_call();
  do
  :: own.call < calls && own.waits_for == NOTHING ->
     begin_call();
     if
     :: own.has_failed -> end_call()
     :: !own.has_failed && SEES_ERROR -> own.waits_for = ABORT
     :: else -> post_round()
     fi
  :: else -> break
  od;
  skip
}

#define HAS_POSTED(of) (NEWEST(of, FLAG) >= own.round)

/* `found` says whether a signature differs.
 *
 * flags.h:
 *   for (u32 polls = 1; state->round < round; ++polls) {
 *     ...
 *     if (is_aborted(c)) return 0;
 *     report_absent(c, round);
 *   }
 *   SYSTEM_FENCE();
 *   return 1;
 *
 * flags.h:
 *   if (is_first) read_header(c, peer, round); */
inline read_flags_and_headers() {
  found = false;
  EACH(peer, RANKS) {
    if
    :: peer != rank ->
       if
       :: ranks[peer].memory[FLAG] < own.round -> drain(peer, FLAG)
       :: else
       fi;
       fence(FENCE_AFTER_FLAG);
       if
       :: own.is_first ->
          j = OLDEST(peer, HEADER(own.round));
          require(reads_right_header, j / 2 == own.round && NEWEST(peer, HEADER(own.round)) == j);
          found = found || j % 2 != SIGNATURE
       :: else
       fi
    :: else
    fi
  }
}

/* The second fence only paces the polling, and is not in the model.
 *
 * flags.h:
 *   if (c->differs || balance != 0) report_mismatch(c);
 *
 * flags.h:
 *   SYSTEM_FENCE();
 *   c->control->report.fault = fault;
 *   await_abort(c);
 *
 * flags.h:
 *   while (c->control->orders.abort_from == 0) {
 *     YOKE_YIELD();
 *     SYSTEM_FENCE();
 *   }
 *   c->has_failed = 1; */
inline report_mismatch() {
  store(MISMATCHED_CALL, own.call);
  fence(FENCE_BEFORE_FAULT);
  store(FAULT, 1);
  own.waits_for = ABORT
}

/* A two-shot's first round puts its result in the next slot, and posts that. A call of several
 * parts uses the slots in the same way.
 *
 * kernel.h:
 *   GLOBAL char* const next_slot = window + slot_offset(c, round + 1);
 *
 * kernel.h:
 *   if (reduces || (flags & TWO_SHOT) == 0) fill_slot(c, round, at);
 *   if (!take_round(c, round)) return;
 *   if ((flags & HAS_OUTPUT) != 0 && reduces) reduce_slots(c, round, at);
 *   if ((flags & HAS_OUTPUT) != 0 && !reduces) copy_slots(c, round, at); */
inline write_output() {
  require(mismatch_writes_nothing, odd_call == 0 || own.call < odd_call);
  EACH(peer, RANKS) {
    require(reads_right_slot, peer == rank || SURELY_READS(peer, SLOT(own.round), own.round))
  }
  if
  :: own.is_first && IS_TWO_SHOT -> own.is_first = false; post_round()
  :: else -> own.complete_calls++; go_to_next_call()
  fi
}

/* flags.h:
 *   const u64 epoch = c->control->orders.epoch;
 *   ...
 *   SYSTEM_FENCE();
 *   for (u32 rank = 0; rank < c->p.ranks; ++rank) {
 *     if (rank != c->p.rank && state_of(c, rank)->round < round) report->absent[rank] = epoch; */
#define SURELY_HAS_POSTED(of) (of == rank || OLDEST(of, FLAG) >= own.round)
inline report_absent() {
  fence(FENCE_AFTER_EPOCH);
  if
  :: !ALL_RANKS(SURELY_HAS_POSTED) -> store(ABSENT, own.epoch)
  :: else
  fi
}

/* The flags may always look missing, so an abort can end a wait whose flags are there.
 *
 * flags.h:
 *   return first != 0 && c->call >= first; */
#define IS_ABORTED \
  (HAS(ABORT_WORD) && own.abort_from != 0 && \
   (own.call >= own.abort_from || !HAS(FINISHING_COUNTED_CALLS)))

proctype kernel(byte rank) {
  do
  :: d_step { own.waits_for == 0 -> begin_call(); post_round() }
  :: d_step {
       own.waits_for == FLAGS && ALL_RANKS(HAS_POSTED) ->
       forget_fences();
       read_flags_and_headers();
       if
       :: found && HAS(COMPARISON) -> report_mismatch()
       :: else -> write_output()
       fi
     }
  :: d_step {
       own.waits_for == FLAGS && NEWEST(rank, ABSENT) < own.epoch && !has_error ->
       forget_fences();
       report_absent()
     }
  :: d_step {
       own.waits_for == FLAGS && IS_ABORTED || own.waits_for == ABORT && own.abort_from != 0 ->
       own.has_failed = true;
       go_to_next_call()
     }
  od
}

/* ---- The host. ---- */

#define IS_ALIVE (!BIT(gone, rank))
#define IS_COUNTING (has_error && own.abort_from == 0)
#define SUCCEEDED(of) LEAST(ranks[of].last_ended, ranks[of].first_failed - 1)

inline end_launches() {
  own.last_ended = (through > own.last_ended -> through : own.last_ended);
  through = 0;
  require(success_is_complete, SUCCEEDED(rank) <= own.complete_calls)
}

/* A launch's begin doesn't show that the one before has ended, since it may reach the host first.
 *
 * watcher.cpp:
 *   log.end_through(launch_ - std::min(launch_, unfinished_calls)); */
#define LAST_ENDED \
  (HAS(WAIT_FOR_REPORTED_END) || NEWEST(rank, LAUNCH) <= own.ended -> own.ended \
                                                                   : NEWEST(rank, LAUNCH) - 1)
#define HAS_NEWS (IS_COUNTING || LAST_ENDED > own.last_ended)

/* watcher.cpp:
 *   if (own.ended.load() != counted) own.ended = counted;
 *   if (group_.errors.any()) {
 *     ...
 *     counted = records_.last_counted_call();
 *     read_report(issued);
 *     ...
 *     log.fail_from(launch_ - uncounted + 1,
 *
 * records.hpp:
 *   for (const RankRecord& record : all_) newest = std::max(newest, record.ended.load());
 *   std::uint64_t none = 0;
 *   first_aborted_->compare_exchange_strong(none, newest + 1);
 *   return first_aborted_->load() - 1;
 *
 * watcher.cpp:
 *   control_.order(&kernel::Orders::abort_from, records_.last_counted_call() + 1); */
inline update() {
  atomic {
    IS_ALIVE && (own.ended < NEWEST(rank, ENDED) || HAS_NEWS) ->
    if
    :: HAS_NEWS
    :: d_step { own.ended < own.memory[ENDED] -> own.ended = own.memory[ENDED] }
    :: d_step { own.buffer[ENDED] != 0 -> drain(rank, ENDED); own.ended = own.memory[ENDED] }
    fi;
    through = LAST_ENDED
  }
  if
  :: d_step { IS_ALIVE && !IS_COUNTING -> end_launches() }
  :: d_step {
       IS_ALIVE && IS_COUNTING ->
       EACH(i, RANKS) {
         newest = (ranks[i].ended > newest && HAS(RECORD_OF_END) -> ranks[i].ended : newest)
       }
       skip
     }
     d_step {
       IS_ALIVE ->
       if
       :: first_aborted == 0 || !HAS(AGREEMENT_ON_COUNT) -> first_aborted = newest + 1
       :: else
       fi;
       newest = 0;
       j = LEAST(own.memory[LAUNCH], first_aborted - 1);
       own.first_failed = (j > own.last_ended -> j : own.last_ended) + 1;
       own.abort_from = first_aborted;
       end_launches()
     }
  fi
}

/* Nothing reads the epochs once there is an error, so clearing them lets equal states meet. */
inline publish() {
  has_error = true;
  EACH(j, RANKS) {
    ranks[j].epoch = 0;
    ranks[j].known_gone = 0
  }
  skip
}

/* A rank is blamed only for a call whose end its own host has not seen. */
inline publish_loss(lost) {
  EACH(i, RANKS) { require(blames_rightly, !BIT(lost, i) || ranks[i].ended < own.call) }
  publish()
}

#define MISMATCHED \
  (ranks[0].has_mismatch | ranks[1].has_mismatch << 1 | ranks[RANKS - 1].has_mismatch << RANKS - 1)
#define IS_LOOKING (IS_ALIVE && !has_error)

/* The real host raises the epoch on every tick, but only a tick that finds a rank gone makes a
 * difference. It also waits until the kernel has stopped making progress, and prefers to name those
 * gone ranks whose flags are missing. Both only leave out some of what happens here.
 *
 * watcher.cpp:
 *   const std::uint64_t next_epoch = epoch_ + 1;
 *   if (const LocalRankSet gone = group_.view.gone_local(); gone != gone_) {
 *     gone_ = gone;
 *     gone_epoch_ = next_epoch;
 *   }
 *   ...
 *   if (is_running_) control_.order(&kernel::Orders::epoch, epoch_ = next_epoch);
 *
 * watcher.cpp:
 *   const LocalRankSet lost = (gone_ & absent).empty() ? gone_ : gone_ & absent;
 *   judge(absent, newest >= gone_epoch_ ? lost : LocalRankSet());
 *
 * watcher.cpp:
 *   if (!absent.empty()) return judge(absent, gone_ & absent); */
proctype host(byte rank) {
  byte through, newest;
  do
  :: update()
  :: d_step { IS_LOOKING && own.known_gone != gone -> own.known_gone = gone; own.epoch++ }
  :: d_step {
       IS_LOOKING && !own.has_mismatch && own.known_gone != 0 &&
           NEWEST(rank, ABSENT) >= (HAS(EPOCH_RULE) -> own.epoch : 1) ->
       publish_loss(own.known_gone)
     }
  :: d_step {
       IS_LOOKING && !own.has_mismatch && NEWEST(rank, FAULT) != 0 ->
       drain(rank, FAULT);
       require(reads_right_report, own.memory[MISMATCHED_CALL] == odd_call);
       own.has_mismatch = true
     }
  :: d_step {
       IS_LOOKING && own.has_mismatch && (own.known_gone & ~MISMATCHED) != 0 ->
       publish_loss(own.known_gone & ~MISMATCHED)
     }
  :: d_step { IS_LOOKING && MISMATCHED == (1 << RANKS) - 1 -> publish() }
  od
}

/* ---- What goes wrong, and what must hold in the end. ---- */

/* A device may go on for a while after its process has died, and then loses its buffered stores. */
proctype death(byte rank) {
  d_step {
    gone = gone | 1 << rank;
    own.epoch = 0;
    own.known_gone = 0;
    own.last_ended = 0;
    own.first_failed = 0
  }
  d_step {
    EACH(i, WORDS) {
      own.buffer[i] = 0;
      own.follows[i] = 0;
      own.memory[i] = (i < OWN_CALLS -> own.memory[i] : 0)
    }
    own.fenced = 0;
    own.waits_for = NOTHING;
    own.call = 0;
    own.round = 0;
    own.is_first = false;
    own.has_failed = false;
    own.complete_calls = 0;
    own.abort_from = 0
  }
}

proctype abort_or_timeout() { d_step { publish() } }

init {
  byte rank;
  atomic {
    c_code {
      now.calls = atoi(getenv("CALLS"));
      now.two_shot = atoi(getenv("TWO_SHOT"));
      now.new_stream = atoi(getenv("NEW_STREAM"));
      now.odd_call = atoi(getenv("ODD_CALL"));
      now.doomed = atoi(getenv("DOOMED"));
      now.aborts = atoi(getenv("ABORTS"));
      now.removed = atoi(getenv("REMOVED"));
    };
    EACH(rank, RANKS) {
      /* A kernel reports no epoch of 0. The rule would have the host ignore that report anyway. */
      own.epoch = !HAS(EPOCH_RULE);
      run kernel(rank);
      run host(rank);
      if
      :: BIT(doomed, rank) -> run death(rank)
      :: else
      fi
    }
    if
    :: aborts -> run abort_or_timeout()
    :: else
    fi
  }

  timeout;
  d_step {
    found = 255;
    EACH(rank, RANKS) {
      if
      :: IS_ALIVE ->
         require(kernel_ends, own.waits_for == NOTHING && own.last_ended == calls);
         require(survivors_agree, found == 255 || found == SUCCEEDED(rank));
         found = SUCCEEDED(rank);
         require(fails_only_for_a_cause, found == calls || odd_call || doomed || aborts)
      :: else
      fi
    }
    skip
  }
}
