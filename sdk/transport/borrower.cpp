#include "transport/borrower.hpp"

#include <condition_variable>

#include "base/log.hpp"
#include "base/text.hpp"
#include "transport/endpoint.hpp"
#include "transport/lender.hpp"

namespace yoke::detail {
namespace {

// A quarter of the mappings that Linux allows a process by default.
constexpr std::size_t kMostOpen = 16384;

// Holds nothing while it is being opened, and after a refusal.
struct Import {
  Import() = default;
  Import(const Import&) = delete;
  Import& operator=(const Import&) = delete;
  ~Import() {
    if (driver != nullptr)
      driver->call_quietly(driver->tables().sharing.unimport_memory, &allocation.memory);
  }

  Allocation allocation;
  Driver* driver = nullptr;
  bool opening = true;
};

struct Key {
  Address::Token lender;
  std::uint64_t id;
  Driver* driver;
  auto operator<=>(const Key&) const = default;
};

struct Cache {
  Cache() {
    Endpoint::instance().provide(Service::return_segment, [this](const Question& question) {
      const std::lock_guard lock(mutex);
      return close(question.asker.name, question.id, question.id + 1) ? Reply{Bytes(1), {}}
                                                                      : Reply{};
    });
  }

  // Closes a lender's segments with ids in [first, end). False if one is in use.
  bool close(const Address::Token& lender, std::uint64_t first, std::uint64_t end) {
    bool all = true;
    const auto stop = open.lower_bound({lender, end, nullptr});
    for (auto entry = open.lower_bound({lender, first, nullptr}); entry != stop;) {
      const bool idle = entry->second.use_count() == 1;
      entry = idle ? open.erase(entry) : std::next(entry);
      all = all && idle;
    }
    return all;
  }

  std::mutex mutex;
  std::condition_variable opened;
  std::map<Key, std::shared_ptr<Import>> open;
  std::map<Address::Token, int> users;
};

Cache& cache() {
  static auto* const instance = new Cache;
  return *instance;
}

// Returns whether the import holds the segment.
bool open_offer(const Reply& reply, Driver& driver, Import& import) {
  auto offer = record_from<SegmentOffer>(reply.bytes);
  if (!offer || load_text(offer->plugin) != driver.plugin().name()) return false;
  if (offer->share.descriptor >= 0 && !reply.descriptor) return false;
  offer->share.descriptor = reply.descriptor.get();
  import.allocation.memory.bytes = offer->bytes;
  const Outcome outcome =
      driver.call(driver.tables().sharing.import_memory, &offer->share, &import.allocation.memory);
  log(outcome.ok() ? Level::debug : Level::info, "{}: opening {} of another rank's: {}",
      driver.name(), format_bytes(offer->bytes), outcome.text());
  return outcome.ok();
}

}  // namespace

Borrower::Borrower(std::vector<Address> lenders) : lenders_(std::move(lenders)) {
  made_.set();
  const std::lock_guard lock(cache().mutex);
  for (const Address& lender : lenders_) ++cache().users[lender.name];
}

Borrower::~Borrower() {
  if (made_.inherited()) return;
  const std::lock_guard lock(cache().mutex);
  for (const Address& lender : lenders_) {
    if (--cache().users[lender.name] > 0) continue;
    cache().users.erase(lender.name);
    cache().close(lender.name, 0, UINT64_MAX);
  }
}

void Borrower::close_idle() {
  const std::lock_guard lock(cache().mutex);
  for (const Address& lender : lenders_) cache().close(lender.name, 0, UINT64_MAX);
}

Borrowed Borrower::borrow(int lender, std::uint64_t id, Driver& driver, Seconds timeout) {
  if (!driver.tables().has_sharing()) return nullptr;
  const Address& address = lenders_[static_cast<std::size_t>(lender)];
  const Key key{address.name, id, &driver};
  std::unique_lock lock(cache().mutex);
  auto& open = cache().open;
  if (const auto known = open.find(key); known != open.end()) {
    const auto import = known->second;
    cache().opened.wait(lock, [&] { return !import->opening; });
    return import->driver != nullptr ? Borrowed(import, &import->allocation) : nullptr;
  }
  if (open.size() >= kMostOpen) {
    std::erase_if(open, [](const auto& entry) { return entry.second.use_count() == 1; });
  }
  // Entered before asking, so that a recall in between finds it in use.
  const auto import = open[key] = std::make_shared<Import>();
  lock.unlock();

  // Staging costs a discrete device far more than it does the host. Both limits are well inside the
  // timeout, so that ranks waiting for this one don't blame it.
  const Seconds limit = std::min(timeout / 4, Seconds(driver.info().host_addressable ? 0.05 : 1));
  bool opened = false;
  bool lasting = false;
  try {
    const auto result = Endpoint::instance().ask(address, Service::borrow_segment, id, limit);
    lasting = result.status == Endpoint::Result::Status::answered;
    opened = lasting && open_offer(result.reply, driver, *import);
  } catch (const std::exception& error) {
    log(Level::info, "cannot open another rank's memory: {}", error.what());
  }
  lock.lock();
  import->opening = false;
  cache().opened.notify_all();
  if (!lasting) open.erase(key);
  if (!opened) return nullptr;
  import->driver = &driver;
  return {import, &import->allocation};
}

}  // namespace yoke::detail
