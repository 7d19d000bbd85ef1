// Device and pinned memory, and its sharing between processes.
#pragma once

#include <map>

#include "common/arena.hpp"
#include "gpu/parking.hpp"

namespace yoke::gpu {

// Freeing memory that another process has open is undefined, and an importer may have to defer its
// close. So each export has a counter of such closes in shared host memory, and the exporter frees
// only at zero.
class Memory {
 public:
  explicit Memory(Parking& parking) : parking_(parking) {}

  void allocate(const Device& device, std::uint32_t flags, YokeMemory& memory);
  void release(const Device& device, const YokeMemory& memory);
  void* allocate_pinned(const Device& device, std::uint64_t bytes);
  void release_pinned(const Device& device, void* address);

  void export_memory(const Device& device, const YokeMemory& memory, YokeShare& share);
  void import_memory(const Device& device, const YokeShare& share, YokeMemory& memory);
  void unimport_memory(const Device& device, const YokeMemory& memory);

  // From now on nothing is freed, since the runtime is shutting down and frees it all.
  static void note_exit();
  static bool is_exiting();

 private:
  Parking& parking_;
  plugin::Arena counters_{"yoke-" GPU_PREFIX};
  std::mutex mutex_;
  std::map<void*, plugin::Arena::Range> counter_of_export_;
};

}  // namespace yoke::gpu
