// Finds out what kind of memory a user's pointer is in, as cudaPointerGetAttributes does.
#pragma once

#include <array>
#include <bit>
#include <functional>

#include "base/numbers.hpp"
#include "memory/address_map.hpp"
#include "memory/caching_allocator.hpp"

namespace yoke::detail {

// A pointer with what is known about its memory. It is valid for as long as that memory is.
struct PointerInfo {
  std::byte* address = nullptr;
  Driver* driver = nullptr;     // Null for host memory, pinned or not.
  Driver* pinned_by = nullptr;  // Null unless the memory was allocated pinned.
  Segment* segment = nullptr;   // Null for memory that Yoke didn't allocate.
  std::byte* base = nullptr;    // The start of the plugin's allocation.
  bool host_addressable = true;
  const Allocation* imported = nullptr;  // Null unless the memory is another process's.

  std::size_t offset() const { return address_of(address) - address_of(base); }
  // Returns the pointer in the form that its own device's hooks take.
  YokePointer pointer() const {
    if (driver == nullptr) return host_pointer(address);
    if (segment != nullptr) return segment->allocation.pointer(offset());
    if (imported != nullptr) return imported->pointer(offset());
    return {sizeof(YokePointer), address, nullptr, offset(), 1};
  }
  PointerInfo operator+(std::size_t bytes) const {
    PointerInfo moved = *this;
    // Imported memory that has only a handle counts from null, which pointer arithmetic may not.
    moved.address = std::bit_cast<std::byte*>(address_of(address) + bytes);
    return moved;
  }
};

// An address and the buffer that contains it.
struct Lookup {
  PointerInfo info;
  // With `size`, the live buffer. It is empty for host and freed memory.
  std::byte* begin = nullptr;
  std::size_t size = 0;

  bool in_buffer() const { return static_cast<std::size_t>(info.address - begin) < size; }
};
Lookup look_up(const void* address);

// Throws `invalid_argument` unless all of the range is host memory or one live buffer. The message
// begins with `role`, such as "the source".
PointerInfo locate(const void* address, std::size_t bytes, const char* role);

// From now on, `plugin`'s locate hook is asked about addresses that Yoke didn't allocate. `device`
// returns the driver for an index that the hook gives.
void add_locator(Plugin& plugin, std::function<Driver&(int)> device);

// Remembers the last few results of `locate`, so that a repeated call takes no lock. It is not
// thread-safe.
class PointerCache {
 public:
  // The reference stays valid until the call after the next.
  const PointerInfo& locate(const void* address, std::size_t bytes, const char* role) {
    for (const Entry& entry : entries_) {
      if (entry.info.address == address && bytes <= entry.bytes && entry.epoch == epoch(entry)) {
        if (&entry == &entries_[oldest_ % entries_.size()]) ++oldest_;
        return entry.info;
      }
    }
    return refresh(address, bytes, role);
  }

 private:
  struct Entry {
    PointerInfo info;
    std::size_t bytes = 0;
    CachingAllocator* owner = nullptr;
    std::uint64_t epoch = 0;
  };
  static std::uint64_t epoch(const Entry& entry) {
    return entry.owner != nullptr ? entry.owner->frees() : AddressMap::changes();
  }
  const PointerInfo& refresh(const void* address, std::size_t bytes, const char* role);

  std::array<Entry, 4> entries_{};
  std::size_t oldest_ = 0;
};

}  // namespace yoke::detail
