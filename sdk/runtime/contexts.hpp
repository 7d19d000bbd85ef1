// What the public handles point to. None of it is ever destroyed.
#pragma once

#include <yoke/hooks.hpp>

#include <map>
#include <memory>
#include <mutex>

#include "memory/caching_allocator.hpp"

namespace yoke::detail {

class DeviceContext {
 public:
  DeviceContext(Plugin& plugin, int index) : driver(plugin, index), allocator(driver) {}

  Driver driver;
  CachingAllocator allocator;
};

class PluginContext {
 public:
  PluginContext(YokePluginEntry entry_function, std::string path)
      : entry(entry_function), plugin(entry_function, std::move(path)) {}

  // Describes the device the first time. Throws `invalid_argument` if there is none.
  DeviceContext& device(std::int64_t index);

  const YokePluginEntry entry;
  Plugin plugin;

 private:
  std::mutex mutex_;
  std::map<std::int64_t, std::unique_ptr<DeviceContext>> devices_;
};

// The SDK's way past the public classes' privacy.
struct Access {
  static Device handle(DeviceContext& context) { return Device(context); }
  static Hooks handle(PluginContext& context) { return Hooks(context); }
  static DeviceContext& context(const Device& device) { return *device.context_; }

  static Buffer buffer(Block& block) {
    Buffer buffer;
    buffer.data_ = block.segment->base() + block.offset;
    buffer.size_ = block.requested;
    buffer.block_ = &block;
    return buffer;
  }
};

}  // namespace yoke::detail
