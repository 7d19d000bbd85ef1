#include "transport/ipc/peer_memory.hpp"

#include "base/text.hpp"
#include "runtime/copy.hpp"
#include "transport/ipc/exporter.hpp"

namespace yoke::detail {
namespace {

// Returns whether `allocation` now holds the segment.
bool import_from(const IpcReply& reply, Driver& driver, Allocation& allocation) {
  auto exported = record_from<ExportedSegment>(reply.bytes);
  if (!exported || load_text(exported->plugin) != driver.plugin().name()) return false;
  if (exported->share.descriptor >= 0 && !reply.descriptor) {
    warn_of_staging(driver, "this process has no file descriptor to spare for an import");
    return false;
  }
  exported->share.descriptor = reply.descriptor.get();
  allocation.memory.bytes = exported->bytes;
  const Outcome outcome =
      driver.call(driver.tables().sharing.import_memory, &exported->share, &allocation.memory);
  log(outcome.ok() ? Level::debug : Level::info, "{}: opening {} of another rank's: {}",
      driver.name(), format_bytes(exported->bytes), outcome.text());
  if (!outcome.ok()) warn_of_staging(driver, "an import failed: " + outcome.text());
  return outcome.ok();
}

// Null if the exporter refuses, or is silent or gone. The caller then stages the data, and finds
// out in its next wait.
ImportedSegment import_segment(const PublicKey& key, std::uint64_t id, Driver& driver,
                               Seconds timeout) {
  if (!driver.tables().has_sharing()) return nullptr;
  // Staging costs a discrete device far more than it does the host. Both limits are well inside the
  // timeout, so that ranks waiting for this one don't blame it.
  const Seconds limit = std::min(timeout / 4, Seconds(driver.info().host_addressable ? 0.05 : 1));
  const auto open = [&](Allocation& allocation) {
    using Opened = IpcImportCache::Opened;
    try {
      const auto result = IpcServer::instance().call(key, Service::import_segment, id, limit);
      if (result.status == IpcStatus::answered)
        return import_from(result.reply, driver, allocation) ? Opened::yes : Opened::never;
      const bool is_late = result.status == IpcStatus::silent;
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

}  // namespace

ExportedBuffer::ExportedBuffer(const PointerInfo& pointer, std::size_t bytes,
                               bool to_other_processes, bool with_contents, Seconds timeout)
    : pointer_(pointer) {
  if (!to_other_processes || pointer.driver == nullptr) return;
  if (pointer.segment == nullptr && !pointer.host_addressable &&
      pointer.driver->tables().has_sharing()) {
    try {
      copy_ = device(pointer.driver->name()).allocate(bytes);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::out_of_memory) throw;
      warn_of_staging(*pointer.driver,
                      "memory that Yoke didn't allocate is exported as a copy, and there is no "
                      "room for that");
      return;
    }
    pointer_ = locate(copy_.data(), bytes, "a copy");
    if (with_contents) copy(pointer_, pointer, bytes);
  }
  if (pointer_.segment != nullptr && export_segment(*pointer_.segment, timeout))
    segment_ = pointer_.segment->id;
}

PeerMemory::PeerMemory(std::vector<PublicKey> keys, LocalRankSet in_process)
    : keys_(std::move(keys)),
      in_process_(in_process),
      uses_cache_(std::popcount(in_process.bits) != std::ssize(keys_)) {
  if (uses_cache_) IpcImportCache::instance().add_user(keys_);
}

PeerMemory::~PeerMemory() {
  if (uses_cache_) IpcImportCache::instance().remove_user(keys_);
}

std::optional<ImportedBuffer> PeerMemory::open(LocalRank owner, const BufferDescriptor& buffer,
                                               const PointerInfo& output, Driver& fallback,
                                               Seconds timeout) {
  if (in_process_.contains(owner)) {
    const PointerInfo& theirs = *buffer.pointer;
    const bool reachable = output.host_addressable
                               ? theirs.host_addressable
                               : theirs.driver != nullptr && output.driver->reaches(*theirs.driver);
    if (!reachable && output.driver != nullptr && theirs.driver != nullptr &&
        &output.driver->plugin() == &theirs.driver->plugin() &&
        output.driver->tables().sharing.enable_peer != nullptr) {
      warn_of_staging(*output.driver, "it has no peer access to " + theirs.driver->name());
    }
    return reachable ? std::optional(ImportedBuffer{theirs, nullptr}) : std::nullopt;
  }
  Driver& driver = output.driver != nullptr ? *output.driver : fallback;
  if (buffer.segment == 0 || driver.info().host_addressable != output.host_addressable) {
    return std::nullopt;
  }
  ImportedSegment segment = import_segment(keys_[index_of(owner)], buffer.segment, driver, timeout);
  if (!segment) return std::nullopt;
  const PointerInfo pointer{.address = segment->base(),
                            .driver = &driver,
                            .base = segment->base(),
                            .host_addressable = output.host_addressable,
                            .imported = segment.get()};
  return ImportedBuffer{pointer + buffer.offset, std::move(segment)};
}

void PeerMemory::close_idle() {
  if (uses_cache_) IpcImportCache::instance().close_idle(keys_);
}

}  // namespace yoke::detail
