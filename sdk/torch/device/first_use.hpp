// Defers side effects until the program uses the device, so that the import changes no other
// program.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// This is called for every allocation on a device, and when PyTorch initializes the device.
YOKE_API void note_use();
YOKE_API bool is_in_use();

// Whether the devices are reported to autograd. It starts a thread for each, and from then on
// refuses a backward pass in a forked child. So they are reported only if they are used or were
// asked for.
bool is_counted();

}  // namespace torch_yoke
