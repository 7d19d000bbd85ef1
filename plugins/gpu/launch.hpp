// Turns tasks into launches on the current device. None of these waits.
#pragma once

#include "gpu/runtime.hpp"

namespace yoke::gpu {

// Loading a kernel at its first launch would wait for parked streams, so all are loaded here.
// Returns false if the library holds no code for the device.
bool load_kernels();

// Each returns false, with nothing done, for a type, operation or size that it doesn't know.
bool launch_reduce(NativeStream stream, const YokeReduction& task, unsigned most_blocks);
bool launch_fill(NativeStream stream, void* destination, const void* pattern,
                 std::uint32_t pattern_bytes, std::uint64_t count);
bool launch_random(NativeStream stream, const YokeRandomFill& task);

// The runtimes' own copies have at most three dimensions, a limit on their pitches, and no mask.
void launch_strided(NativeStream stream, const YokeStridedCopy& task);

bool can_trap();
void launch_trap(NativeStream stream);

}  // namespace yoke::gpu
