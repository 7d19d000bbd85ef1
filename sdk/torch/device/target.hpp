// Where Yoke's own kernels run, and how their failures reach the program.
#pragma once

#include <c10/core/Stream.h>

#include "device/devices.hpp"
#include "tensor/tensor.hpp"

namespace torch_yoke {

// Returns null if the device can't compile kernels. The result lives as long as the process.
yoke::tensor::Compiler* compiler_on(c10::DeviceIndex index);

// Returns the current stream of a device that can compile kernels.
yoke::tensor::Target current_target(c10::DeviceIndex index);

// A kernel can't throw, so one that meets a bad index skips it and leaves a record. These wait, and
// then throw for that record, once. Whatever shows the host a result waits through one of them.
void wait_for_stream(c10::Stream stream);
void wait_for_current_stream(c10::Device device);
void wait_for_device(c10::DeviceIndex index);
void wait_for_event(const yoke::Event& event);
// These poll, and throw the failure of work before that point.
bool is_ready(const yoke::Stream& stream);
bool is_ready(const yoke::Event& event);

// The check lets the backend throw its own exception for a collective's failure. It gets what a
// wait or a poll is about to throw, or null after a wait that has succeeded.
using WaitCheck = void (*)(const yoke::Error* failure);
void set_wait_check(WaitCheck check);

}  // namespace torch_yoke
