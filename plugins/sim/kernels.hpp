// Sim's kernels: plain loops over the portable element math. Each function checks its operands and
// returns the work, to be run now or on a stream.
#pragma once

#include <functional>

#include "sim/memory.hpp"

namespace yoke::sim {

using Work = std::function<void()>;

Work reduce_kernel(Memory& memory, std::int32_t device, const YokeReduction& task);
Work fill_kernel(Memory& memory, std::int32_t device, const YokePointer& destination,
                 const void* pattern, std::uint32_t pattern_bytes, std::uint64_t count);
Work strided_kernel(Memory& memory, std::int32_t device, const YokeStridedCopy& task);
Work random_kernel(Memory& memory, std::int32_t device, const YokeRandomFill& task);

}  // namespace yoke::sim
