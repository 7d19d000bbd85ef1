// The devices that PyTorch sees as yoke:0, yoke:1 and so on.
#pragma once

#include <c10/core/Device.h>

#include <yoke/yoke.hpp>

namespace torch_yoke {

inline constexpr c10::DeviceType kYoke = c10::DeviceType::PrivateUse1;

// Reads YOKE_DEVICES on the first call. Every call throws for as long as that setting is invalid.
YOKE_API const std::vector<yoke::Device>& devices();
// Whether this process, or the one that it was forked from, has called `devices`.
bool has_listed_devices();

YOKE_API c10::DeviceIndex current_index();
// Throws if there is no such device. -1 stands for the current one.
YOKE_API c10::DeviceIndex checked_index(c10::DeviceIndex index);
void set_current_index(c10::DeviceIndex index) noexcept;

// Takes the names of DeviceInfo::vendor_hooks.
bool has_hook(c10::DeviceIndex index, std::string_view name);
// Whether the host does all the work on the device, in memory that it reaches.
bool is_host_driven(c10::DeviceIndex index);

}  // namespace torch_yoke
