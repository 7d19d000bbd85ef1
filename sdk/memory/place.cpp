#include "memory/place.hpp"

#include "base/fail.hpp"

namespace yoke::detail {

Place locate(const void* address, std::size_t bytes, const char* role) {
  Place place{static_cast<std::byte*>(const_cast<void*>(address))};
  if (bytes == 0) return place;
  if (address == nullptr) {
    fail(ErrorCode::invalid_argument, "{} is a null pointer, but {} bytes long", role, bytes);
  }
  if (bytes > std::size_t{1} << 56) {
    fail(ErrorCode::invalid_argument, "{} is {} bytes long, more than any memory", role, bytes);
  }
  CachingAllocator* owner = AddressMap::instance().owner_of(address);
  const auto extent = owner != nullptr ? owner->find(address) : CachingAllocator::Extent{};
  if (extent.segment == nullptr) return place;

  Driver& driver = owner->driver();
  const auto offset = static_cast<std::size_t>(place.address - extent.begin);
  if (offset >= extent.size) {
    fail(ErrorCode::invalid_argument, "{} at {} is in no live buffer of {}; was it freed?", role,
         address, driver.name());
  }
  if (bytes > extent.size - offset) {
    fail(ErrorCode::invalid_argument,
         "{} is {} bytes at offset {} of a buffer on {} that has only {}", role, bytes, offset,
         driver.name(), extent.size);
  }
  return {place.address, &driver, extent.segment, driver.info().host_addressable};
}

const Place& PlaceCache::refresh(const void* address, std::size_t bytes, const char* role) {
  // The caller keeps the memory alive, so nothing that concerns it falls between the lookup and the
  // reading of the epoch.
  Entry entry{detail::locate(address, bytes, role), bytes};
  if (entry.place.segment != nullptr) entry.owner = &entry.place.segment->owner;
  entry.epoch = epoch(entry);
  return (entries_[oldest_++ % entries_.size()] = entry).place;
}

}  // namespace yoke::detail
