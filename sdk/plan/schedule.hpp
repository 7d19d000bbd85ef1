// How a plan's collectives are carried out, which all ranks decide together.
#pragma once

#include "communicator/state.hpp"
#include "plan/recording.hpp"

namespace yoke::detail {

// Neighbouring collectives that are one call, or one that is several.
struct Passage {
  std::size_t task;  // The first member's index.
  std::vector<const Operation*> members;
  // Of a Batch. No rounds for a member that is called as it is.
  std::size_t rounds = 0;
  std::size_t piece = 0;

  const char* algorithm() const {
    return members.size() > 1 ? "fused" : rounds != 0 ? "pipelined" : "direct";
  }
};

// Collective. Throws on all ranks unless they have recorded the same collectives.
std::vector<Passage> schedule(Communicator& communicator, Recording& recording);

}  // namespace yoke::detail
