// Which processors each rank gets.
#pragma once

#include <sched.h>

#include <vector>

namespace yoke::cli {

// Divides the cores that this process may use among the ranks, or their hardware threads if the
// cores are too few. The result is empty if those are too few as well.
std::vector<cpu_set_t> partition_cpus(int ranks);

}  // namespace yoke::cli
