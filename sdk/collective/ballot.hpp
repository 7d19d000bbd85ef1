// Agreeing across hosts on who goes on after a failure.
#pragma once

#include "collective/group.hpp"

namespace yoke::detail {

// The motion that carried. `named` are the ranks that a timeout has blamed. Throws `timeout` if
// this rank can reach no majority.
Motion hold_ballot(Group& group, const Ranks& named);

}  // namespace yoke::detail
