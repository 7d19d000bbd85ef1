// What Yoke reports about devices.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace yoke {

// Yoke may add fields at the end.
struct DeviceInfo {
  std::string name;
  std::string identity;  // It is the same in every process on this host.
  bool host_addressable = false;
  bool runs_on_host = false;           // The device is the host's own processor.
  std::size_t alignment = 0;           // Every Buffer has this alignment.
  std::size_t largest_allocation = 0;  // 0 if only the size of the memory limits it.
  int lowest_priority = 0;
  int highest_priority = 0;
  // These name the optional hooks, such as "streams": those that the plugin has, and those that are
  // left to Yoke's defaults.
  std::vector<std::string> vendor_hooks;
  std::vector<std::string> default_hooks;
  // These two are the same in every plugin that drives this hardware, and empty if the plugin
  // doesn't know them.
  std::string uuid;         // 32 hexadecimal digits.
  std::string pci_address;  // Such as "0000:c1:00.0". The partitions of one card may share it.
  // The DLDeviceType as which other libraries can use the device's addresses, or 0 for none.
  int dlpack_type = 0;
};

// The statistics of one caching allocator. Sizes are in bytes, after rounding.
struct MemoryStats {
  std::size_t in_use = 0;    // The memory of live buffers.
  std::size_t reserved = 0;  // The memory held from the plugin, in use or cached.
  std::size_t peak_in_use = 0;
  std::size_t peak_reserved = 0;
  std::size_t limit = 0;  // The limit on `reserved`, or 0 for none.
  std::uint64_t allocations = 0;
  std::uint64_t frees = 0;
  std::uint64_t plugin_allocations = 0;
  std::uint64_t retries = 0;  // How often the cache was released because memory ran out.
};

// The memory use of a whole device, by all processes.
struct MemoryUse {
  std::size_t used = 0;
  std::size_t total = 0;  // 0 if the plugin doesn't say.
};

enum class MemoryKind { device, pinned };

}  // namespace yoke
