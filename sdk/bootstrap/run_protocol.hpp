// The messages between `yoke run` and its ranks. A rank is here one of the processes that it
// starts.
#pragma once

#include <algorithm>
#include <iterator>

#include "base/error_record.hpp"
#include "os/socket.hpp"

namespace yoke::detail::run_protocol {

inline constexpr const char* kRankVariable = "YOKE_RANK";
inline constexpr const char* kSizeVariable = "YOKE_WORLD_SIZE";
inline constexpr const char* kJobVariable = "YOKE_JOB";
inline constexpr const char* kRespawnVariable = "YOKE_RESPAWN_COUNT";

inline constexpr std::uint32_t kVersion = 2;
inline constexpr std::size_t kLongestContribution = 512;

enum class Command : std::uint32_t {
  // Those before `blame` take part in a join.
  contribute,  // The rank's bytes for the current all-gather follow.
  give_up,     // The rank has timed out after `seconds`.
  abandon,     // An ErrorRecord follows. The answer has the join's first error.
  blame,       // The rank fails because rank `argument` did. There is no answer.

  // The rest are for `--respawn`, and concern the communicator of join number `argument`. The first
  // five have no answer of their own.
  enter,          // The rank has that communicator. The process of each of its ranks follows.
  leave,          // The rank has destroyed it, and all its descendants.
  set,            // A key with its length follows, and then the value.
  erase,          // The prefix of the keys follows.
  stop_waiting,   // The last `get` is to be answered now.
  get,            // The key follows. Unless `seconds` is 0, the answer waits for a value.
  check_running,  // A replacement asks whether any rank can still admit it. A byte follows, which
  // is 1 if it takes part in no attempt.
  ask_replacement,  // A Vacancy follows. The answer is `failed` if no replacement will come.
};

// The secret and the version keep their offsets in every version.
struct Request {
  Address::Token secret;
  std::uint32_t version;
  Command command;
  std::int32_t rank;
  std::int32_t size;
  std::int64_t argument;
  double seconds;
  std::uint64_t incarnation;
};

// A rank that a communicator lacks.
struct Vacancy {
  std::int64_t rank;
  std::uint64_t dropped;  // The incarnation that is to be killed if it still runs, or 0.
  double overdue_by;      // Unless this is 0, the replacement has missed a timeout of that length.
};

struct JoinInfo {
  std::int64_t number;
  std::int64_t respawns;  // The N of `--respawn`.
};

// An answer starts with one of these.
enum class Answer : std::uint32_t {
  failed,      // An ErrorRecord follows.
  gathered,    // A JoinInfo follows, and then each rank's length and bytes.
  join_again,  // A rank has been replaced, so the join starts from the beginning.
  running,     // The join is over. A JoinInfo follows, and then what came with `enter`.
  value,       // The value follows.
  nothing,
};
using Length = std::uint32_t;

inline Bytes failure(const ErrorRecord& error) {
  return concatenate(bytes_of(Answer::failed), bytes_of(error));
}

}  // namespace yoke::detail::run_protocol
