// One step, with nothing in it but the header.
#include "collective/shm/backend.hpp"

namespace yoke::detail {

const Collective kBarrier{
    "barrier", [](Operation& /*call*/, int /*rank*/, int /*ranks*/) {},
    [](Workspace& workspace, const Operation& /*call*/) { workspace.team.step(); }};

}  // namespace yoke::detail
