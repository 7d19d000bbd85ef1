// Level Zero's events are flags that the host resets, and may be neither reset nor destroyed while
// a device refers to them. So each recording takes a fresh event, which returns to the pool with
// its last reference.
#pragma once

#include <memory>
#include <mutex>

#include "level_zero/api.hpp"

namespace yoke::level_zero {

struct PooledEvent {
  ze_event_handle_t event;
  std::uint64_t* timestamp;  // This points into host memory that the device can write.

  // Both throw if the device is lost.
  bool reached() const;
  void wait() const;
};

using EventRef = std::shared_ptr<const PooledEvent>;

// Any thread may call this. The pool must outlive its events.
class EventPool {
 public:
  EventPool(ze_context_handle_t context, ze_device_handle_t device)
      : context_(context), device_(device) {}

  // Returns an event that is not signalled.
  EventRef take();

 private:
  void grow();

  ze_context_handle_t context_;
  ze_device_handle_t device_;
  std::mutex mutex_;
  std::vector<PooledEvent> spare_;
};

}  // namespace yoke::level_zero
