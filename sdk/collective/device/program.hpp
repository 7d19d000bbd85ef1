// The collectives' kernel, compiled for a device.
#pragma once

#include "runtime/contexts.hpp"

namespace yoke::detail {

struct CollectiveProgram {
  YokeProgram program = nullptr;
  std::size_t windows = 0;  // The kernel takes this many windows.
};

// One program serves every type, operation and collective. Loading one may wait for the device, and
// so for other ranks, which is why no call but a communicator's creation does that. A program stays
// loaded for good. Any thread may call these.
CollectiveProgram collective_program(DeviceContext& device, std::size_t ranks);
bool has_collective_program(const DeviceContext& device, std::size_t ranks);

}  // namespace yoke::detail
