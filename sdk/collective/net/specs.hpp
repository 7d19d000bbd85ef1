// Which parcels each collective moves.
#pragma once

#include "collective/net/spec.hpp"
#include "collective/operation.hpp"

namespace yoke::detail {

// For a call that has been checked.
CollectiveSpec spec_of(const Operation& call, int rank, int ranks);

}  // namespace yoke::detail
