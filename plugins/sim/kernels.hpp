// Sim's kernels: plain loops over the portable element math. Each function checks its operands and
// returns the work, to be run now or on a stream.
#pragma once

#include <functional>

#include "sim/compiler.hpp"
#include "sim/memory.hpp"

namespace yoke::sim {

using Work = std::function<void()>;

// Throws unless that range is in the device's memory.
Span operand(Memory& memory, std::int32_t device, const YokePointer& pointer, std::uint64_t bytes);
// A device doesn't share the host program's rounding mode.
Work with_own_float_mode(Work work);

Work reduce_kernel(Memory& memory, std::int32_t device, const YokeReduction& task);
Work fill_kernel(Memory& memory, std::int32_t device, const YokePointer& destination,
                 const void* pattern, std::uint32_t pattern_bytes, std::uint64_t count);
Work strided_kernel(Memory& memory, std::int32_t device, const YokeStridedCopy& task);
Work random_kernel(Memory& memory, std::int32_t device, const YokeRandomFill& task);
Work program_kernel(Memory& memory, std::int32_t device, const std::shared_ptr<Program>& program,
                    const YokeLaunch& task);

}  // namespace yoke::sim
