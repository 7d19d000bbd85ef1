#include "transport/ipc/importer.hpp"

#include "base/log.hpp"
#include "base/text.hpp"
#include "transport/ipc/exporter.hpp"
#include "transport/ipc/import_cache.hpp"
#include "transport/ipc/staging_warning.hpp"

namespace yoke::detail {
namespace {

// Returns whether `allocation` now holds the segment.
bool open_offer(const IpcReply& reply, Driver& driver, Allocation& allocation) {
  auto offer = record_from<SegmentOffer>(reply.bytes);
  if (!offer || load_text(offer->plugin) != driver.plugin().name()) return false;
  if (offer->share.descriptor >= 0 && !reply.descriptor) {
    warn_of_staging(driver, "this process has no file descriptor to spare for an import");
    return false;
  }
  offer->share.descriptor = reply.descriptor.get();
  allocation.memory.bytes = offer->bytes;
  const Outcome outcome =
      driver.call(driver.tables().sharing.import_memory, &offer->share, &allocation.memory);
  log(outcome.ok() ? Level::debug : Level::info, "{}: opening {} of another rank's: {}",
      driver.name(), format_bytes(offer->bytes), outcome.text());
  if (!outcome.ok()) warn_of_staging(driver, "an import failed: " + outcome.text());
  return outcome.ok();
}

}  // namespace

IpcImporter::IpcImporter(std::vector<PublicKey> lenders) : lenders_(std::move(lenders)) {
  made_.set();
  IpcImportCache::instance().add_user(lenders_);
}

IpcImporter::~IpcImporter() {
  if (!made_.inherited()) IpcImportCache::instance().remove_user(lenders_);
}

void IpcImporter::close_idle() { IpcImportCache::instance().close_idle(lenders_); }

ImportedSegment IpcImporter::borrow(int lender, std::uint64_t id, Driver& driver, Seconds timeout) {
  if (!driver.tables().has_sharing()) return nullptr;
  const PublicKey& key = lenders_[static_cast<std::size_t>(lender)];
  // Staging costs a discrete device far more than it does the host. Both limits are well inside the
  // timeout, so that ranks waiting for this one don't blame it.
  const Seconds limit = std::min(timeout / 4, Seconds(driver.info().host_addressable ? 0.05 : 1));
  const auto open = [&](Allocation& allocation) {
    using Opened = IpcImportCache::Opened;
    try {
      const auto result = IpcServer::instance().ask(key, Service::borrow_segment, id, limit);
      if (result.status == IpcServer::Result::Status::answered)
        return open_offer(result.reply, driver, allocation) ? Opened::yes : Opened::never;
      const bool is_late = result.status == IpcServer::Result::Status::silent;
      warn_of_staging(driver, is_late ? "another rank did not hand over its memory in time"
                                      : "another rank could not be asked for its memory");
    } catch (const std::exception& error) {
      log(Level::info, "cannot open another rank's memory: {}", error.what());
      warn_of_staging(driver, error.what());
    }
    return Opened::not_now;
  };
  return IpcImportCache::instance().find_or_open({key, id, &driver}, limit, std::cref(open));
}

}  // namespace yoke::detail
