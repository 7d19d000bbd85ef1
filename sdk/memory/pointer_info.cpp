#include "memory/pointer_info.hpp"

#include <sys/mman.h>

#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {
namespace {

// A plugin that has a `locate` hook. The list of them only grows, so it is read without a lock.
struct Locator {
  Plugin& plugin;
  std::function<Driver&(int)> device;
  const Locator* next;
};
std::atomic<const Locator*> locators{nullptr};

void assign(PointerInfo& info, Driver& driver, bool pinned) {
  if (pinned) {
    info.pinned_by = &driver;
  } else {
    info.driver = &driver;
  }
  info.host_addressable = pinned || driver.info().host_addressable;
}

void ask_plugins(Lookup& found) {
  for (const Locator* locator = locators.load(); locator != nullptr; locator = locator->next) {
    Plugin& plugin = locator->plugin;
    YokePointerInfo located{};
    located.struct_size = sizeof located;
    if (!plugin.usable() ||
        !plugin.call(plugin.lookup().locate, found.info.address, &located).ok()) {
      continue;
    }
    assign(found.info, locator->device(located.device), located.pinned != 0);
    found.begin = found.info.base = static_cast<std::byte*>(located.base);
    found.size = located.bytes;
    return;
  }
}

// Memory that has gone back to its plugin looks like the host's, but is usually unmapped.
void check_mapped(const PointerInfo& info, std::size_t bytes, const char* role) {
  const std::size_t lead = address_of(info.address) % page_size();
  if (msync(info.address - lead, lead + bytes, MS_ASYNC) == 0 || errno != ENOMEM) return;
  fail(ErrorCode::invalid_argument, "{} at {} is no memory of this process; was it freed?", role,
       static_cast<const void*>(info.address));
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
  assign(found.info, owner->driver(), owner->kind() == MemoryKind::pinned);
  found.info.segment = extent.segment;
  found.info.base = extent.segment->base();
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
  const Driver* driver = found.info.driver != nullptr ? found.info.driver : found.info.pinned_by;
  if (driver == nullptr) {
    if (Validator::any_exists) check_mapped(found.info, bytes, role);
    return found.info;
  }

  if (!found.in_buffer()) {
    fail(ErrorCode::invalid_argument, "{} at {} is in no live buffer of {}; was it freed?", role,
         address, driver->name());
  }
  const auto offset = static_cast<std::size_t>(found.info.address - found.begin);
  if (bytes <= found.size - offset) return found.info;
  // Memory that the user registered may be a part of something larger.
  if (found.info.driver == nullptr && found.info.segment == nullptr) return {found.info.address};
  fail(ErrorCode::invalid_argument,
       "{} is {} bytes at offset {} of a buffer on {} that has only {}", role, bytes, offset,
       driver->name(), found.size);
}

const PointerInfo& PointerCache::refresh(const void* address, std::size_t bytes, const char* role) {
  // The caller keeps the memory alive, so no change to this memory can fall between the lookup and
  // the reading of the epoch.
  Entry entry{detail::locate(address, bytes, role), bytes};
  if (entry.info.segment != nullptr) entry.owner = &entry.info.segment->owner;
  entry.epoch = epoch(entry);
  // Yoke isn't told when others allocate or free through a vendor's runtime.
  if (entry.owner == nullptr && locators.load() != nullptr) entry.bytes = 0;
  Entry& replaced = entries_[oldest_++ % entries_.size()];
  replaced = entry;
  return replaced.info;
}

}  // namespace yoke::detail
