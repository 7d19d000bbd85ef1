// Random fills by a kernel of Yoke's own, for a plugin that has programs but no hook for the fill.
#pragma once

#include <yoke/random.h>

#include "device/driver.hpp"

namespace yoke::detail {

// Works like the hook fill_random, and declines if the device can't compile or run the kernel. The
// first call for a device compiles it.
Outcome launch_random_program(Driver& driver, YokeStream plugin_stream, const yoke_random& random,
                              YokePointer destination, std::size_t count);

}  // namespace yoke::detail
