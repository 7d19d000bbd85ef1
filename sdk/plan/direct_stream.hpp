// Submits work straight to a plugin's stream. The caller is the thread that occupies the
// StreamImpl, so nothing else submits in between.
#pragma once

#include "runtime/operations.hpp"

namespace yoke::detail {

// Owns one of the plugin's events. It is empty if the plugin has no streams.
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

  // Waits for the latest record, and leaves any failure for the stream's owner to see.
  void wait_until_passed() const noexcept;

 private:
  friend class DirectStream;
  Driver& driver_;
  YokeEvent event_;
};

// Work that the plugin's stream can't take is done on the host, once the stream has been drained.
// No method allocates memory.
class DirectStream {
 public:
  // Work that `needs_scratch` goes through host memory of this size.
  static constexpr std::size_t kScratchBytes = 256 * kKiB;
  static bool needs_scratch(const PointerInfo& to) { return !to.host_addressable; }
  static bool needs_scratch(const PointerInfo& to, const PointerInfo& from) {
    return !to.host_addressable && !from.host_addressable && !to.driver->reaches(*from.driver);
  }

  explicit DirectStream(std::shared_ptr<StreamImpl> stream)
      : impl_(std::move(stream)), end_(impl_->driver()) {}

  const std::shared_ptr<StreamImpl>& impl() const { return impl_; }
  void set_scratch(const PointerInfo& scratch) { scratch_ = scratch; }
  // Marks the stream as busy, since others may have given it work.
  void resume() { busy_ = impl_->plugin_stream() != nullptr; }

  // Whether the plugin's stream can be asked to do that.
  bool can_fill(const PointerInfo& to) const;
  // These two return false, and have done nothing, if the plugin's stream can't take the work.
  bool try_copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes);
  bool try_fill(const PointerInfo& to, const Element& element, std::size_t element_bytes,
                std::size_t count);

  void copy(const PointerInfo& to, const PointerInfo& from, std::size_t bytes);
  void fill(const PointerInfo& to, const Element& element, std::size_t element_bytes,
            std::size_t count);
  void launch(const std::function<void(void*)>& kernel);
  void record(const DeviceEvent& event);
  // The event must have been recorded, and may be on any device.
  void wait(const DeviceEvent& event);
  // Waits for the stream's work, and throws its failure.
  void drain() {
    if (busy_) wait_until_idle();
  }
  // Waits until no work touches the user's memory, and ignores any error. It is for use after a
  // failure.
  void abandon() noexcept;

 private:
  // Returns false if the hook declined.
  bool submitted(const Outcome& outcome, const char* what);
  void wait_until_idle();

  const std::shared_ptr<StreamImpl> impl_;
  const DeviceEvent end_;
  PointerInfo scratch_;
  bool busy_ = false;
};

}  // namespace yoke::detail
