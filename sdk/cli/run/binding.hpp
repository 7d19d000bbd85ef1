// Which processors each rank gets.
#pragma once

#include <sched.h>

#include <vector>

namespace yoke::cli {

// Deals the cores that this process may use among the ranks, or their hardware threads if the cores
// are too few. Empty if those are too few as well.
std::vector<cpu_set_t> deal_processors(int ranks);

}  // namespace yoke::cli
