#include "transport/ipc/exporter.hpp"

#include "base/immortal.hpp"
#include "base/text.hpp"
#include "memory/caching_allocator.hpp"
#include "transport/ipc/ipc_server.hpp"

namespace yoke::detail {
namespace {

// How long a recall waits for an importer. After that the segment waits for the next recall, and
// no recall waits for that importer until it has been heard from.
constexpr Seconds kRecallLimit{0.5};

// Asks an importer to close a segment. Returns whether it has done so, or has died.
bool has_closed(const PublicKey& importer, std::uint64_t segment, bool patient) {
  IpcServer& server = IpcServer::instance();
  if (server.is_silent(importer)) return false;
  Deadline deadline(kRecallLimit);
  for (std::chrono::microseconds pause{50};; pause *= 2) {
    const auto [status, reply] =
        server.call(importer, Service::close_segment, segment, kRecallLimit - deadline.elapsed());
    if (status == IpcStatus::silent) server.suspect(importer);
    if (status != IpcStatus::answered) return status == IpcStatus::gone;
    if (record_from<RecallAnswer>(reply.bytes) == RecallAnswer::closed) return true;
    if (!patient || deadline.expired()) return false;
    std::this_thread::sleep_for(std::min<Seconds>(pause, Deadline::kTick));
  }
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

  // The caller holds the export table's lock.
  IpcReply export_to(const PublicKey& importer) {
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

  bool revoke(bool patient) noexcept override {
    if (!exported_) return true;
    try {
      {
        const std::lock_guard lock(exports().mutex);
        exports().open.erase(segment_.id);
      }
      std::erase_if(importers_, [&](const PublicKey& importer) {
        return has_closed(importer, segment_.id, patient);
      });
      if (!importers_.empty()) return false;
      exported_ = false;
      driver()
          .call(driver().tables().sharing.unexport_memory, &segment_.allocation.memory,
                &description_.share)
          .check(driver().name(), "ending the sharing of memory");
    } catch (const std::exception& error) {
      log(Level::warning, "{}", error.what());
    }
    return !exported_;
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

}  // namespace

bool export_segment(Segment& segment, Seconds timeout) {
  if (!segment.owner.driver().tables().has_sharing()) return false;
  const std::lock_guard lock(exports().mutex);
  if (!segment.export_handle) {
    auto handle = std::make_unique<SegmentExport>(segment);
    if (handle->exported()) exports().open[segment.id] = handle.get();
    segment.export_handle = std::move(handle);
  }
  auto& handle = static_cast<SegmentExport&>(*segment.export_handle);
  handle.set_timeout(timeout);
  return handle.exported();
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
