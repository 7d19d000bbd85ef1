#pragma once

#include "collective/workspace.hpp"

namespace yoke::detail {

// Runs the steps of an opened call.
void broadcast(Workspace& workspace, const Place& data, std::size_t bytes, int root);

}  // namespace yoke::detail
