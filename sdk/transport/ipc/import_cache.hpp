// The segments of other processes that this process has open, for all its communicators.
#pragma once

#include <condition_variable>
#include <deque>

#include "base/immortal.hpp"
#include "device/driver.hpp"
#include "transport/ipc/ipc_server.hpp"

namespace yoke::detail {

// While anyone holds one of these, the segment stays open and its owner's recall is refused.
using ImportedSegment = std::shared_ptr<const Allocation>;

// Closing an import may wait for all of a device's streams, as HIP's does. So on a device with
// streams, a thread of the cache's closes it with no lock held, and nobody else waits for long.
// Any thread may call any method.
class IpcImportCache {
 public:
  static IpcImportCache& instance() { return immortal<IpcImportCache>(); }
  IpcImportCache();

  struct Key {
    PublicKey exporter;
    std::uint64_t id;
    Driver* driver;
    auto operator<=>(const Key&) const = default;
  };
  // The cache remembers `never`, and asks again after `not_now`.
  enum class Opened { yes, never, not_now };
  // Calls `open`, which doesn't throw, unless the answer is known. Returns null if the segment
  // isn't opened, or if an earlier import of it is still being closed after `limit`.
  ImportedSegment find_or_open(const Key& key, Seconds limit,
                               const std::function<Opened(Allocation&)>& open);

  // An exporter's segments are closed when its last user is removed.
  void add_user(std::span<const PublicKey> exporters);
  void remove_user(std::span<const PublicKey> exporters);
  // Begins to close what no call is reading.
  void close_idle(std::span<const PublicKey> exporters);

 private:
  struct Import {
    enum class State { opening, open, refused, closing } state = State::opening;
    Allocation allocation;
  };
  using Imports = std::map<Key, std::shared_ptr<Import>>;

  IpcReply answer_recall(const IpcRequest& request);
  // These need the lock. `close` returns the next entry, and leaves one that is in use alone.
  Imports::iterator close(Imports::iterator entry);
  void close_all_of(const PublicKey& exporter);

  [[noreturn]] void serve_closing();
  void await_closing();

  ProcessMark made_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Imports imports_;
  std::map<PublicKey, int> users_;
  std::deque<Imports::iterator> closing_;  // The thread is closing the front one.
  bool has_thread_ = false;
};

}  // namespace yoke::detail
