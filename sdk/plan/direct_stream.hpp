// Work that goes straight to a plugin's stream, from the thread that occupies its queue.
#pragma once

#include "runtime/operations.hpp"

namespace yoke::detail {

// An event of the plugin's, or nothing if that has no streams.
class DeviceEvent {
 public:
  explicit DeviceEvent(Driver& driver)
      : driver_(driver),
        event_(driver.tables().has_streams() ? driver.obtain_event(false) : nullptr) {}
  DeviceEvent(const DeviceEvent&) = delete;
  DeviceEvent& operator=(const DeviceEvent&) = delete;
  ~DeviceEvent() {
    if (event_ != nullptr) driver_.recycle_event(event_, false);
  }

 private:
  friend class DirectStream;
  Driver& driver_;
  YokeEvent event_;
};

// What the stream can't take is done on the host, once the stream has been drained. Nothing here
// allocates.
class DirectStream {
 public:
  // Host memory for the work that `needs_scratch`.
  static constexpr std::size_t kScratchBytes = 256 * kKiB;
  static bool needs_scratch(const PointerInfo& to) { return !to.host_addressable; }
  static bool needs_scratch(const PointerInfo& to, const PointerInfo& from) {
    return !to.host_addressable && !from.host_addressable && !to.driver->reaches(*from.driver);
  }

  explicit DirectStream(std::shared_ptr<StreamImpl> queue)
      : queue_(std::move(queue)), end_(queue_->driver()) {}

  const std::shared_ptr<StreamImpl>& queue() const { return queue_; }
  void set_scratch(const PointerInfo& scratch) { scratch_ = scratch; }
  // Says that others may have given the stream work.
  void resume() { busy_ = queue_->stream() != nullptr; }

  void copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes);
  void fill(const PointerInfo& to, const Element& element, std::size_t element_bytes,
            std::size_t count);
  void launch(const std::function<void(void*)>& kernel);
  void record(const DeviceEvent& event);
  // For an event that has been recorded, on any device.
  void wait(const DeviceEvent& event);
  // Throws the failure of the stream's work.
  void drain() {
    if (busy_) wait_until_idle();
  }
  // After a failure: waits until no work touches the user's memory.
  void abandon() noexcept;

 private:
  // Returns false if the hook declined.
  bool submitted(const Outcome& outcome, const char* what);
  void wait_until_idle();

  const std::shared_ptr<StreamImpl> queue_;
  const DeviceEvent end_;
  PointerInfo scratch_;
  bool busy_ = false;
};

}  // namespace yoke::detail
