// Agreeing across hosts on who goes on after a failure.
#pragma once

#include "membership/group.hpp"

namespace yoke::detail {

// The motion that carried. `named` are the ranks that a timeout has blamed. Throws `timeout` if
// this rank can reach no majority.
Proposal hold_ballot(Group& group, const Ranks& named);

}  // namespace yoke::detail
