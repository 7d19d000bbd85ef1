#include "transport/ipc/exporter.hpp"

#include "base/immortal.hpp"
#include "base/text.hpp"
#include "memory/caching_allocator.hpp"
#include "transport/ipc/ipc_server.hpp"

namespace yoke::detail {
namespace {

// How long a recall waits for an answer. After that the segment waits for the next recall, and
// no recall waits for that importer until it has been heard from.
constexpr Seconds kRecallLimit{0.5};

// Asks an importer to close a segment. One that has died counts as having done so.
ExportHandle::Revocation recall(const PublicKey& importer, std::uint64_t segment) {
  using enum ExportHandle::Revocation;
  IpcServer& server = IpcServer::instance();
  if (server.is_silent(importer)) return refused;
  const auto [status, reply] = server.call(importer, Service::close_segment, segment, kRecallLimit);
  if (status == IpcStatus::silent) server.suspect(importer);
  if (status != IpcStatus::answered) return status == IpcStatus::gone ? done : refused;
  return record_from<RecallAnswer>(reply.bytes) == RecallAnswer::closed ? done : closing;
}

class SegmentExport;

struct ExportTable {
  ExportTable();
  std::mutex mutex;
  std::map<std::uint64_t, SegmentExport*> open;
};

ExportTable& exports() { return immortal<ExportTable>(); }

class SegmentExport final : public ExportHandle {
 public:
  explicit SegmentExport(const Segment& segment) : segment_(segment) {
    store_text(description_.plugin, driver().plugin().name());
    description_.bytes = segment.size();
    description_.share = {sizeof(YokeShare), -1, {}};
    reserve_standard_descriptors();
    const Outcome outcome = driver().call(driver().tables().sharing.export_memory,
                                          &segment.allocation.memory, &description_.share);
    exported_ = outcome.ok();
    if (exported_) return;
    log(Level::info, "{} won't share memory: {}", driver().name(), outcome.text());
    warn_of_staging(driver(), "an export failed: " + outcome.text());
  }

  bool exported() const { return exported_; }
  const ExportedSegment& description() const { return description_; }

  // The caller holds the export table's lock.
  IpcReply export_to(const PublicKey& importer) {
    // A long-lived segment would otherwise list every process that has ever been replaced.
    std::erase_if(importers_, [](const PublicKey& key) { return !is_trusted(key); });
    importers_.insert(importer);
    return {concatenate(bytes_of(description_)),
            Descriptor::duplicate(description_.share.descriptor)};
  }

  bool is_revocable() const override {
    const std::lock_guard lock(exports().mutex);
    return std::ranges::none_of(importers_, IpcServer::is_silent);
  }

  // The caller holds the export table's lock.
  void set_timeout(Seconds timeout) { timeout_ = timeout; }

  // It is half the timeout, so that this rank isn't blamed along with the one that has stopped.
  Seconds longest_wait() const override {
    const std::lock_guard lock(exports().mutex);
    return std::ranges::any_of(importers_, IpcServer::is_dropped) ? Seconds(0) : timeout_ / 2;
  }

  Revocation revoke() noexcept override {
    if (!exported_) return Revocation::done;
    try {
      {
        const std::lock_guard lock(exports().mutex);
        exports().open.erase(segment_.id);
      }
      Revocation worst = Revocation::done;
      std::erase_if(importers_, [&](const PublicKey& importer) {
        const Revocation answer = recall(importer, segment_.id);
        worst = std::max(worst, answer);
        return answer == Revocation::done;
      });
      if (worst != Revocation::done) return worst;
      exported_ = false;
      driver()
          .call(driver().tables().sharing.unexport_memory, &segment_.allocation.memory,
                &description_.share)
          .check(driver().name(), "ending the sharing of memory");
    } catch (const std::exception& error) {
      log(Level::warning, "{}", error.what());
    }
    return exported_ ? Revocation::refused : Revocation::done;
  }

 private:
  Driver& driver() const { return segment_.owner.driver(); }

  const Segment& segment_;
  ExportedSegment description_{};
  bool exported_;
  Seconds timeout_{0};
  std::set<PublicKey> importers_;
};

ExportTable::ExportTable() {
  IpcServer::instance().provide(Service::import_segment, [this](const IpcRequest& request) {
    const std::lock_guard lock(mutex);
    const auto handle = open.find(request.id);
    return handle != open.end() ? handle->second->export_to(request.caller) : IpcReply{};
  });
}

// The caller holds the export table's lock.
SegmentExport& handle_of(Segment& segment) {
  if (!segment.export_handle) {
    auto handle = std::make_unique<SegmentExport>(segment);
    if (handle->exported()) exports().open[segment.id] = handle.get();
    segment.export_handle = std::move(handle);
  }
  return static_cast<SegmentExport&>(*segment.export_handle);
}

}  // namespace

bool export_segment(Segment& segment, Seconds timeout) {
  if (!segment.owner.driver().tables().has_sharing()) return false;
  const std::lock_guard lock(exports().mutex);
  SegmentExport& handle = handle_of(segment);
  handle.set_timeout(timeout);
  return handle.exported();
}

const ExportedSegment* export_of(Segment& segment) {
  const std::lock_guard lock(exports().mutex);
  const SegmentExport& handle = handle_of(segment);
  return handle.exported() ? &handle.description() : nullptr;
}

void warn_of_staging(const Driver& driver, std::string_view cause) {
  if (driver.info().host_addressable || !log_enabled(Level::warning)) return;
  static std::mutex mutex;
  static auto* const logged = new std::set<std::pair<const Driver*, std::string>>;
  const std::lock_guard lock(mutex);
  if (!logged->emplace(&driver, cause).second) return;
  log(Level::warning, "{}: data between ranks goes through the host, which is slower: {}",
      driver.name(), cause);
}

}  // namespace yoke::detail
