#pragma once

#include "collective/workspace.hpp"
#include "kernels/reduce.hpp"

namespace yoke::detail {

// Runs the steps of an opened call. `input` and `output` are the same memory, or apart.
void all_reduce(Workspace& workspace, const Place& input, const Place& output, std::size_t count,
                const Reduction& reduction);

}  // namespace yoke::detail
