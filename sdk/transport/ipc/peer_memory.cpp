#include "transport/ipc/peer_memory.hpp"

#include "runtime/copy.hpp"
#include "transport/ipc/exporter.hpp"
#include "transport/ipc/staging_warning.hpp"

namespace yoke::detail {

ExportedBuffer::ExportedBuffer(const PointerInfo& place, std::size_t bytes, bool to_other_processes,
                               bool with_contents, Seconds timeout)
    : place_(place) {
  if (!to_other_processes || place.driver == nullptr) return;
  if (place.segment == nullptr && !place.host_addressable && place.driver->tables().has_sharing()) {
    try {
      stand_in_ = device(place.driver->name()).allocate(bytes);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory) throw;
      warn_of_staging(*place.driver,
                      "memory that Yoke didn't allocate is exported as a copy, and there is no "
                      "room for that");
      return;
    }
    place_ = locate(stand_in_.data(), bytes, "a stand-in");
    if (with_contents) copy(place_, place, bytes);
  }
  if (place_.segment != nullptr && lend(*place_.segment, timeout)) segment_ = place_.segment->id;
}

PeerMemory::PeerMemory(const ProcessTable& commons, const std::vector<int>& processes,
                       const std::atomic<double>& timeout)
    : timeout_(timeout) {
  std::vector<PublicKey> keys;
  for (const int process : processes) {
    if (process == commons.process()) neighbours_ |= only(static_cast<int>(keys.size()));
    keys.push_back(commons.card(process).public_key);
  }
  if (neighbours_ != first_ranks(static_cast<int>(processes.size()))) {
    borrower_.emplace(std::move(keys));
  }
}

std::optional<ImportedBuffer> PeerMemory::open(int rank, const BufferDescriptor& location,
                                               const PointerInfo& own, Driver& usual) {
  if (contains(neighbours_, rank)) {
    const PointerInfo& theirs = *location.place;
    const bool reachable = own.host_addressable
                               ? theirs.host_addressable
                               : theirs.driver != nullptr && own.driver->reaches(*theirs.driver);
    if (!reachable && own.driver != nullptr && theirs.driver != nullptr &&
        &own.driver->plugin() == &theirs.driver->plugin() &&
        own.driver->tables().sharing.enable_peer != nullptr) {
      warn_of_staging(*own.driver, "it has no peer access to " + theirs.driver->name());
    }
    return reachable ? std::optional(ImportedBuffer{theirs, nullptr}) : std::nullopt;
  }
  Driver& driver = own.driver != nullptr ? *own.driver : usual;
  if (!borrower_ || location.segment == 0 ||
      driver.info().host_addressable != own.host_addressable) {
    return std::nullopt;
  }
  ImportedSegment segment =
      borrower_->borrow(rank, location.segment, driver, Seconds(timeout_.load()));
  if (!segment) return std::nullopt;
  const PointerInfo place{.address = segment->base() + location.offset,
                          .driver = &driver,
                          .base = segment->base(),
                          .host_addressable = own.host_addressable,
                          .imported = segment.get()};
  return ImportedBuffer{place, std::move(segment)};
}

void PeerMemory::close_idle() {
  if (borrower_) borrower_->close_idle();
}

}  // namespace yoke::detail
