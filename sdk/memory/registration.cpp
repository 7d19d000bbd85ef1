#include "memory/registration.hpp"

#include "base/fail.hpp"
#include "memory/foreign_memory.hpp"

namespace yoke::detail {
namespace {

struct Table {
  struct Entry {
    std::uintptr_t begin;
    Driver* driver;
    StreamMap<> users;
  };

  // Returns the device of an entry that overlaps the range, or null. The caller holds the mutex.
  const Driver* overlapping(const void* address, std::size_t bytes) const {
    const auto next = by_end.upper_bound(address_of(address));
    const bool overlaps = next != by_end.end() && next->second.begin < address_of(address) + bytes;
    return overlaps ? next->second.driver : nullptr;
  }

  std::mutex mutex;
  std::map<std::uintptr_t, Entry> by_end;
};

Table& table() {
  static auto* const instance = new Table;
  return *instance;
}

}  // namespace

Registration::Registration(Driver& driver, void* address, std::size_t bytes) : driver_(driver) {
  driver.init();
  const PointerInfo info = locate(address, bytes, "register_host: the memory");
  if (bytes == 0 || info.driver != nullptr || info.pinned_by != nullptr) {
    fail(ErrorCode::invalid_argument, "register_host: the {} bytes at {} are {}", bytes, address,
         bytes == 0               ? "no memory"
         : info.driver != nullptr ? "a device's"
                                  : "pinned already");
  }
  if (const Driver* declarer = ForeignMemory::overlapping(address, bytes)) {
    fail(ErrorCode::invalid_argument,
         "register_host: the {} bytes at {} overlap memory that is declared for {}", bytes, address,
         declarer->name());
  }
  begin_ = info.address - address_of(address) % page_size();
  bytes_ = round_up(static_cast<std::size_t>(info.address - begin_) + bytes, page_size());

  const std::lock_guard lock(table().mutex);
  if (const Driver* other = table().overlapping(begin_, bytes_)) {
    fail(ErrorCode::invalid_argument,
         "register_host: the {} bytes at {} share a page with memory that is registered with {}",
         bytes, address, other->name());
  }
  if (const auto& hook = driver.tables().allocator.register_host; hook != nullptr) {
    reserve_standard_descriptors();
    driver.call(hook, begin_, bytes_).check(driver.name(), "registering host memory");
  }
  table().by_end.emplace(address_of(begin_) + bytes_,
                         Table::Entry{address_of(begin_), &driver, {}});
}

Registration::~Registration() {
  if (!driver_.plugin().usable()) return;
  StreamList users;
  {
    const std::lock_guard lock(table().mutex);
    users = table().by_end[address_of(begin_) + bytes_].users.live();
  }
  for (const auto& stream : users) stream->wait_for_earlier_work();
  if (const auto& hook = driver_.tables().allocator.unregister_host; hook != nullptr) {
    driver_.call_quietly(hook, begin_, bytes_);
  }
  const std::lock_guard lock(table().mutex);
  table().by_end.erase(address_of(begin_) + bytes_);
}

Driver* Registration::find(const void* address, std::size_t bytes,
                           const std::shared_ptr<StreamImpl>& user) {
  const std::lock_guard lock(table().mutex);
  const auto entry = table().by_end.upper_bound(address_of(address));
  const bool inside = entry != table().by_end.end() && entry->second.begin <= address_of(address) &&
                      bytes <= entry->first - address_of(address);
  if (!inside) return nullptr;
  if (user) entry->second.users.note(user);
  return entry->second.driver;
}

const Driver* Registration::overlapping(const void* address, std::size_t bytes) {
  const std::lock_guard lock(table().mutex);
  return table().overlapping(address, bytes);
}

}  // namespace yoke::detail
