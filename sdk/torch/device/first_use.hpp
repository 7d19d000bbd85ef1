// What waits until the program uses the device, so that other programs stay as they are.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// Called for every allocation on a device, and when PyTorch starts the device.
YOKE_API void note_use();
YOKE_API bool is_in_use();

// Whether autograd hears of the devices. It starts a thread for each, and from then on refuses a
// backward pass in a forked child. So it hears only of devices that are used or were asked for.
bool is_counted();

}  // namespace torch_yoke
