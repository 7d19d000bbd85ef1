// One device's memory, and its sharing between processes.
//
// Memory is shared as a dma-buf. The handles of zeMemGetIpcHandle would do no more, and on Linux
// they hide a file descriptor at a place that the specification doesn't give.
#pragma once

#include <sys/types.h>

#include <map>
#include <mutex>

#include "level_zero/discovery.hpp"

namespace yoke::level_zero {

constexpr std::uint32_t kAlignment = 256;

// Any thread may call this.
class Memory {
 public:
  Memory(ze_context_handle_t context, const Device& device) : context_(context), device_(device) {}

  void* allocate(std::uint64_t bytes, bool shareable);
  void* allocate_pinned(std::uint64_t bytes);
  // Frees memory of any kind: allocated, pinned or imported.
  void release(void* address);

  // The descriptor stays open until the memory is released.
  int export_descriptor(void* address);
  // The descriptor stays the caller's.
  void* import_descriptor(int descriptor, std::uint64_t bytes);

 private:
  // Nothing says whether a driver closes a descriptor that it gave or was given. So each is kept
  // until its memory is freed, and then closed if its number still leads to the same file.
  struct Descriptor {
    explicit Descriptor(int open_number);
    void close_if_open() const;

    int number;
    dev_t file_system = 0;
    ino_t file = 0;
  };

  void* allocate_with(const void* extension, std::uint64_t bytes);

  ze_context_handle_t context_;
  const Device& device_;
  std::mutex mutex_;
  std::map<void*, Descriptor> descriptors_;
};

}  // namespace yoke::level_zero
