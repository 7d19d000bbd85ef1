// The plugins' own kernel source, compiled for the host and found by the names that their
// libraries register.
#pragma once

#include <cstdint>
#include <functional>

namespace stand_in::gpu {

// Where a kernel finds the bytes of a range of device addresses.
using Reach = std::function<std::byte*(const void* address, std::uint64_t bytes)>;
using Launch = std::function<void(const Reach& reach)>;
// Copies the arguments, as a launch does.
using Kernel = std::function<Launch(void** arguments, unsigned blocks, unsigned threads)>;

// The result is empty if the source has no kernel of that mangled name.
Kernel find_kernel(const char* name);

}  // namespace stand_in::gpu
