// The messages between `yoke run` and its ranks.
#pragma once

#include <algorithm>
#include <iterator>

#include "base/error_record.hpp"
#include "os/socket.hpp"

namespace yoke::detail::run_protocol {

inline constexpr const char* kRankVariable = "YOKE_RANK";
inline constexpr const char* kSizeVariable = "YOKE_WORLD_SIZE";
inline constexpr const char* kJobVariable = "YOKE_JOB";

inline constexpr std::uint32_t kVersion = 1;
inline constexpr std::size_t kLongestContribution = 512;

enum class Command : std::uint32_t {
  contribute,  // The rank's bytes for the current all-gather follow.
  give_up,     // The rank has timed out after `seconds`.
  abandon,     // An ErrorRecord follows. The answer has the join's first error.
  blame,       // The rank fails because `culprit` did. There is no answer.
};

// The secret and the version keep their offsets in every version.
struct Request {
  Address::Token secret;
  std::uint32_t version;
  Command command;
  std::int32_t rank;
  std::int32_t size;
  std::int64_t culprit;
  double seconds;
};

// An answer starts with one of these. An ErrorRecord follows, or each rank's length and bytes.
enum class Answer : std::uint32_t { failed, gathered };
using Length = std::uint32_t;

}  // namespace yoke::detail::run_protocol
