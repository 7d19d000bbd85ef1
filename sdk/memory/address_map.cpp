#include "memory/address_map.hpp"

#include "base/fail.hpp"
#include "base/numbers.hpp"
#include "memory/caching_allocator.hpp"
#include "os/fork.hpp"

namespace yoke::detail {

AddressMap::AddressMap() {
  // A forked child may still copy host memory, which needs this lock.
  lock_during_forks([] { return &instance().mutex_; });
}

AddressMap& AddressMap::instance() {
  static auto* const map = new AddressMap;
  return *map;
}

void AddressMap::insert(const Segment& segment) {
  const std::uintptr_t begin = address_of(segment.base());
  const std::uintptr_t end = begin + segment.size();
  const std::lock_guard lock(mutex_);
  const auto next = by_end_.upper_bound(begin);
  if (next != by_end_.end() && next->second.begin < end) {
    fail(ErrorCode::bad_plugin, "{}: allocate gave {:#x}, which overlaps live memory of {}",
         segment.owner.driver().name(), begin, next->second.owner->driver().name());
  }
  by_end_.emplace(end, Entry{begin, &segment.owner});
  note_change();
}

void AddressMap::erase(const Segment& segment) {
  const std::lock_guard lock(mutex_);
  by_end_.erase(address_of(segment.base()) + segment.size());
}

CachingAllocator* AddressMap::owner_of(const void* address) { return owner_within(address, 1); }

CachingAllocator* AddressMap::owner_within(const void* address, std::size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto entry = by_end_.upper_bound(address_of(address));
  if (entry == by_end_.end() || entry->second.begin >= address_of(address) + bytes) return nullptr;
  return entry->second.owner;
}

std::set<CachingAllocator*> AddressMap::owners() {
  const std::lock_guard lock(mutex_);
  std::set<CachingAllocator*> found;
  for (const auto& [end, entry] : by_end_) found.insert(entry.owner);
  return found;
}

}  // namespace yoke::detail
