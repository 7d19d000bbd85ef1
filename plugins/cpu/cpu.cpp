// The host as a device. Its memory can be mapped by other ranks; all else is Yoke's defaults.
#include <sys/mman.h>
#include <sys/sysinfo.h>
#include <yoke/plugin.hpp>

#include <cstring>
#include <fstream>

#include "common/strided.hpp"
#include "cpu/shared_heap.hpp"

namespace yoke::cpu {
namespace {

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

  void allocate(std::int32_t /*device*/, std::uint32_t options, YokeMemory* memory) {
    if (memory->bytes > largest_allocation()) {
      throw plugin::Failure(YOKE_OUT_OF_MEMORY, "that is more than the machine has");
    }
    const bool shareable = (options & YOKE_ALLOCATE_SHAREABLE) != 0;
    memory->address = shareable ? heap_.allocate(memory->bytes) : nullptr;
    if (memory->address != nullptr) return;
    memory->address =
        map(memory->bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  }

  void release(std::int32_t /*device*/, const YokeMemory* memory) {
    heap_.release(memory->address, memory->bytes);
  }

  static void copy(std::int32_t /*device*/, const YokePointer* destination,
                   const YokePointer* source, std::uint64_t bytes) {
    if (bytes != 0) std::memcpy(destination->address, source->address, bytes);
  }

  static void copy_strided(std::int32_t /*device*/, YokeStream /*stream*/,
                           const YokeStridedCopy* task) {
    plugin::copy_runs(*task, task->destination->address, task->source->address,
                      task->mask != nullptr ? task->mask->address : nullptr);
  }

  void export_memory(std::int32_t /*device*/, const YokeMemory* memory, YokeShare* share) {
    const std::optional<std::uint64_t> offset = heap_.begin_export(memory->address);
    if (!offset) {
      throw plugin::Failure(YOKE_UNSUPPORTED,
                            "this allocation is private, as after a fork or under `ulimit -f`");
    }
    share->descriptor = heap_.descriptor();
    std::memcpy(share->opaque, &*offset, sizeof *offset);
  }

  void unexport_memory(std::int32_t /*device*/, const YokeMemory* memory,
                       const YokeShare* /*share*/) {
    heap_.end_export(memory->address);
  }

  static void import_memory(std::int32_t /*device*/, const YokeShare* share, YokeMemory* memory) {
    open(*share, PROT_READ, *memory);
  }

  static void import_writable(std::int32_t /*device*/, const YokeShare* share, YokeMemory* memory) {
    open(*share, PROT_READ | PROT_WRITE, *memory);
  }

  static void unimport_memory(std::int32_t /*device*/, const YokeMemory* memory) {
    munmap(memory->address, memory->bytes);
  }

 private:
  static void open(const YokeShare& share, int protection, YokeMemory& memory) {
    std::uint64_t offset = 0;
    std::memcpy(&offset, share.opaque, sizeof offset);
    memory.address = map(memory.bytes, protection, MAP_SHARED, share.descriptor, offset);
  }

  SharedHeap& heap_ = SharedHeap::instance();
};

}  // namespace
}  // namespace yoke::cpu

YOKE_EXPORT_PLUGIN(yoke::cpu::Cpu)
