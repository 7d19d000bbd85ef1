#include "device/devices.hpp"

#include <yoke/memory.hpp>

#include <algorithm>
#include <atomic>
#include <iterator>
#include <sstream>
#include <torch_yoke.hpp>

namespace torch_yoke {
namespace {

constexpr std::size_t kMostDevices = 64;

std::atomic<bool> listed{false};
thread_local c10::DeviceIndex current = 0;

// The partitions of one card may share an address, so a plugin's own devices always differ.
bool is_same_hardware(const yoke::Device& one, const yoke::Device& other) {
  const auto agree = [&](std::string yoke::DeviceInfo::*field) {
    return !(one.info().*field).empty() && one.info().*field == other.info().*field;
  };
  return one.hooks().name() != other.hooks().name() &&
         (agree(&yoke::DeviceInfo::identity) || agree(&yoke::DeviceInfo::uuid) ||
          agree(&yoke::DeviceInfo::pci_address));
}

// If several plugins drive one GPU, it is listed for the one with the most hooks, or else the
// first.
std::vector<yoke::Device> without_duplicates(std::vector<yoke::Device> all) {
  std::vector<yoke::Device> best_first = all;
  std::ranges::stable_sort(best_first, std::greater(), [](const yoke::Device& device) {
    return device.info().vendor_hooks.size();
  });
  for (const yoke::Device& device : best_first) {
    if (std::ranges::find(all, device) == all.end()) continue;
    std::erase_if(all, [&](const yoke::Device& other) { return is_same_hardware(device, other); });
  }
  return all;
}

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
  return without_duplicates(std::move(found));
}

// Returns the device names in the setting. An empty list means all of the machine's accelerators.
std::vector<std::string> names_in(std::string setting) {
  std::ranges::replace(setting, ',', ' ');
  std::istringstream words(setting);
  std::vector<std::string> names(std::istream_iterator<std::string>(words), {});
  if (names.size() == 1 && names[0] == "all") names.clear();
  return names;
}

std::vector<yoke::Device> list_devices() {
  const char* setting = std::getenv("YOKE_DEVICES");
  std::vector<yoke::Device> found;
  for (const std::string& name : names_in(setting != nullptr ? setting : "")) {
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
  // This starts the counting, so that the peaks cover every tensor.
  for (const yoke::Device& device : found) {
    for (const auto kind : {yoke::MemoryKind::device, yoke::MemoryKind::pinned})
      yoke::cache_stats(device, kind);
  }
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

bool has_hook(c10::DeviceIndex index, std::string_view name) {
  return std::ranges::count(devices()[index].info().vendor_hooks, name) != 0;
}

bool is_host_driven(c10::DeviceIndex index) {
  return devices()[index].info().host_addressable && !has_hook(index, "streams") &&
         !has_hook(index, "programs");
}

yoke::Device device_of(c10::Device device) {
  TORCH_CHECK(device.type() == kYoke, device, " is no yoke device");
  return devices()[checked_index(device.index())];
}

}  // namespace torch_yoke
