// Yoke's streams under the integer ids that PyTorch has for them.
#pragma once

#include <c10/core/Stream.h>

#include "device/devices.hpp"

namespace torch_yoke {

// It lives as long as the process.
const yoke::Stream& stream_of(c10::Stream stream);

c10::Stream default_stream_on(c10::DeviceIndex index);
// The next of a pool, which wraps round as CUDA's does.
c10::Stream pooled_stream_on(c10::DeviceIndex index, bool urgent);

// Each thread has its own for each device.
c10::Stream current_stream_on(c10::DeviceIndex index);
void set_current_stream(c10::Stream stream);

}  // namespace torch_yoke
