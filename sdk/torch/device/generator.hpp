// Yoke's generators as PyTorch's.
#pragma once

#include <ATen/core/Generator.h>

#include "device/devices.hpp"

namespace torch_yoke {

// It is the device's own default generator. Unless the program gives a seed, it has a random one.
YOKE_API const at::Generator& default_generator_on(c10::DeviceIndex index);
at::Generator new_generator_on(c10::DeviceIndex index);
// Seeds every default generator, without so much as listing the devices.
YOKE_API void seed_all(std::uint64_t seed);

// The one that an operator was given, or else the device's.
yoke::Generator generator_for(const std::optional<at::Generator>& given, c10::Device device);

}  // namespace torch_yoke
