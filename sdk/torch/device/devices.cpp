#include "device/devices.hpp"

#include <algorithm>
#include <atomic>
#include <sstream>
#include <torch_yoke.hpp>

namespace torch_yoke {
namespace {

constexpr std::size_t kMostDevices = 64;

std::atomic<bool> listed{false};
thread_local c10::DeviceIndex current = 0;

std::vector<yoke::Device> accelerators() {
  std::vector<yoke::Device> found;
  for (const yoke::FoundPlugin& plugin : yoke::find_plugins()) {
    try {
      if (!plugin.hooks) continue;
      for (int index = 0; index < plugin.hooks->device_count(); ++index) {
        const yoke::Device device = plugin.hooks->device(index);
        if (!device.info().runs_on_host) found.push_back(device);
      }
    } catch (const yoke::Error& error) {
      if (error.code() == yoke::ErrorCode::unavailable) continue;
      TORCH_WARN(error.what());
    }
  }
  return found;
}

std::vector<yoke::Device> list_devices() {
  const char* setting = std::getenv("YOKE_DEVICES");
  std::string names = setting != nullptr ? setting : "";
  std::ranges::replace(names, ',', ' ');
  std::vector<yoke::Device> found;
  std::istringstream words(names);
  for (std::string name; words >> name;) {
    try {
      found.push_back(yoke::device(name));
    } catch (const yoke::Error& error) {
      TORCH_CHECK(false, "YOKE_DEVICES=", setting, ": ", error.what());
    }
    TORCH_CHECK(std::ranges::count(found, found.back()) == 1, "YOKE_DEVICES=", setting, " has ",
                found.back().name(), " twice");
  }
  if (found.empty()) found = accelerators();
  if (found.empty()) found = {yoke::device("cpu")};
  TORCH_CHECK(found.size() <= kMostDevices, "there are ", found.size(), " devices; choose at most ",
              kMostDevices, " with YOKE_DEVICES");
  listed = true;
  return found;
}

}  // namespace

const std::vector<yoke::Device>& devices() {
  static const auto* const all = new std::vector(list_devices());
  return *all;
}

bool has_listed_devices() { return listed; }

c10::DeviceIndex current_index() { return current; }
void set_current_index(c10::DeviceIndex index) noexcept { current = index; }

c10::DeviceIndex checked_index(c10::DeviceIndex index) {
  if (index == -1) index = current;
  TORCH_CHECK(index >= 0 && index < std::ssize(devices()), "there is no device yoke:", +index,
              ": the last is yoke:", devices().size() - 1, ". YOKE_DEVICES chooses them");
  return index;
}

bool is_host_driven(c10::DeviceIndex index) {
  const yoke::DeviceInfo& info = devices()[index].info();
  return info.host_addressable &&
         std::ranges::find(info.vendor_hooks, "streams") == info.vendor_hooks.end();
}

yoke::Device device_of(c10::Device device) {
  TORCH_CHECK(device.type() == kYoke, device, " is no yoke device");
  return devices()[checked_index(device.index())];
}

}  // namespace torch_yoke
