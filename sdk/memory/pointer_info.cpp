#include "memory/pointer_info.hpp"

#include <sys/mman.h>

#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {
namespace {

// A list that only grows, so that it is read with no lock.
struct Locator {
  Plugin& plugin;
  std::function<Driver&(int)> device;
  const Locator* next;
};
std::atomic<const Locator*> locators{nullptr};

void assign(PointerInfo& place, Driver& driver, bool pinned) {
  if (pinned) {
    place.pinned_by = &driver;
  } else {
    place.driver = &driver;
  }
  place.host_addressable = pinned || driver.info().host_addressable;
}

void ask_plugins(Lookup& found) {
  for (const Locator* locator = locators.load(); locator != nullptr; locator = locator->next) {
    Plugin& plugin = locator->plugin;
    YokePointerInfo info{};
    info.struct_size = sizeof info;
    if (!plugin.usable() || !plugin.call(plugin.lookup().locate, found.place.address, &info).ok()) {
      continue;
    }
    assign(found.place, locator->device(info.device), info.pinned != 0);
    found.begin = found.place.base = static_cast<std::byte*>(info.base);
    found.size = info.bytes;
    return;
  }
}

// Memory that has gone back to its plugin looks like the host's, but is usually unmapped.
void check_mapped(const PointerInfo& place, std::size_t bytes, const char* role) {
  const std::size_t lead = address_of(place.address) % page_size();
  if (msync(place.address - lead, lead + bytes, MS_ASYNC) == 0 || errno != ENOMEM) return;
  fail(ErrorCode::invalid_argument, "{} at {} is no memory of this process; was it freed?", role,
       static_cast<const void*>(place.address));
}

}  // namespace

void add_locator(Plugin& plugin, std::function<Driver&(int)> device) {
  auto* locator = new Locator{plugin, std::move(device), locators.load()};
  while (!locators.compare_exchange_weak(locator->next, locator)) {
  }
  AddressMap::note_change();
}

Lookup look_up(const void* address) {
  Lookup found{{static_cast<std::byte*>(const_cast<void*>(address))}};
  CachingAllocator* owner = AddressMap::instance().owner_of(address);
  const auto extent = owner != nullptr ? owner->find(address) : CachingAllocator::Extent{};
  if (extent.segment == nullptr) {
    if (!ForeignMemory::find(found)) ask_plugins(found);
    return found;
  }
  assign(found.place, owner->driver(), owner->kind() == MemoryKind::pinned);
  found.place.segment = extent.segment;
  found.place.base = extent.segment->base();
  found.begin = extent.begin;
  found.size = extent.size;
  return found;
}

PointerInfo locate(const void* address, std::size_t bytes, const char* role) {
  if (bytes == 0) return {static_cast<std::byte*>(const_cast<void*>(address))};
  if (address == nullptr) {
    fail(ErrorCode::invalid_argument, "{} is a null pointer, but {} bytes long", role, bytes);
  }
  if (bytes > std::size_t{1} << 56) {
    fail(ErrorCode::invalid_argument, "{} is {} bytes long, more than any memory", role, bytes);
  }
  const Lookup found = look_up(address);
  const Driver* driver = found.place.driver != nullptr ? found.place.driver : found.place.pinned_by;
  if (driver == nullptr) {
    if (Validator::any_exists) check_mapped(found.place, bytes, role);
    return found.place;
  }

  if (!found.in_buffer()) {
    fail(ErrorCode::invalid_argument, "{} at {} is in no live buffer of {}; was it freed?", role,
         address, driver->name());
  }
  const auto offset = static_cast<std::size_t>(found.place.address - found.begin);
  if (bytes <= found.size - offset) return found.place;
  // Memory that the user registered may be a part of something larger.
  if (found.place.driver == nullptr && found.place.segment == nullptr) return {found.place.address};
  fail(ErrorCode::invalid_argument,
       "{} is {} bytes at offset {} of a buffer on {} that has only {}", role, bytes, offset,
       driver->name(), found.size);
}

const PointerInfo& PointerCache::refresh(const void* address, std::size_t bytes, const char* role) {
  // The caller keeps the memory alive, so nothing that concerns it falls between the lookup and the
  // reading of the epoch.
  Entry entry{detail::locate(address, bytes, role), bytes};
  if (entry.place.segment != nullptr) entry.owner = &entry.place.segment->owner;
  entry.epoch = epoch(entry);
  // Yoke isn't told when others allocate or free through a vendor's runtime.
  if (entry.owner == nullptr && locators.load() != nullptr) entry.bytes = 0;
  Entry& replaced = entries_[oldest_++ % entries_.size()];
  replaced = entry;
  return replaced.place;
}

}  // namespace yoke::detail
