// Makes the device known to PyTorch. Each of these is called once, and none uses a plugin.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// Returns an object that is never destroyed, since PyTorch may use it while the process exits.
template <class Kind>
Kind* immortal() {
  static auto* const one = new Kind;
  return one;
}

YOKE_API void register_guard();
YOKE_API void register_allocators();
YOKE_API void register_hooks();
YOKE_API void register_timer();

}  // namespace torch_yoke
