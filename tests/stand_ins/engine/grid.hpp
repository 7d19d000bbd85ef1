// Runs a kernel that has no barriers over a grid of one dimension.
#pragma once

#include <cstdint>

namespace stand_in {

// Calls thread(block_index, thread_index) for each thread. Blocks go from last to first, since no
// device promises an order and the natural one hides mistakes.
template <class Thread>
void run_grid(std::uint32_t blocks, std::uint32_t threads_per_block, Thread thread) {
  for (std::uint32_t block = blocks; block-- > 0;) {
    for (std::uint32_t index = 0; index < threads_per_block; ++index) thread(block, index);
  }
}

}  // namespace stand_in
