// The part of a board that only a communicator across hosts has. It starts as zeros.
#pragma once

#include <atomic>

#include "base/numbers.hpp"
#include "membership/status_report.hpp"

namespace yoke::detail {

// What this host knows about a rank. One of its own ranks writes here itself, and what other hosts
// report is entered by whichever rank gets the report.
struct RankStatus {
  std::atomic<std::uint64_t> begun;
  std::atomic<std::uint64_t> finished;
  std::atomic<std::uint64_t> refused;
  std::atomic<std::int64_t>
      asked;  // When its host was first asked for a report that it still owes.
  std::atomic<std::uint32_t> marks;
  std::atomic<std::uint32_t> promised;
  std::atomic<std::uint32_t> accepted;
  std::atomic<std::uint32_t> awaits;
  std::atomic<std::uint32_t> symptoms;
  std::atomic<std::uint32_t> lost;
};

// Why a rank last refused a call. It may be rewritten while it is read.
using RefusalText = std::array<std::atomic<char>, sizeof(StatusReport::RefusalText)>;

struct alignas(kLinePair) ConsensusState {
  std::atomic<bool> inquiry;    // A rank wants fresh reports from all hosts.
  std::atomic<bool> announced;  // The first error is on its way to them.
  std::atomic<std::uint64_t> next_board;
  std::atomic<std::uint32_t> motions_entered;
  std::atomic<std::uint64_t> best_motion;  // The highest ballot, and below it the motion's index.
  std::array<Proposal, 256> motions;
};

}  // namespace yoke::detail
