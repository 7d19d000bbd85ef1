// Which processors each rank gets.
#pragma once

#include <sched.h>

#include <vector>

namespace yoke::cli {

// Divides the cores that this process may use among the ranks, or their hardware threads if the
// cores are too few. If those are too few as well, each takes the same number of ranks, since the
// kernel spreads ranks that yield unevenly. The result is empty if that isn't possible.
std::vector<cpu_set_t> partition_cpus(int ranks);

}  // namespace yoke::cli
