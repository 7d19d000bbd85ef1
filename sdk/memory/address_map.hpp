// Which allocator an address belongs to, across all plugins.
#pragma once

#include <atomic>
#include <map>
#include <mutex>

#include "memory/segment.hpp"

namespace yoke::detail {

class AddressMap {
 public:
  static AddressMap& instance();

  // Throws `bad_plugin` if the segment overlaps another.
  void insert(const Segment& segment);
  void erase(const Segment& segment);
  // Null for an address that no segment holds.
  CachingAllocator* owner_of(const void* address);

  // Rises whenever an address that was the host's may have become a device's.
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
