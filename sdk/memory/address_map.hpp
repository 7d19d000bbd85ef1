// Finds the allocator that an address belongs to, across all plugins.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <set>

#include "memory/segment.hpp"

namespace yoke::detail {

class AddressMap {
 public:
  static AddressMap& instance();

  // Throws `bad_plugin` if the segment overlaps another.
  void insert(const Segment& segment);
  void erase(const Segment& segment);
  // Returns null if no segment holds the address.
  CachingAllocator* owner_of(const void* address);
  // Returns the owner of the first segment that overlaps the range, or null.
  CachingAllocator* owner_within(const void* address, std::size_t bytes);
  // Returns all allocators that have a segment.
  std::set<CachingAllocator*> owners();

  // This count rises whenever an address that was the host's may have become a device's, or a
  // declaration of foreign memory has ended. It invalidates PointerCache.
  static std::uint64_t changes() { return changes_.load(std::memory_order_acquire); }
  static void note_change() { ++changes_; }

 private:
  AddressMap();
  struct Entry {
    std::uintptr_t begin;
    CachingAllocator* owner;
  };

  static inline std::atomic<std::uint64_t> changes_{0};
  std::mutex mutex_;
  std::map<std::uintptr_t, Entry> by_end_;
};

}  // namespace yoke::detail
