// One step, with nothing in it but the header.
#include "collective/workspace.hpp"

namespace yoke::detail {

const Collective kBarrier{
    "barrier", [](Call& /*call*/, int /*rank*/, int /*ranks*/) {},
    [](Workspace& workspace, const Call& /*call*/) { workspace.team.step(); }};

}  // namespace yoke::detail
