// Yoke's streams under the integer ids that PyTorch has for them.
#pragma once

#include <c10/core/Stream.h>

#include "device/devices.hpp"

namespace torch_yoke {

// Id 0 is the default stream. The normal pool follows, and then the high-priority one.
inline constexpr c10::StreamId kPoolSize = 32;
inline constexpr std::size_t kStreamsOnADevice = 1 + 2 * kPoolSize;

// The stream lives as long as the process.
const yoke::Stream& stream_of(c10::Stream stream);

// Makes all later work on the device follow the work so far, without a wait. That is possible only
// while the device has no stream but its default one, and otherwise this returns false.
bool order_before_all_streams(c10::DeviceIndex index);

// These wait, and drop the failures that the streams have yet to report.
void wait_and_clear_failure(const yoke::Stream& stream);
void wait_and_clear_failures(c10::DeviceIndex index);

c10::Stream default_stream_on(c10::DeviceIndex index);
// Returns the next stream of a pool, in round-robin order as CUDA's pools do.
c10::Stream pooled_stream_on(c10::DeviceIndex index, bool high_priority);

// Each thread has its own current stream on each device.
c10::Stream current_stream_on(c10::DeviceIndex index);
void set_current_stream(c10::Stream stream);

}  // namespace torch_yoke
