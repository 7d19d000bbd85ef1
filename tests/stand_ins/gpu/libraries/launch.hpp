// How a stand-in that is a shared library of its own launches its kernels on the runtime's streams.
#pragma once

#include "gpu/host_kernels.hpp"

// Returns whether the runtime has taken the kernel.
extern "C" __attribute__((visibility("default"))) bool standInLaunch(
    const char* name, void* stream, const stand_in::gpu::Launch& kernel);
