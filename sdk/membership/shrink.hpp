// Agreeing on who goes on after a failure.
#pragma once

#include "membership/group.hpp"

namespace yoke::detail {

// This rank's seat among the survivors of `group`, which has an error. None of its collectives is
// running. Throws `failed_precondition` if the others have gone on without it.
std::shared_ptr<Group> shrink(Group& group);

}  // namespace yoke::detail
