// The host as a device. Its memory can be mapped by other ranks; all else is Yoke's defaults.
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <yoke/plugin.hpp>

#include <cstring>
#include <fstream>
#include <memory>

#include "common/arena.hpp"

namespace yoke::cpu {
namespace {

using plugin::Arena;
using plugin::map;

std::string processor_name() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const std::size_t value = line.find(": ");
    if (line.starts_with("model name") && value != std::string::npos) return line.substr(value + 2);
  }
  return "host processor";
}

// Linux lets a process map any amount of shared memory, and kills it when that is touched. So we
// refuse what malloc would: one allocation beyond memory and swap together.
std::uint64_t largest_allocation() {
  struct sysinfo system {};
  sysinfo(&system);
  return (std::uint64_t{system.totalram} + system.totalswap) * system.mem_unit;
}

// An allocation's handle is its Arena::Range, or null if it is private.
class Cpu {
 public:
  static constexpr const char* name = "cpu";
  static constexpr const char* version = YOKE_VERSION;
  static constexpr std::uint32_t flags = YOKE_PLUGIN_THREAD_SAFE | YOKE_PLUGIN_FORK_SAFE_COUNT;

  static void count(std::int32_t* count) { *count = 1; }

  static void describe(std::int32_t /*device*/, YokeDeviceInfo* info) {
    plugin::set_text(info->name, processor_name());
    plugin::set_text(info->identity, "host");
    info->host_addressable = 1;
    info->runs_on_host = 1;
    info->alignment = 256;
    info->largest_allocation = largest_allocation();
  }

  void allocate(std::int32_t /*device*/, std::uint32_t wishes, YokeMemory* memory) {
    if (memory->bytes > largest_allocation()) {
      throw plugin::Failure(YOKE_OUT_OF_MEMORY, "that is more than the machine has");
    }
    if ((wishes & YOKE_ALLOCATE_SHAREABLE) != 0) {
      auto range = std::make_unique<Arena::Range>(arena_.allocate(memory->bytes));
      if (range->address != nullptr) {
        memory->address = range->address;
        memory->handle = range.release();
        return;
      }
    }
    memory->address =
        map(memory->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  }

  void release(std::int32_t /*device*/, const YokeMemory* memory) {
    const std::unique_ptr<Arena::Range> range(static_cast<Arena::Range*>(memory->handle));
    if (range) {
      arena_.release(*range, memory->bytes);
    } else {
      munmap(memory->address, memory->bytes);
    }
  }

  static void copy(std::int32_t /*device*/, const YokePointer* destination,
                   const YokePointer* source, std::uint64_t bytes) {
    if (bytes != 0) std::memcpy(destination->address, source->address, bytes);
  }

  void export_memory(std::int32_t /*device*/, const YokeMemory* memory, YokeShare* share) const {
    const auto* range = static_cast<const Arena::Range*>(memory->handle);
    if (range == nullptr) throw plugin::Failure(YOKE_UNSUPPORTED, "this allocation is private");
    share->descriptor = arena_.descriptor();
    std::memcpy(share->opaque, &range->offset, sizeof range->offset);
  }

  // An export holds nothing: its descriptor is the arena's.
  static void unexport_memory(std::int32_t /*device*/, const YokeMemory* /*memory*/,
                              const YokeShare* /*share*/) {}

  static void import_memory(std::int32_t /*device*/, const YokeShare* share, YokeMemory* memory) {
    std::uint64_t offset = 0;
    std::memcpy(&offset, share->opaque, sizeof offset);
    memory->address = map(memory->bytes, PROT_READ, MAP_SHARED, share->descriptor, offset);
  }

  static void unimport_memory(std::int32_t /*device*/, const YokeMemory* memory) {
    munmap(memory->address, memory->bytes);
  }

 private:
  Arena arena_{"yoke-cpu"};
};

}  // namespace
}  // namespace yoke::cpu

YOKE_EXPORT_PLUGIN(yoke::cpu::Cpu)
