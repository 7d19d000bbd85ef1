// Sim's stand-in for a vendor's math library. As one of those may, it sums in an order of its own,
// which is backwards and without fma, and it declines some tasks by throwing YOKE_UNSUPPORTED.
#pragma once

#include "sim/kernels.hpp"

namespace yoke::sim {

// Declines f16, and a depth of 1.
Work matmul_kernel(Memory& memory, std::int32_t device, const YokeMatmul& task);
// Declines f16, and depthwise convolutions.
Work convolution_kernel(Memory& memory, std::int32_t device, const YokeConvolution& task);

}  // namespace yoke::sim
