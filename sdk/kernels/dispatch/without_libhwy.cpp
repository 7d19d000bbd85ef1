// The two functions that Highway's dispatch needs from libhwy. That of Debian 12 calibrates a timer
// as it is loaded, which takes a third of a short job's time. With these it isn't loaded.
#include "kernels/dispatch/x86_targets.hpp"

namespace hwy {

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

std::int64_t SupportedTargets() { return yoke::detail::x86_targets(); }

}  // namespace hwy
