// What Yoke reports about devices. It may add fields at the ends of these structs.
#pragma once

#include <cstddef>
#include <string>

namespace yoke {

struct DeviceInfo {
  std::string name;
  std::string identity;  // The same in every process on this host.
  bool host_addressable = false;
  std::size_t alignment = 0;           // Of every Buffer.
  std::size_t largest_allocation = 0;  // 0 for no limit but the memory.
  int lowest_priority = 0;
  int highest_priority = 0;
};

}  // namespace yoke
