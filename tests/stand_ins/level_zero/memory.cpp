// Allocations, which belong to a context, and their export as file descriptors.
#include "memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

namespace stand_in::level_zero {
namespace {

struct Allocation {
  ze_context_handle_t context = nullptr;
  ze_memory_type_t type = ZE_MEMORY_TYPE_UNKNOWN;
  ze_device_handle_t device = nullptr;
  bool exportable = false;
};

struct AllocationTable {
  std::mutex mutex;
  std::map<std::uint64_t, Allocation> by_id;
};

AllocationTable& allocation_table() {
  static auto* const instance = new AllocationTable;
  return *instance;
}

void* note(void* address, const Allocation& allocation) {
  const std::lock_guard lock(allocation_table().mutex);
  allocation_table().by_id[engine().memory.find(address)->id] = allocation;
  return address;
}

// The result has an unknown type if the context has no such allocation.
Allocation allocation_of(const std::shared_ptr<const Region>& region, ze_context_handle_t context) {
  Handles<Context>::get(context);
  const std::lock_guard lock(allocation_table().mutex);
  const auto found =
      region ? allocation_table().by_id.find(region->id) : allocation_table().by_id.end();
  return found != allocation_table().by_id.end() && found->second.context == context ? found->second
                                                                                     : Allocation{};
}

void check_request(ze_context_handle_t context, std::size_t bytes, std::size_t alignment) {
  Handles<Context>::get(context);
  require(bytes != 0 && bytes <= engine().memory.capacity(), ZE_RESULT_ERROR_UNSUPPORTED_SIZE,
          "the size is 0, or above maxMemAllocSize");
  require(alignment == 0 || (std::has_single_bit(alignment) && alignment <= 4096),
          ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT, "the alignment is no power of two up to a page");
}

void require_dma_buf(ze_external_memory_type_flags_t flags) {
  require(has("dma_buf") && flags == ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF,
          ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION, "the device has no such external memory");
}

// The file holds the engine's handle. It is the caller's to close.
int export_descriptor(const void* address) {
  const IpcHandle handle = engine().memory.export_memory(address);
  const int file = memfd_create("stand-in-dma-buf", MFD_CLOEXEC);
  require(write(file, &handle, sizeof handle) == sizeof handle, ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY,
          "no file descriptor is left");
  return file;
}

void* import_descriptor(int device, const ze_external_memory_import_fd_t& import,
                        std::size_t bytes) {
  require_dma_buf(import.flags);
  IpcHandle handle{};
  require(pread(import.fd, &handle, sizeof handle, 0) == sizeof handle, "not a dma-buf");
  require(bytes <= handle.bytes, "the dma-buf is smaller than that");
  require(handle.device == device || has("peers"), "the dma-buf is out of the device's reach");
  return engine().memory.import_memory(device, handle);
}

void allocate_device(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* description,
                     std::size_t bytes, std::size_t alignment, ze_device_handle_t device,
                     void** address) {
  require_type(description, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  check_request(context, bytes, alignment);
  const int index = Handles<Device>::get(device)->index;
  const auto* next = static_cast<const ze_base_desc_t*>(description->pNext);
  if (next != nullptr && next->stype == ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_FD) {
    const auto* import = static_cast<const ze_external_memory_import_fd_t*>(description->pNext);
    *address =
        note(import_descriptor(index, *import, bytes), {context, ZE_MEMORY_TYPE_DEVICE, device});
    return;
  }
  if (next != nullptr) {
    require_type(next, ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_DESC);
    require_dma_buf(
        static_cast<const ze_external_memory_export_desc_t*>(description->pNext)->flags);
  }
  *address = note(engine().memory.allocate(index, bytes),
                  {context, ZE_MEMORY_TYPE_DEVICE, device, next != nullptr});
}

void allocate_host(ze_context_handle_t context, const ze_host_mem_alloc_desc_t* description,
                   std::size_t bytes, std::size_t alignment, void** address) {
  require_type(description, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  check_request(context, bytes, alignment);
  *address = note(engine().memory.allocate_pinned(0, bytes), {context, ZE_MEMORY_TYPE_HOST});
}

void allocate_shared(ze_context_handle_t context, const ze_device_mem_alloc_desc_t* on_device,
                     const ze_host_mem_alloc_desc_t* on_host, std::size_t bytes,
                     std::size_t alignment, ze_device_handle_t device, void** address) {
  require_type(on_device, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  if (device != nullptr) Handles<Device>::get(device);
  allocate_host(context, on_host, bytes, alignment, address);
  note(*address, {context, ZE_MEMORY_TYPE_SHARED, device});
}

void free_memory(ze_context_handle_t context, void* address) {
  const auto region = engine().memory.find(address);
  require(allocation_of(region, context).type != ZE_MEMORY_TYPE_UNKNOWN,
          "not an allocation of this context");
  if (setting("STAND_IN_ZE_KEEP", 0) != 0) return;
  engine().memory.release(region->kind, address);
  const std::lock_guard lock(allocation_table().mutex);
  allocation_table().by_id.erase(region->id);
}

void get_properties(ze_context_handle_t context, const void* address,
                    ze_memory_allocation_properties_t* properties, ze_device_handle_t* device) {
  require_type(properties, ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  const auto region = engine().memory.find(address);
  const Allocation allocation = allocation_of(region, context);
  properties->type = allocation.type;
  properties->id = region ? region->id : 0;
  if (device != nullptr) *device = allocation.device;
  if (auto* exported = static_cast<ze_external_memory_export_fd_t*>(properties->pNext)) {
    require_type(exported, ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD);
    require_dma_buf(exported->flags);
    require(allocation.exportable, "the memory was not allocated for export");
    exported->fd = export_descriptor(address);
  }
}

void get_range(ze_context_handle_t context, const void* address, void** base, std::size_t* bytes) {
  const auto region = engine().memory.find(address);
  require(allocation_of(region, context).type != ZE_MEMORY_TYPE_UNKNOWN,
          "not an allocation of this context");
  if (base != nullptr) *base = region->address;
  if (bytes != nullptr) *bytes = region->bytes;
}

}  // namespace

void require_context(const void* address, ze_context_handle_t context) {
  const auto region = engine().memory.find(address);
  require(!region || allocation_of(region, context).type != ZE_MEMORY_TYPE_UNKNOWN,
          "the memory is another context's");
}

STAND_IN_TABLE(Mem, ze_mem_dditable_t) {
  STAND_IN_ENTRY(Mem, AllocDevice, allocate_device);
  STAND_IN_ENTRY(Mem, AllocHost, allocate_host);
  STAND_IN_ENTRY(Mem, AllocShared, allocate_shared);
  STAND_IN_ENTRY(Mem, Free, free_memory);
  STAND_IN_ENTRY(Mem, GetAllocProperties, get_properties);
  STAND_IN_ENTRY(Mem, GetAddressRange, get_range);
}

}  // namespace stand_in::level_zero
