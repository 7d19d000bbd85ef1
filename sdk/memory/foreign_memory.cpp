#include "memory/foreign_memory.hpp"

#include "base/fail.hpp"
#include "device/stream_map.hpp"
#include "memory/registration.hpp"
#include "os/fork.hpp"

namespace yoke::detail {
namespace {

struct Declarations {
  struct Entry {
    std::byte* begin;
    std::byte* base;  // The start of the vendor's allocation, if the plugin knows it.
    Driver* driver;
    StreamMap<> users;
  };

  static Declarations& instance() {
    static auto* const table = [] {
      // A forked child may still copy host memory, which needs this lock.
      lock_during_forks([] { return &instance().mutex; });
      return new Declarations;
    }();
    return *table;
  }

  auto first_in(const void* address, std::size_t bytes) {
    const auto next = by_end.upper_bound(address_of(address));
    const bool overlaps =
        next != by_end.end() && address_of(next->second.begin) < address_of(address) + bytes;
    return overlaps ? next : by_end.end();
  }

  std::mutex mutex;
  std::map<std::uintptr_t, Entry> by_end;
};

// Only an allocation shows whether a plugin's memory has addresses.
bool has_addresses(CachingAllocator& allocator) {
  Block& block = allocator.allocate(1, nullptr);
  const bool has = block.segment->allocation.memory.address != nullptr;
  allocator.free(block);
  return has;
}

Validator::Call as_call_of(Driver& driver, const void* hook) {
  return {driver.name(), driver.tables(), driver.index(), hook, false};
}

}  // namespace

ForeignMemory::ForeignMemory(CachingAllocator& allocator, void* address, std::size_t bytes)
    : driver_(allocator.driver()), memory_{sizeof(YokeMemory), bytes, address, nullptr} {
  const auto refuse = [&](const std::string& reason) {
    fail(ErrorCode::invalid_argument, "declare_memory on {}: the {} bytes at {} {}", driver_.name(),
         bytes, address, reason);
  };
  if (address == nullptr) refuse("are at a null pointer");
  if (bytes == 0) refuse("are no memory");
  if (bytes > std::size_t{1} << 56 || address_of(address) + bytes < bytes) {
    refuse("are more than any memory");
  }
  driver_.init();
  const bool plugin_locates = driver_.plugin().lookup().locate != nullptr;
  if (!plugin_locates && !has_addresses(allocator)) {
    fail(ErrorCode::unsupported, "declare_memory: the memory of {} has handles and no addresses",
         driver_.name());
  }
  if (const CachingAllocator* owner = AddressMap::instance().owner_within(address, bytes)) {
    refuse("overlap memory that Yoke allocated for " + owner->driver().name());
  }
  if (const Driver* registrar = Registration::overlapping(address, bytes)) {
    refuse("overlap host memory that is registered with " + registrar->name());
  }
  const auto refuse_overlap = [&](const Driver& other) {
    refuse("overlap memory that is already declared for " + other.name());
  };
  if (const Driver* other = overlapping(address, bytes)) refuse_overlap(*other);

  const Lookup found = look_up(address);
  const PointerInfo& info = found.info;
  known_to_plugin_ = info.driver != nullptr;
  if (info.pinned_by != nullptr) refuse("are host memory, pinned by " + info.pinned_by->name());
  if (known_to_plugin_) {
    if (info.driver != &driver_) refuse("are on " + info.driver->name());
    if (bytes > found.size - static_cast<std::size_t>(info.address - found.begin)) {
      refuse(fmt::format("go past the end of an allocation of {} bytes", found.size));
    }
  } else if (plugin_locates && !driver_.info().host_addressable) {
    refuse("are no memory of this device, says its plugin");
  }

  Declarations& table = Declarations::instance();
  const std::lock_guard lock(table.mutex);
  // Another thread may have declared them meanwhile.
  if (const auto other = table.first_in(address, bytes); other != table.by_end.end()) {
    refuse_overlap(*other->second.driver);
  }
  table.by_end[address_of(address) + bytes] = {
      info.address, known_to_plugin_ ? info.base : info.address, &driver_, {}};
  // The validator takes the range for an allocation, and so checks each call's bounds.
  if (Validator* validator = driver_.plugin().validator(); validator && !known_to_plugin_) {
    validator->after(as_call_of(driver_, &driver_.tables().allocator.allocate), &memory_);
  }
  ++count_;
  AddressMap::note_change();
}

ForeignMemory::~ForeignMemory() {
  Declarations& table = Declarations::instance();
  const std::uintptr_t end = address_of(memory_.address) + memory_.bytes;
  std::unique_lock lock(table.mutex);
  const auto users = std::exchange(table.by_end[end].users, {});
  lock.unlock();
  users.for_each([](const auto& stream, auto /*nothing*/) { stream->wait_for_earlier_work(); });
  lock.lock();
  if (Validator* validator = driver_.plugin().validator();
      validator && !known_to_plugin_ && driver_.plugin().usable()) {
    validator->before(as_call_of(driver_, &driver_.tables().allocator.release),
                      &std::as_const(memory_));
  }
  table.by_end.erase(end);
  --count_;
  ++ended_;
  AddressMap::note_change();
}

bool ForeignMemory::find_slowly(Lookup& found) {
  Declarations& table = Declarations::instance();
  const std::lock_guard lock(table.mutex);
  const auto entry = table.first_in(found.info.address, 1);
  if (entry == table.by_end.end()) return false;
  const auto& [end, declared] = *entry;
  found.info.driver = declared.driver;
  found.info.base = declared.base;
  found.info.host_addressable = declared.driver->info().host_addressable;
  found.begin = declared.begin;
  found.size = end - address_of(declared.begin);
  return true;
}

const Driver* ForeignMemory::overlapping(const void* address, std::size_t bytes) {
  if (count_ == 0) return nullptr;
  Declarations& table = Declarations::instance();
  const std::lock_guard lock(table.mutex);
  const auto entry = table.first_in(address, bytes);
  return entry != table.by_end.end() ? entry->second.driver : nullptr;
}

void ForeignMemory::record_use_slowly(const void* address,
                                      const std::shared_ptr<StreamImpl>& stream) {
  Declarations& table = Declarations::instance();
  const std::lock_guard lock(table.mutex);
  const auto entry = table.first_in(address, 1);
  if (entry != table.by_end.end()) entry->second.users.note(stream);
}

}  // namespace yoke::detail
