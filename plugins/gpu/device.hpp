// One device, once it has been initialised.
#pragma once

#include <atomic>

#include "gpu/runtime.hpp"

namespace yoke::gpu {

struct Device {
  int index = 0;
  void* context = nullptr;
  // Runs the blocking hooks. It is never parked and has no order with any other stream.
  NativeStream service = nullptr;
  // The range for users' streams. The vendors count down: less is more urgent.
  int least_urgent = 0;
  int most_urgent = 0;
  bool has_kernels = false;
  std::atomic<bool> ready{false};

  [[nodiscard]] vendor::Scope enter() const { return {index, context}; }
};

}  // namespace yoke::gpu
