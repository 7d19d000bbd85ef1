#pragma once

#include "driver.hpp"

namespace stand_in::level_zero {

// The work of one launch from a list of that context and device, with the arguments and the group
// size that the kernel has now.
Streams::Work prepare_launch(ze_kernel_handle_t kernel, ze_context_handle_t context, int device,
                             const ze_group_count_t& groups);

}  // namespace stand_in::level_zero
