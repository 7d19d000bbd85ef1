// DDP keeps statistics of its steps, and warns of a device that has no timer for them.
#include <torch/csrc/distributed/c10d/reducer_timer.hpp>

#include "device/devices.hpp"
#include "device/register.hpp"

namespace torch_yoke {
namespace {

// It measures on the host, since that is where this backend's collectives complete.
class HostTimer final : public c10d::Timer {
 public:
  std::optional<std::int64_t> measureDifference(Event start, Event end) override {
    const std::optional<std::int64_t> first = getTimestamp(start);
    const std::optional<std::int64_t> last = getTimestamp(end);
    // After a forward pass with no backward one, the end is an earlier step's.
    if (!first || !last || *last < *first) return std::nullopt;
    return *last - *first;
  }
};

}  // namespace

void register_timer() {
  c10d::TimerRegistry()->Register(
      kYoke, [](c10::Device /*device*/) { return std::make_unique<HostTimer>(); });
}

}  // namespace torch_yoke
