// Level Zero's events are flags that the host resets, and may be neither reset nor destroyed while
// a device refers to them. So each is used once, as a mark, and comes back with its last reference.
#pragma once

#include <memory>
#include <mutex>

#include "level_zero/api.hpp"

namespace yoke::level_zero {

struct Slot {
  ze_event_handle_t event;
  std::uint64_t* timestamp;  // In host memory that the device can write.

  // Both throw if the device is lost.
  bool reached() const;
  void wait() const;
};

using Mark = std::shared_ptr<const Slot>;

// Any thread may call this. It must outlive its marks.
class EventPool {
 public:
  EventPool(ze_context_handle_t context, ze_device_handle_t device)
      : context_(context), device_(device) {}

  // An event that is not signalled.
  Mark take();

 private:
  void grow();

  ze_context_handle_t context_;
  ze_device_handle_t device_;
  std::mutex mutex_;
  std::vector<Slot> spare_;
};

}  // namespace yoke::level_zero
