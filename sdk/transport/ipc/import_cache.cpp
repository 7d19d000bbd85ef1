#include "transport/ipc/import_cache.hpp"

#include <cstdlib>

#include "device/event_impl.hpp"
#include "transport/ipc/exporter.hpp"

namespace yoke::detail {
namespace {

// A quarter of the mappings that Linux allows a process by default.
constexpr std::size_t kMostOpen = 16384;
// A program that is ending should not unload the vendor's runtime while an import is being closed.
// But the close may be waiting for a parked stream, and that stream for this very thread.
constexpr Seconds kLongestCloseWait{1};

void unimport(Driver& driver, const Allocation& allocation) {
  driver.call_quietly(driver.tables().sharing.unimport_memory, &allocation.memory);
}

}  // namespace

IpcImportCache::IpcImportCache() {
  made_.set();
  IpcServer::instance().provide(
      Service::close_segment, [this](const IpcRequest& request) { return answer_recall(request); });
}

ImportedSegment IpcImportCache::find_or_open(const Key& key, Seconds limit,
                                             const std::function<Opened(Allocation&)>& open) {
  using State = Import::State;
  std::unique_lock lock(mutex_);
  auto known = imports_.end();
  const auto is_not_closing = [&] {
    known = imports_.find(key);
    return known == imports_.end() || known->second->state != State::closing;
  };
  if (!is_not_closing() && !changed_.wait_for(lock, limit, is_not_closing)) {
    warn_of_staging(*key.driver, "an earlier import of the same memory is still being closed");
    return nullptr;
  }
  if (known != imports_.end()) {
    const auto import = known->second;
    changed_.wait(lock, [&] { return import->state != State::opening; });
    return import->state == State::open ? ImportedSegment(import, &import->allocation) : nullptr;
  }
  if (imports_.size() >= kMostOpen + closing_.size()) {
    for (auto entry = imports_.begin(); entry != imports_.end();) entry = close(entry);
  }
  if (key.driver->tables().has_streams() && !has_thread_) {
    start_thread("yoke-unimport", [this] { serve_closing(); }).detach();
    has_thread_ = true;
    // Registered after the vendor's runtime has registered its own, so it runs before that.
    std::atexit([] { instance().await_closing(); });
  }
  // Entered before asking, so that a recall in between finds it in use.
  const auto import = imports_[key] = std::make_shared<Import>();
  lock.unlock();
  const Opened opened = open(import->allocation);
  lock.lock();
  import->state = opened == Opened::yes ? State::open : State::refused;
  changed_.notify_all();
  if (opened == Opened::not_now) imports_.erase(key);
  return opened == Opened::yes ? ImportedSegment(import, &import->allocation) : nullptr;
}

void IpcImportCache::add_user(std::span<const PublicKey> exporters) {
  const std::lock_guard lock(mutex_);
  for (const PublicKey& exporter : exporters) ++users_[exporter];
}

void IpcImportCache::remove_user(std::span<const PublicKey> exporters) {
  bool began_closing = false;
  {
    const std::lock_guard lock(mutex_);
    for (const PublicKey& exporter : exporters) {
      if (--users_[exporter] > 0) continue;
      users_.erase(exporter);
      close_all_of(exporter);
      began_closing = true;
    }
  }
  // A stream's own thread may have parked that stream.
  if (began_closing && running_stream == nullptr) await_closing();
}

void IpcImportCache::close_idle(std::span<const PublicKey> exporters) {
  const std::lock_guard lock(mutex_);
  for (const PublicKey& exporter : exporters) close_all_of(exporter);
}

IpcReply IpcImportCache::answer_recall(const IpcRequest& request) {
  const std::lock_guard lock(mutex_);
  const Key first{request.caller, request.id, nullptr};
  const auto end = imports_.lower_bound({first.exporter, first.id + 1, nullptr});
  for (auto entry = imports_.lower_bound(first); entry != end;) entry = close(entry);
  RecallAnswer answer = RecallAnswer::closed;
  for (auto entry = imports_.lower_bound(first); entry != end; ++entry) {
    if (entry->second->state != Import::State::closing) return {};
    answer = RecallAnswer::closing;
  }
  return {Bytes{static_cast<std::byte>(answer)}, {}};
}

IpcImportCache::Imports::iterator IpcImportCache::close(Imports::iterator entry) {
  Import& import = *entry->second;
  Driver& driver = *entry->first.driver;
  if (entry->second.use_count() > 1 || import.state == Import::State::closing) return ++entry;
  if (import.state == Import::State::open && driver.tables().has_streams()) {
    import.state = Import::State::closing;
    closing_.push_back(entry);
    driver.add_unimports(1);
    changed_.notify_all();
    return ++entry;
  }
  if (import.state == Import::State::open) unimport(driver, import.allocation);
  return imports_.erase(entry);
}

void IpcImportCache::close_all_of(const PublicKey& exporter) {
  auto entry = imports_.lower_bound({exporter, 0, nullptr});
  while (entry != imports_.end() && entry->first.exporter == exporter) entry = close(entry);
}

void IpcImportCache::serve_closing() {
  std::unique_lock lock(mutex_);
  for (;;) {
    changed_.wait(lock, [this] { return !closing_.empty(); });
    const Imports::iterator entry = closing_.front();
    lock.unlock();
    unimport(*entry->first.driver, entry->second->allocation);
    entry->first.driver->add_unimports(-1);
    lock.lock();
    closing_.pop_front();
    imports_.erase(entry);
    changed_.notify_all();
  }
}

void IpcImportCache::await_closing() {
  if (made_.inherited()) return;
  std::unique_lock lock(mutex_);
  changed_.wait_for(lock, kLongestCloseWait, [this] { return closing_.empty(); });
}

}  // namespace yoke::detail
