// State of the whole process that threads may still use while it exits.
#pragma once

namespace yoke::detail {

// Returns the one instance of `State`, which is made at the first call and never destroyed.
template <class State>
State& immortal() {
  static auto* const instance = new State;
  return *instance;
}

}  // namespace yoke::detail
