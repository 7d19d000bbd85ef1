#include "runtime/contexts.hpp"

#include "base/fail.hpp"

namespace yoke::detail {

DeviceContext& PluginContext::device(std::int64_t index) {
  const int count = plugin.count();
  if (index < 0 || index >= count) {
    fail(ErrorCode::invalid_argument, "there is no device {}:{}: the plugin has {} device{}",
         plugin.name(), index, count, count == 1 ? "" : "s");
  }
  const std::lock_guard lock(mutex_);
  auto& device = devices_[index];
  if (!device) device = std::make_unique<DeviceContext>(plugin, static_cast<int>(index));
  return *device;
}

}  // namespace yoke::detail
