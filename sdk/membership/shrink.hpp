// Makes a communicator of the ranks that go on after a failure.
#pragma once

#include "membership/group.hpp"

namespace yoke::detail {

// Returns this rank's Group among the survivors of `group`, which has an error and no collective
// under way. Throws `failed_precondition` if the others have gone on without this rank.
std::shared_ptr<Group> shrink(Group& group);
// The part of that which follows the consensus.
std::shared_ptr<Group> apply_decision(Group& group, const Proposal& decision);

}  // namespace yoke::detail
