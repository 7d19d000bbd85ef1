#include "level_zero/memory.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace yoke::level_zero {

Memory::Descriptor::Descriptor(int open_number) : number(open_number) {
  struct stat status {};
  if (fstat(number, &status) != 0) {
    throw std::system_error(errno, std::generic_category(), "the descriptor of a dma-buf");
  }
  file_system = status.st_dev;
  file = status.st_ino;
}

void Memory::Descriptor::close_if_open() const {
  struct stat status {};
  if (fstat(number, &status) == 0 && status.st_dev == file_system && status.st_ino == file) {
    close(number);
  }
}

void* Memory::allocate_with(const void* extension, std::uint64_t bytes) {
  auto description = typed<ze_device_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
  description.pNext = extension;
  void* address = nullptr;
  YOKE_ZE(zeMemAllocDevice, context_, &description, bytes, kAlignment, device_.handle, &address);
  return address;
}

void* Memory::allocate(std::uint64_t bytes, bool shareable) {
  auto exported =
      typed<ze_external_memory_export_desc_t>(ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_DESC);
  exported.flags = ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF;
  return allocate_with(shareable && device_.has_dma_buf ? &exported : nullptr, bytes);
}

void* Memory::allocate_pinned(std::uint64_t bytes) {
  const auto description = typed<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  void* address = nullptr;
  YOKE_ZE(zeMemAllocHost, context_, &description, bytes, kAlignment, &address);
  return address;
}

void Memory::release(void* address) {
  std::unique_lock lock(mutex_);
  const auto kept = descriptors_.extract(address);
  lock.unlock();
  const ze_result_t result = zeMemFree(context_, address);
  if (!kept.empty()) kept.mapped().close_if_open();
  check(result, "zeMemFree");
}

int Memory::export_descriptor(void* address) {
  const std::lock_guard lock(mutex_);
  if (const auto kept = descriptors_.find(address); kept != descriptors_.end()) {
    return kept->second.number;
  }
  auto exported =
      typed<ze_external_memory_export_fd_t>(ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_EXPORT_FD);
  exported.flags = ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF;
  exported.fd = -1;
  auto properties =
      typed<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  properties.pNext = &exported;
  YOKE_ZE(zeMemGetAllocProperties, context_, address, &properties, nullptr);
  descriptors_.emplace(address, Descriptor(exported.fd));
  return exported.fd;
}

void* Memory::import_descriptor(int descriptor, std::uint64_t bytes) {
  const Descriptor own(fcntl(descriptor, F_DUPFD_CLOEXEC, 0));
  auto imported =
      typed<ze_external_memory_import_fd_t>(ZE_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMPORT_FD);
  imported.flags = ZE_EXTERNAL_MEMORY_TYPE_FLAG_DMA_BUF;
  imported.fd = own.number;
  try {
    void* address = allocate_with(&imported, bytes);
    const std::lock_guard lock(mutex_);
    descriptors_.emplace(address, own);
    return address;
  } catch (...) {
    own.close_if_open();
    throw;
  }
}

}  // namespace yoke::level_zero
