// Directs a thread's allocations to a private pool.
#pragma once

#include <yoke/memory.hpp>

#include "device/devices.hpp"

namespace torch_yoke {

// Sets the pool for this thread's allocations on the device, and returns the earlier one. Null
// means none. The caller keeps the pool alive until it has been replaced.
YOKE_API const yoke::MemoryPool* exchange_pool(c10::DeviceIndex index,
                                               const yoke::MemoryPool* pool);

}  // namespace torch_yoke
