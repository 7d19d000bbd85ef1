// Lets the CPU's kernels put their results straight into a device's memory.
#pragma once

#include "device/devices.hpp"

namespace torch_yoke {

// While it lives, the CPU tensors that this thread makes get the device's memory, if the host
// drives that device and its memory is aligned as the CPU's is.
class AllocationRedirect {
 public:
  explicit AllocationRedirect(c10::DeviceIndex index);
  AllocationRedirect(const AllocationRedirect&) = delete;
  AllocationRedirect& operator=(const AllocationRedirect&) = delete;
  ~AllocationRedirect();

 private:
  c10::DeviceIndex outer_;
};

}  // namespace torch_yoke
