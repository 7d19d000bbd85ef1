#include "plan/watched_memory.hpp"

#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {

void WatchedMemory::add(const PointerInfo& place, std::size_t bytes) {
  CachingAllocator* owner = place.segment != nullptr ? &place.segment->owner : nullptr;
  if (owner == nullptr && ForeignMemory::overlapping(place.address, bytes) == nullptr) return;
  ranges_.push_back(
      {place, bytes, owner, owner != nullptr ? owner->find(place.address).serial : 0});
  frees_[owner] = UINT64_MAX;
}

bool WatchedMemory::is_alive(const Range& range) {
  const PointerInfo& place = range.place;
  if (range.owner != nullptr) {
    const CachingAllocator::Extent found = range.owner->find(place.address);
    return found.size != 0 && found.serial == range.serial && found.serial != 0;
  }
  const Lookup found = look_up(place.address);
  return found.place.segment == nullptr && found.place.driver == place.driver &&
         found.in_buffer() && place.address + range.bytes <= found.begin + found.size;
}

void WatchedMemory::check() {
  for (auto& [owner, frees] : frees_) {
    const std::uint64_t now = owner != nullptr ? owner->frees() : ForeignMemory::ended();
    if (now == frees) continue;
    for (const Range& range : ranges_) {
      if (range.owner != owner) continue;
      if (!is_alive(range)) {
        fail(ErrorCode::invalid_argument, "the plan's {} bytes at {} {}", range.bytes,
             static_cast<const void*>(range.place.address),
             owner != nullptr ? "have been freed" : "are no longer declared");
      }
      if (owner != nullptr) continue;
      // The same range may have been declared anew.
      for (const auto& queue : users_) ForeignMemory::record_use(range.place, queue);
    }
    frees = now;
  }
}

void WatchedMemory::record_use(const std::shared_ptr<StreamImpl>& queue) {
  users_.push_back(queue);
  for (const Range& range : ranges_) detail::record_use(range.place, queue);
}

}  // namespace yoke::detail
