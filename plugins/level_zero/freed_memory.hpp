// Memory that the plugin has freed, and that a driver keeps for reuse. Intel's does so on Xe2, and
// goes on describing such memory as if it were allocated.
#pragma once

#include <map>
#include <mutex>

#include "level_zero/api.hpp"

namespace yoke::level_zero {

// Any thread may call this.
class FreedMemory {
 public:
  // Calls `free_it`, which frees `base`.
  template <class Free>
  void release(ze_context_handle_t context, void* base, Free free_it) {
    const std::uint64_t id = add(context, base);
    free_it();
    drop_unless_kept(context, base, id);
  }

  // Returns `base`, which the driver has just given out.
  void* reused(void* base);
  bool has(const void* base, std::uint64_t id) const;

 private:
  std::uint64_t add(ze_context_handle_t context, void* base);
  void drop_unless_kept(ze_context_handle_t context, void* base, std::uint64_t id);

  mutable std::mutex mutex_;
  std::map<const void*, std::uint64_t> ids_;
};

}  // namespace yoke::level_zero
