#include "runtime/contexts.hpp"

#include "base/fail.hpp"
#include "memory/pointer_info.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {

DeviceContext::DeviceContext(PluginContext& owner, int index)
    : plugin(owner),
      driver(owner.plugin, index),
      memory(driver, MemoryKind::device),
      pinned(driver, MemoryKind::pinned),
      compiler(driver) {}

Stream DeviceContext::make_stream(int priority, std::optional<void*> wrapped) {
  return Access::handle(std::make_shared<StreamState>(*this, priority, wrapped));
}

Stream DeviceContext::default_stream() {
  driver.init();
  const std::lock_guard lock(default_mutex_);
  if (!default_stream_) default_stream_ = make_stream(0, std::nullopt);
  return *default_stream_;
}

void DeviceContext::synchronize() {
  driver.init();
  // This first call records the events that the second then finds passed.
  release_programs();
  StreamList streams;
  {
    const std::lock_guard lock(streams_mutex_);
    streams = streams_;
  }
  StreamList closed;
  std::ranges::copy_if(streams, std::back_inserter(closed), &StreamImpl::has_unfinished_work);
  std::erase_if(streams, [](const auto& stream) { return stream->is_background(); });
  // All streams finish first. Then one failure is thrown, and the other streams keep theirs.
  for (const auto& stream : streams) stream->record_event()->wait_until_passed();
  for (const auto& stream : streams) stream->synchronize();
  if (const auto& hook = driver.plugin().lookup().synchronize; hook != nullptr) {
    driver.call(hook).check(driver.name(), "synchronising");
    for (const auto& stream : closed) forget(stream);
  }
  release_programs();
}

void DeviceContext::release_programs() {
  compiler.release_retired([this] {
    const std::lock_guard lock(streams_mutex_);
    return streams_;
  });
}

void DeviceContext::forget(const std::shared_ptr<StreamImpl>& stream) {
  stream->forget_unfinished_work();
  memory.forget(*stream);
  const std::lock_guard lock(streams_mutex_);
  std::erase(streams_, stream);
}

StreamState::StreamState(DeviceContext& owner, int priority, std::optional<void*> wrapped)
    : device(owner), impl(std::make_shared<StreamImpl>(owner.driver, priority, wrapped)) {
  {
    const std::lock_guard lock(device.streams_mutex_);
    if (wrapped) {
      for (const auto& other : device.streams_) {
        const bool is_open_creator = !other->is_wrapper() && !other->has_unfinished_work();
        if (is_open_creator && other->native() == *wrapped) creator_ = other;
      }
    }
    device.streams_.push_back(impl);
  }
  if (creator_) creator_->add_wrapper();
}

StreamState::~StreamState() {
  // After a fork or a shutdown the stream's work can't be waited for, so the device's list keeps
  // the stream for ever.
  if (!device.driver.plugin().usable()) return;
  const auto close = [&owner = device, closing = impl, creator = creator_] {
    closing->close();
    if (creator) creator->remove_wrapper();
    if (!closing->has_unfinished_work()) owner.forget(closing);
  };
  if (running_stream == nullptr) {
    close();
    return;
  }
  // The stream may be waiting for the very callback that drops it, so another thread closes it.
  try {
    start_thread("yoke-closer", close).detach();
  } catch (const Error& error) {
    log(Level::warning, "a stream stays open: {}", error.what());
  }
}

int PluginContext::count() {
  const int devices = plugin.count();
  if (devices > 0 && plugin.lookup().locate != nullptr) {
    std::call_once(locator_added_, [this] {
      add_locator(plugin, [this](int index) -> Driver& { return device(index).driver; });
    });
  }
  return devices;
}

DeviceContext& PluginContext::device(std::int64_t index) {
  const int devices = count();
  if (index < 0 || index >= devices) {
    fail(ErrorCode::invalid_argument, "there is no device {}:{}: the plugin has {} device{}",
         plugin.name(), index, devices, devices == 1 ? "" : "s");
  }
  const std::lock_guard lock(mutex_);
  const auto known = devices_.find(index);
  if (known != devices_.end()) return *known->second;
  auto device = std::make_unique<DeviceContext>(*this, static_cast<int>(index));
  return *devices_.emplace(index, std::move(device)).first->second;
}

void PluginContext::drain() {
  if (!plugin.usable()) return;
  for (const auto& [index, device] : devices_) {
    if (!device->driver.initialised()) continue;
    try {
      device->synchronize();
    } catch (const Error& error) {
      log(Level::warning, "at shutdown: {}", error.what());
    }
    flush_trace();
    device->memory.empty_cache();
    device->pinned.empty_cache();
    device->driver.await_unimports();
  }
}

// This uses a pthread key, since a thread_local container would be destroyed before the static
// destructors that may still call this.
int PluginContext::current_device() const {
  return has_key_ ? static_cast<int>(address_of(pthread_getspecific(current_device_key_))) : 0;
}

void PluginContext::set_current_device(int index) {
  std::call_once(key_made_, [this] {
    errno = pthread_key_create(&current_device_key_, nullptr);
    if (errno != 0) fail_system("keep a current device for each thread");
    has_key_ = true;
  });
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the slot holds a number, not an address.
  pthread_setspecific(current_device_key_, reinterpret_cast<void*>(std::intptr_t{index}));
}

}  // namespace yoke::detail
