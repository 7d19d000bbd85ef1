#include "gpu/libraries/launch.hpp"

#include "gpu/libraries/math.hpp"

bool standInLaunch(const char* name, void* stream, const stand_in::gpu::Launch& kernel) {
  return stand_in::gpu::math_call(false, [&] {
    stand_in::gpu::enqueue_kernel(name, 1, 1, stream, kernel);
    return true;
  });
}
