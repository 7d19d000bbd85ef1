// The steps of `shrink`, which makes a communicator of the ranks that go on after a failure.
#pragma once

#include "membership/group.hpp"

namespace yoke::detail {

// The error with which this rank's `call` ends a communicator that has no other.
Error ended_error(const Group& group, const char* call);
// Takes the votes from those of the ranks that have yet to call `shrink`, so that a minority can go
// on without them. Call it before the error that ends `group`, which may lead them to that call.
void exclude_from_shrink(const Group& group, Ranks excluded);
// Runs the consensus. `group` has an error and no collective under way. A PortsPending lives from
// before this call until the survivors have their Groups.
Proposal agree_on_survivors(Group& group, const Ranks& excluded);
// Returns this rank's Group among the survivors. Throws `failed_precondition` if it isn't one.
std::shared_ptr<Group> apply_decision(Group& group, const Proposal& decision);
// `apply_decision` has made `survivors` from `group`, and nothing has used it. It gets the settings
// that `group` has now, and is shrunk again if it holds any of the `excluded` ranks. All numbers in
// the arguments, in errors and in the result's parent ranks are those of `group`.
std::shared_ptr<Group> shrink_further(const Group& group, std::shared_ptr<Group> survivors,
                                      const Ranks& excluded);

}  // namespace yoke::detail
