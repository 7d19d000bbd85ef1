// Host pages that the devices' programs use while they run.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>

#include "gpu/device.hpp"

namespace yoke::gpu {

// The runtimes register a range only once, for all devices, so mappings of the same pages share a
// registration. Any thread may call this.
class HostMappings {
 public:
  // Returns false if the device can't use host memory.
  bool map(const Device& device, void* address, YokeMemory& memory);
  // Ending the last mapping of a range may wait for the device.
  void unmap(const Device& device, const YokeMemory& memory);

 private:
  struct Registration {
    std::uint64_t bytes;
    int mappings;  // This is 0 while the range is being unregistered.
  };

  bool retain(void* address, std::uint64_t bytes);
  void release(void* address);

  std::mutex mutex_;
  std::condition_variable unregistered_;
  std::map<void*, Registration> registrations_;
};

}  // namespace yoke::gpu
