#pragma once

#include "driver.hpp"

namespace stand_in::level_zero {

// Throws unless `address` is pageable memory, or was allocated on that context.
void require_context(const void* address, ze_context_handle_t context);

}  // namespace stand_in::level_zero
