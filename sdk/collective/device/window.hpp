// The memory that a rank's kernels need for one communicator.
#pragma once

#include "collective/device/layout.hpp"
#include "memory/pointer_info.hpp"
#include "runtime/contexts.hpp"

namespace yoke::detail {

// The page through which the host and a running kernel talk. It is host memory that the device has
// mapped. If the plugin can't do that it is device memory, and the host works on a copy.
class ControlPage {
 public:
  explicit ControlPage(Driver& driver);

  YokePointer pointer() const { return on_device_.pointer(0); }
  const kernel::Report& report() const { return control().report; }
  static std::uint64_t load(const kernel::u64& word) {
    return __atomic_load_n(&word, __ATOMIC_ACQUIRE);
  }
  // Brings the report up to date.
  void pull();
  void order(kernel::u64 kernel::Orders::*word, std::uint64_t value);
  // No kernel may be using the page.
  void clear();

 private:
  kernel::Control& control() const { return *reinterpret_cast<kernel::Control*>(page_.data()); }

  Driver& driver_;
  Mapping page_;
  Allocation on_device_;
  bool is_mapped_ = false;
};

// A control page and, if the plugin can share memory, the device memory that the other ranks read.
// Freeing either may wait for the device, and so for other ranks. So a window is kept for the
// device's next communicator instead.
class Window : public std::enable_shared_from_this<Window> {
 public:
  static constexpr std::size_t kSlotBytes = 256 * kKiB;

  // Returns a cleared window for that many groups, which no rank of any process is using.
  static std::shared_ptr<Window> take(DeviceContext& device, std::size_t groups);
  Window(DeviceContext& device, std::size_t groups);

  // Its driver is null if the plugin can't share memory.
  const PointerInfo& memory() const { return memory_; }
  // Keeps the window from ever being taken again, since a launch may still come.
  void abandon() { is_abandoned_ = true; }

  ControlPage control;

 private:
  bool try_to_reclaim();

  const std::size_t groups_;
  std::optional<Segment> segment_;
  PointerInfo memory_;
  std::atomic<bool> is_abandoned_{false};
};

// Host memory that a device has mapped for as long as this lives.
class MappedHostMemory {
 public:
  MappedHostMemory(Driver& driver, std::span<std::byte> pages);
  MappedHostMemory(const MappedHostMemory&) = delete;
  MappedHostMemory& operator=(const MappedHostMemory&) = delete;
  ~MappedHostMemory();

  YokePointer pointer(std::size_t offset) const { return mapped_.pointer(offset); }

 private:
  Driver& driver_;
  Allocation mapped_;
};

}  // namespace yoke::detail
