#include "plan/watched_memory.hpp"

#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {

void WatchedMemory::add(const PointerInfo& pointer, std::size_t bytes) {
  CachingAllocator* owner = pointer.segment != nullptr ? &pointer.segment->owner : nullptr;
  if (owner == nullptr && ForeignMemory::overlapping(pointer.address, bytes) == nullptr) return;
  ranges_.push_back(
      {pointer, bytes, owner, owner != nullptr ? owner->find(pointer.address).serial : 0});
  frees_[owner] = UINT64_MAX;
}

bool WatchedMemory::is_alive(const Range& range) {
  const PointerInfo& pointer = range.pointer;
  if (range.owner != nullptr) {
    const CachingAllocator::Extent found = range.owner->find(pointer.address);
    return found.size != 0 && found.serial == range.serial && found.serial != 0;
  }
  const Lookup found = look_up(pointer.address);
  return found.info.segment == nullptr && found.info.driver == pointer.driver &&
         found.in_buffer() && pointer.address + range.bytes <= found.begin + found.size;
}

void WatchedMemory::check() {
  for (auto& [owner, frees] : frees_) {
    const std::uint64_t now = owner != nullptr ? owner->frees() : ForeignMemory::ended();
    if (now == frees) continue;
    for (const Range& range : ranges_) {
      if (range.owner != owner) continue;
      if (!is_alive(range)) {
        fail(ErrorCode::invalid_argument, "the plan's {} bytes at {} {}", range.bytes,
             static_cast<const void*>(range.pointer.address),
             owner != nullptr ? "have been freed" : "are no longer declared");
      }
      if (owner != nullptr) continue;
      // The same range may have been declared anew.
      for (const auto& stream : users_) ForeignMemory::record_use(range.pointer, stream);
    }
    frees = now;
  }
}

void WatchedMemory::record_use(const std::shared_ptr<StreamImpl>& stream) {
  users_.push_back(stream);
  for (const Range& range : ranges_) detail::record_use(range.pointer, stream);
}

}  // namespace yoke::detail
