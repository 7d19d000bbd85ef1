// The objects behind the public handles Device, Stream and Hooks.
#pragma once

#include <yoke/hooks.hpp>
#include <yoke/stream.hpp>

#include <map>
#include <memory>
#include <mutex>

#include "memory/caching_allocator.hpp"
#include "program/compiler.hpp"

namespace yoke::detail {

class PluginContext;

// The state of one device. It is never destroyed.
class DeviceContext {
 public:
  DeviceContext(PluginContext& owner, int index);

  CachingAllocator& allocator(MemoryKind kind) {
    return kind == MemoryKind::pinned ? pinned : memory;
  }

  Stream make_stream(int priority, std::optional<void*> wrapped);
  Stream default_stream();
  void synchronize();
  // Gives the plugin back the destroyed programs whose launches have finished.
  void release_programs();

  PluginContext& plugin;
  Driver driver;
  CachingAllocator memory;
  CachingAllocator pinned;
  Generator generator;
  Compiler compiler;

 private:
  friend class StreamState;
  // Drops a stream that is closed, and whose work has finished.
  void forget(const std::shared_ptr<StreamImpl>& stream);

  std::mutex default_mutex_;
  std::optional<Stream> default_stream_;
  std::mutex streams_mutex_;
  StreamList streams_;
};

// The state that copies of a Stream share. It closes the StreamImpl when the last copy is
// destroyed.
class StreamState {
 public:
  StreamState(DeviceContext& owner, int priority, std::optional<void*> wrapped);
  StreamState(const StreamState&) = delete;
  StreamState& operator=(const StreamState&) = delete;
  ~StreamState();

  DeviceContext& device;
  const std::shared_ptr<StreamImpl> impl;

 private:
  // The stream that created the wrapped one, if that was one of Yoke's.
  std::shared_ptr<StreamImpl> creator_;
};

// The state of one plugin. It is never destroyed.
class PluginContext {
 public:
  PluginContext(YokePluginEntry entry, std::string path) : plugin(entry, std::move(path)) {}

  int count();
  // Describes the device the first time. Throws `invalid_argument` if there is none.
  DeviceContext& device(std::int64_t index);
  // Waits for all streams and empties all caches. No other thread may be using the plugin.
  void drain();

  // Each thread has its own current device.
  int current_device() const;
  void set_current_device(int index);

  Plugin plugin;

 private:
  std::once_flag locator_added_;
  std::mutex mutex_;
  std::map<std::int64_t, std::unique_ptr<DeviceContext>> devices_;
  std::once_flag key_made_;
  std::atomic<bool> has_key_{false};
  pthread_key_t current_device_key_{};
};

// Gives the SDK access to the private members of the public classes.
struct Access {
  static Device handle(DeviceContext& context) { return Device(context); }
  static Hooks handle(PluginContext& context) { return Hooks(context); }
  static Stream handle(std::shared_ptr<StreamState> state) { return Stream(std::move(state)); }
  static DeviceContext& context(const Device& device) { return *device.context_; }
  static PluginContext& context(const Hooks& hooks) { return *hooks.context_; }
  static const std::shared_ptr<StreamImpl>& impl(const Stream& stream) {
    return stream.state_->impl;
  }
  static const std::shared_ptr<EventImpl>& impl(const Event& event) { return event.impl_; }

  static Event event(std::shared_ptr<EventImpl> impl) {
    Event event;
    event.impl_ = std::move(impl);
    return event;
  }

  static Buffer allocate(CachingAllocator& allocator, std::size_t bytes,
                         const std::shared_ptr<StreamImpl>& stream = nullptr,
                         std::uint64_t pool_id = 0) {
    Buffer buffer;
    buffer.allocator_ = &allocator;
    if (bytes == 0) return buffer;
    buffer.block_ = &allocator.allocate(bytes, stream, pool_id);
    buffer.data_ = buffer.block_->address();
    buffer.size_ = bytes;
    return buffer;
  }
};

}  // namespace yoke::detail
