// One device of a plugin, with nothing cached and nothing looked up: each method is one hook.
#pragma once

#include <yoke/error.hpp>
#include <yoke/info.hpp>

#include "base/handles.hpp"
#include "device/plugin.hpp"

namespace yoke::detail {

// One whole allocation, as the plugin made it.
struct Allocation {
  YokeMemory memory{sizeof(YokeMemory), 0, nullptr, nullptr};
  Mapping stand_in;  // Gives addresses to memory that has only a handle.

  std::byte* base() const {
    return memory.address != nullptr ? static_cast<std::byte*>(memory.address) : stand_in.data();
  }
  YokePointer pointer(std::size_t offset) const {
    return {sizeof(YokePointer), memory.address != nullptr ? base() + offset : nullptr,
            memory.handle, offset, 1};
  }
};

inline YokePointer host_pointer(const void* address) {
  return {sizeof(YokePointer), const_cast<void*>(address), nullptr, 0, 0};
}

// `pointer` moved on by `bytes`.
inline YokePointer advance(YokePointer pointer, std::size_t bytes) {
  if (pointer.address != nullptr)
    pointer.address = static_cast<std::byte*>(pointer.address) + bytes;
  if (pointer.on_device != 0) pointer.offset += bytes;
  return pointer;
}

class Driver {
 public:
  // Describes the device, and creates no context.
  Driver(Plugin& plugin, int index);

  Plugin& plugin() const { return plugin_; }
  int index() const { return index_; }
  const std::string& name() const { return name_; }
  const DeviceInfo& info() const { return info_; }
  std::size_t tail_padding() const { return tail_padding_; }
  const Tables& tables() const { return tables_; }

  // Initialises the device the first time. A failure repeats on every call.
  void init() {
    plugin_.check_fork();
    if (!ready_.load(std::memory_order_acquire)) init_slowly();
  }

  // Calls a hook that takes a device, after initialising this one.
  template <class... Parameters>
  Outcome call(YokeStatus (*hook)(void*, std::int32_t, Parameters...),
               std::type_identity_t<Parameters>... arguments) {
    init();
    return plugin_.call(hook, index_, arguments...);
  }

  // Throws `out_of_memory` if the plugin says so.
  Allocation allocate(std::size_t bytes);
  // Logs a failure, since nobody could act on it.
  void release(const Allocation& allocation) noexcept;
  void copy(const YokePointer& destination, const YokePointer& source, std::size_t bytes);

 private:
  Driver(Plugin& plugin, int index, const YokeDeviceInfo& description);
  void init_slowly();

  Plugin& plugin_;
  int index_;
  std::string name_;
  DeviceInfo info_;
  std::size_t tail_padding_;
  std::size_t promised_alignment_;
  Tables tables_;

  std::atomic<bool> ready_{false};
  std::mutex init_mutex_;
  std::optional<Outcome> init_outcome_;
};

}  // namespace yoke::detail
