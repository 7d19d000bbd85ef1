// One device of a plugin, with the defaults for the hooks that it lacks. Caching memory and looking
// up pointers are left to the layers above.
#pragma once

#include <yoke/error.hpp>
#include <yoke/info.hpp>

#include <array>
#include <vector>

#include "base/log.hpp"
#include "device/park_gate.hpp"
#include "device/plugin.hpp"
#include "os/handles.hpp"
#include "os/thread_pool.hpp"

namespace yoke::detail {

// One whole allocation, as the plugin made it.
struct Allocation {
  YokeMemory memory{sizeof(YokeMemory), 0, nullptr, nullptr};
  // Reserves addresses for memory that has only a handle, or holds pinned memory for a plugin that
  // can't allocate it.
  Mapping mapping;

  std::byte* base() const {
    return memory.address != nullptr ? static_cast<std::byte*>(memory.address) : mapping.data();
  }
  YokePointer pointer(std::size_t offset) const {
    return {sizeof(YokePointer), memory.address != nullptr ? base() + offset : nullptr,
            memory.handle, offset, 1};
  }
};

inline YokePointer host_pointer(const void* address) {
  return {sizeof(YokePointer), const_cast<void*>(address), nullptr, 0, 0};
}

class Driver {
 public:
  // Describes the device, and creates no context.
  Driver(Plugin& plugin, int index);

  Plugin& plugin() const { return plugin_; }
  int index() const { return index_; }
  const std::string& name() const { return name_; }
  const DeviceInfo& info() const { return info_; }
  const YokeDeviceInfo& description() const { return description_; }
  std::size_t tail_padding() const { return description_.tail_padding; }
  const Tables& tables() const { return tables_; }

  // Initialises the device the first time. A failure repeats on every call.
  void init() {
    plugin_.check_usable();
    if (!ready_.load(std::memory_order_acquire)) init_slowly();
  }

  bool initialised() const { return ready_.load(std::memory_order_acquire); }

  // Calls a hook that takes a device, after initialising this one. `hook` is a field of a table.
  template <class... Parameters>
  Outcome call(YokeStatus (*const& hook)(void*, std::int32_t, Parameters...),
               std::type_identity_t<Parameters>... arguments) {
    init();
    Validator* validator = plugin_.validator();
    const Validator::Call call{name_, tables_, index_, &hook, plugin_.lookup().locate != nullptr};
    if (validator != nullptr) validator->before(call, arguments...);
    Outcome outcome = plugin_.call(hook, index_, arguments...);
    if (validator != nullptr && outcome.ok()) validator->after(call, arguments...);
    return outcome;
  }

  // Works like `call`, but only logs a failure, since nobody could act on one during clean-up.
  template <class Hook, class... Arguments>
  void call_quietly(const Hook& hook, Arguments... arguments) noexcept {
    try {
      if (plugin_.usable()) call(hook, arguments...).check(name_, "cleaning up");
    } catch (const std::exception& error) {
      log(Level::warning, "{}", error.what());
    }
  }

  // Throws `out_of_memory` if the plugin says so.
  Allocation allocate(MemoryKind kind, std::size_t bytes, std::uint32_t flags = 0);
  void release(MemoryKind kind, const Allocation& allocation) noexcept;
  void copy(const YokePointer& destination, const YokePointer& source, std::size_t bytes);

  // Returns whether this device has peer access to `other`'s memory, and enables it on first use.
  bool reaches(Driver& other);

  ParkGate& park_gate() { return park_gate_; }
  // These run the host work of the device's streams. A driver that has had any is never destroyed.
  ThreadPool& stream_threads() { return stream_threads_; }

  // Counts the imports of other processes' memory that a background thread has yet to close. A
  // shutdown waits for them.
  void add_unimports(int change) {
    unimports_ += change;
    unimports_.notify_all();
  }
  void await_unimports() const {
    while (const int left = unimports_) unimports_.wait(left);
  }

  // These keep a pool of the plugin's events, for reuse.
  YokeEvent obtain_event(bool timed);
  void recycle_event(YokeEvent event, bool timed) noexcept;
  // Both throw if work before the event has failed.
  bool query(YokeEvent event);
  void synchronize(YokeEvent event);

 private:
  Driver(Plugin& plugin, int index, const YokeDeviceInfo& description);
  void init_slowly();
  Allocation allocate_pinned(std::size_t bytes);

  Plugin& plugin_;
  int index_;
  std::string name_;
  DeviceInfo info_;
  YokeDeviceInfo description_;
  std::size_t promised_alignment_;
  Tables tables_;

  std::atomic<bool> ready_{false};
  std::mutex init_mutex_;
  std::optional<Outcome> init_outcome_;

  ParkGate park_gate_;
  ThreadPool stream_threads_{"yoke-stream"};
  std::atomic<int> unimports_{0};
  std::mutex peer_mutex_;
  std::map<int, bool> peers_;
  std::mutex event_mutex_;
  std::array<std::vector<YokeEvent>, 2> spare_events_;  // The pools of untimed and timed events.
};

}  // namespace yoke::detail
