// Cases that deadlock if a stream that waits for another rank holds up more than its own work.
#pragma once

#include <yoke/yoke.hpp>

#include <chrono>

namespace hardware {

// Collective. Throws if a result is wrong. If a case takes longer than `deadline`, says which and
// ends the process with status 1.
void check_late_rank(yoke::Communicator& world, std::chrono::seconds deadline);

}  // namespace hardware
