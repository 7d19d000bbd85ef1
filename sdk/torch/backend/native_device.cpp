#include "backend/native_device.hpp"

#include <c10/core/impl/DeviceGuardImplInterface.h>

#include <torch_yoke.hpp>

#include "device/devices.hpp"

namespace torch_yoke {
namespace {

std::string& native_plugin() {
  static auto* const name = new std::string;
  return *name;
}

// The streams of PyTorch 2.11 have no `is_capturing`.
bool says_it_is_capturing(const auto& stream) {
  if constexpr (requires { stream.is_capturing(); }) return stream.is_capturing();
  return false;
}

}  // namespace

void* native_handle_of(c10::Stream stream) {
  return c10::impl::getDeviceGuardImpl(stream.device_type())->getStreamNativeHandle(stream);
}

bool is_capturing(c10::Device device) {
  if (device.is_cpu()) return false;
  if (device.type() == kYoke) return current_stream(device).is_capturing();
  const c10::Stream stream = c10::impl::getDeviceGuardImpl(device.type())->getStream(device);
  if (goes_through_host(device)) return says_it_is_capturing(stream);
  return plugin_device(device).is_capturing(native_handle_of(stream));
}

void set_native_plugin(std::string name) { native_plugin() = std::move(name); }

yoke::Device plugin_device(c10::Device device) {
  if (device.type() == kYoke) return device_of(device);
  if (device.is_cpu() || goes_through_host(device)) return yoke::device("cpu");
  TORCH_CHECK_NOT_IMPLEMENTED(device.is_cuda() && !native_plugin().empty(),
                              "the yoke backend has no plugin for tensors on ", device);
  try {
    // This loads the plugin, and from then on Yoke asks it about unknown pointers.
    return yoke::device(c10::str(native_plugin(), ":", +device.index()));
  } catch (const yoke::Error& error) {
    TORCH_CHECK(false, "tensors on ", device, " need Yoke's ", native_plugin(),
                " plugin: ", error.what());
  }
}

void refuse_if_capturing(c10::Device device, const char* call) {
  TORCH_CHECK(!is_capturing(device), "the current stream of ", device,
              " is being captured into a graph, but this ", call,
              " needs the host. Only collectives on the device backend can be captured, after one "
              "call outside the capture");
}

}  // namespace torch_yoke
