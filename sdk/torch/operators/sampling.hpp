// Random operators that are composed of the generator's draws and of other operators. Those are all
// exact or exactly rounded, so a seed gives the same result on every plugin. None waits for the
// stream, unless an operator that it calls falls back.
#pragma once

#include "operators/native.hpp"

namespace torch_yoke {

// Returns null for any other operator.
NativeKernel sampling_kernel_of(const std::string& full_name);

}  // namespace torch_yoke
