// Makes the device known to PyTorch's profilers. Each of these is called once, and uses no plugin.
#pragma once

#include <yoke/error.hpp>

namespace torch_yoke {

// This is for `torch.profiler`. It does nothing with a PyTorch that takes no outside tracer.
YOKE_API void register_tracer();
// This is for `torch.autograd.profiler`, which times whole operators.
YOKE_API void register_operator_timer();

}  // namespace torch_yoke
