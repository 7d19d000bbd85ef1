// Runs a kernel that may have barriers over a grid of one dimension, on the calling thread.
#pragma once

#include <cstdint>

namespace stand_in {

struct GroupKernel {
  void (*begin_group)(std::uint32_t group);
  // Runs one item of that group to its end.
  void (*run_item)(std::uint32_t item, void** arguments);
  void** arguments;
};

// Each item runs alone from one barrier to the next. Their order is reversed at every barrier and
// for every group, so that a missing barrier gives wrong results. Throws a Refusal unless all items
// of a group reach the same number of barriers.
void run_groups(const GroupKernel& kernel, std::uint32_t groups, std::uint32_t group_size);

// An item calls this to wait for the others of its group.
void group_barrier();

// An item calls this as a memory fence. If it does so again and again it is polling, and the other
// items of its group and other threads get to run. The launch's other groups don't.
void system_fence();

}  // namespace stand_in
