// Maps PyTorch's devices to Yoke's, including the devices of its CUDA, ROCm and XPU builds.
#pragma once

#include <c10/core/Stream.h>

#include <yoke/device.hpp>

namespace torch_yoke {

// Names the plugin for the tensors that PyTorch calls "cuda", if this build has them.
YOKE_API void set_native_plugin(std::string name);

// Whether PyTorch has to copy the device's data to the host and back. Level Zero lets only the
// context that allocated memory use it, and PyTorch's context is not the plugin's.
inline bool goes_through_host(c10::Device device) { return device.is_xpu(); }

// Returns the Yoke device that handles the tensors of a PyTorch device.
yoke::Device plugin_device(c10::Device device);

// Returns the vendor's stream behind a stream of one of PyTorch's own devices.
void* native_handle_of(c10::Stream stream);

// Whether the device's current stream is being captured into a graph.
bool is_capturing(c10::Device device);
// Throws if the device's current stream is being captured, and leaves that capture as it is. It is
// for a call that needs the host.
void refuse_if_capturing(c10::Device device, const char* call);

}  // namespace torch_yoke
