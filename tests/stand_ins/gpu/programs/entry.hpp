// What a module that was compiled for the host exports for each kernel, as stand_in_NAME.
#pragma once

namespace stand_in::gpu {

struct Entry {
  // This is called before each launch.
  void (*begin_launch)(unsigned groups, unsigned group_size, void (*barrier)(), void (*fence)());
  void (*begin_group)(unsigned group);
  void (*run_item)(unsigned item, void** arguments);
  unsigned argument_count;
  struct {
    unsigned bytes;
    bool is_pointer;
  } arguments[40];
};

}  // namespace stand_in::gpu
