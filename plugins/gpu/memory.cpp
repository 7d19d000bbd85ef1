#include "gpu/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace yoke::gpu {
namespace {

// The runtimes cut smaller allocations from blocks of this size, and export the whole block.
constexpr std::uint64_t kBlockBytes = std::uint64_t{2} << 20;
constexpr std::uint64_t kCounterBytes = sizeof(std::uint64_t);

struct ExportHandle {
  GPU(IpcMemHandle_t) handle;
  std::uint64_t counter_offset;
};
static_assert(sizeof(ExportHandle) <= sizeof(YokeShare::opaque));

std::atomic<bool> exiting{false};

std::atomic_ref<std::uint64_t> counter_at(void* address) {
  return std::atomic_ref(*static_cast<std::uint64_t*>(address));
}

}  // namespace

void Memory::note_exit() { exiting = true; }
bool Memory::is_exiting() { return exiting; }

void Memory::allocate(const Device& device, std::uint32_t flags, YokeMemory& memory) {
  parking_.run_deferred();
  const bool shareable = (flags & YOKE_ALLOCATE_SHAREABLE) != 0;
  const std::uint64_t padding = shareable ? -memory.bytes % kBlockBytes : 0;
  const auto scope = device.enter();
  // If the padded size overflows, the original one is used, and is too large anyway.
  const std::uint64_t bytes = std::max(memory.bytes, memory.bytes + padding);
  if ((flags & YOKE_ALLOCATE_COHERENT) != 0) {
    memory.address = vendor::allocate_coherent(bytes);
  } else {
    GPU_CHECK(Malloc, &memory.address, bytes);
  }
}

void Memory::release(const Device& device, const YokeMemory& memory) {
  if (exiting) return;
  plugin::Arena::Range counter{};
  {
    const std::lock_guard lock(mutex_);
    if (const auto entry = counter_of_export_.extract(memory.address)) counter = entry.mapped();
  }
  parking_.run_deferred();
  parking_.run_or_defer([this, &device, counter, address = memory.address] {
    if (counter.address != nullptr) {
      if (counter_at(counter.address) != 0) return false;
      counters_.release(counter, kCounterBytes);
    }
    const auto scope = device.enter();
    GPU_CHECK(Free, address);
    return true;
  });
}

void* Memory::allocate_pinned(const Device& device, std::uint64_t bytes) {
  parking_.run_deferred();
  const auto scope = device.enter();
  return vendor::allocate_pinned(bytes);
}

void Memory::release_pinned(const Device& device, void* address) {
  if (exiting) return;
  parking_.run_or_defer([&device, address] {
    const auto scope = device.enter();
    vendor::release_pinned(address);
    return true;
  });
}

void Memory::export_memory(const Device& device, const YokeMemory& memory, YokeShare& share) {
  ExportHandle exported{};
  {
    const auto scope = device.enter();
    GPU_CHECK(IpcGetMemHandle, &exported.handle, memory.address);
  }
  const std::lock_guard lock(mutex_);
  plugin::Arena::Range& counter = counter_of_export_[memory.address];
  if (counter.address == nullptr) counter = counters_.allocate(kCounterBytes);
  if (counter.address == nullptr) {
    throw plugin::Failure(YOKE_OUT_OF_MEMORY, "the host has no shared memory");
  }
  exported.counter_offset = counter.offset;
  std::memcpy(share.opaque, &exported, sizeof exported);
  share.descriptor = counters_.descriptor();
}

void Memory::import_memory(const Device& device, const YokeShare& share, YokeMemory& memory) {
  ExportHandle exported{};
  std::memcpy(&exported, share.opaque, sizeof exported);
  void* counter = plugin::map(kCounterBytes, PROT_READ | PROT_WRITE, MAP_SHARED, share.descriptor,
                              exported.counter_offset);
  try {
    const auto scope = device.enter();
    GPU_CHECK(IpcOpenMemHandle, &memory.address, exported.handle, GPU(IpcMemLazyEnablePeerAccess));
  } catch (...) {
    munmap(counter, kCounterBytes);
    throw;
  }
  memory.handle = counter;
}

void Memory::unimport_memory(const Device& device, const YokeMemory& memory) {
  if (exiting) return;
  ++counter_at(memory.handle);
  parking_.run_deferred();
  parking_.run_or_defer([&device, address = memory.address, counter = memory.handle] {
    // A close that fails will never succeed, and mustn't tie up the exporter's memory.
    const std::unique_ptr<void, void (*)(void*)> done(counter, [](void* it) {
      --counter_at(it);
      munmap(it, kCounterBytes);
    });
    const auto scope = device.enter();
    GPU_CHECK(IpcCloseMemHandle, address);
    return true;
  });
}

}  // namespace yoke::gpu
