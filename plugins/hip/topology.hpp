// The machine's AMD GPUs as the kernel's driver lists them, found without starting HIP.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace yoke::gpu {

// A GPU, or one partition of it.
struct Node {
  unsigned number = 0;  // The number is the same in every process.
  std::string target;   // This is an architecture, such as gfx90a.
  std::string uuid;     // It is spelled as in the *_VISIBLE_DEVICES variables.
  unsigned domain = 0;
  unsigned location = 0;         // This is bus << 8 | device << 3 | function.
  bool shares_location = false;  // Some drivers give all of a GPU's partitions one function.
};

// Returns the node that HIP calls `device` under this process's *_VISIBLE_DEVICES, if the driver
// lists it.
std::optional<Node> node_of(int device);

// Throws YOKE_UNAVAILABLE if a GPU is not among `targets`, which are separated by commas.
void require_kernels_for_every_gpu(const std::string& targets);

}  // namespace yoke::gpu
