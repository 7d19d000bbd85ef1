// One device, once it has been initialised.
#pragma once

#include <atomic>

#include "gpu/libraries.hpp"
#include "gpu/programs.hpp"
#include "gpu/streams.hpp"

namespace yoke::gpu {

// Makes the device current while a hook calls the runtime, and then restores the thread's state.
class DeviceGuard {
 public:
  DeviceGuard(int device, void* context) : current_(device, context) {}

 private:
  vendor::Scope current_;
  RelaxedCapture relaxed_;
};

struct Device {
  int index = 0;
  void* context = nullptr;
  // This stream runs the blocking hooks. It is never parked or captured, and has no order with
  // other streams.
  NativeStream service = nullptr;
  Streams streams;
  // These bound the priorities of users' streams. For the vendors, a lower number is a higher
  // priority.
  int least_priority = 0;
  int greatest_priority = 0;
  unsigned multiprocessors = 1;
  bool has_kernels = false;
  std::mutex compiler_mutex;
  std::optional<Compiler> compiler;
  LibraryHandlePool library_handles;
  std::atomic<bool> ready{false};

  [[nodiscard]] DeviceGuard enter() const { return {index, context}; }
};

}  // namespace yoke::gpu
