// Decides how a plan's collectives are fused and pipelined. All ranks decide together.
#pragma once

#include "communicator/state.hpp"
#include "plan/recording.hpp"

namespace yoke::detail {

// Consecutive collectives that run as one call, or a single collective, which may be pipelined.
struct FusedOp {
  std::size_t task;  // This is the index of the first member's task.
  std::vector<const Operation*> members;
  // These are the arguments for a Batch. `rounds` is 0 for a single member that runs directly on
  // the user's buffers.
  std::size_t rounds = 0;
  std::size_t piece = 0;
  // Every rank's backend can put the single member on a stream of its device.
  bool is_on_devices = false;

  const char* algorithm() const {
    return members.size() > 1 ? "fused" : rounds != 0 ? "pipelined" : "direct";
  }
};

// This is collective, and throws on all ranks unless they have recorded the same collectives.
std::vector<FusedOp> schedule(Communicator& communicator, Recording& recording);

}  // namespace yoke::detail
