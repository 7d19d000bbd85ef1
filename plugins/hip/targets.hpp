// Which kinds of AMD GPU the machine has, found without starting HIP.
#pragma once

#include <string>

namespace yoke::gpu {

// Throws YOKE_UNAVAILABLE if a GPU is not among `targets`, which are separated by commas.
void require_kernels_for_every_gpu(const std::string& targets);

}  // namespace yoke::gpu
