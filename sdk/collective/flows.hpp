// Which parcels each collective moves.
#pragma once

#include "cluster/flow.hpp"
#include "collective/call.hpp"

namespace yoke::detail {

// For a call that has been checked.
Flow flow_of(const Call& call, int rank, int ranks);

}  // namespace yoke::detail
