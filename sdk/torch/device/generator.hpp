// Yoke's generators as PyTorch's.
#pragma once

#include <ATen/core/Generator.h>

#include "device/devices.hpp"

namespace torch_yoke {

// Wraps the Yoke device's default generator. Unless the program gives a seed, it has a random one.
YOKE_API const at::Generator& default_generator_on(c10::DeviceIndex index);
at::Generator new_generator_on(c10::DeviceIndex index);
// Seeds every default generator. It loads no plugin, since the seed is kept until they are made.
YOKE_API void seed_all(std::uint64_t seed);

// Returns the generator that an operator was given, or else the device's default one.
yoke::Generator generator_for(const std::optional<at::Generator>& given, c10::Device device);

}  // namespace torch_yoke
