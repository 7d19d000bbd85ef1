// What has become of the collectives that one rank has launched on a device. They have no task on
// their streams' host threads, so streams and requests read their outcomes here.
#pragma once

#include <yoke/error.hpp>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

namespace yoke::detail {

// Launches are numbered from 1, and end in that order. If one fails, all later ones do. The log
// outlives its backend, and any thread may call any method.
class LaunchLog {
 public:
  // `update` asks the device how far it has come, and calls the two methods that record it.
  explicit LaunchLog(std::function<void()> update) : update_(std::move(update)) {}

  // Runs the backend's `update`, on one thread at a time.
  void update();
  // The backend calls this before it is destroyed.
  void detach();
  bool is_detached() const { return is_detached_; }

  // A launch's failure must be recorded before its end is.
  void fail_from(std::uint64_t launch, const Error& error);
  void end_through(std::uint64_t launch);

  // These answer as of the last update. A launch that has ended no longer uses the user's memory,
  // but one may be known to fail before that.
  std::uint64_t last_ended() const { return ended_; }
  bool has_ended(std::uint64_t launch) const { return launch <= ended_; }
  bool has_failed(std::uint64_t launch) const { return launch >= first_failed_; }
  bool has_any_failed() const { return first_failed_ != UINT64_MAX; }
  // Call this only if some launch has failed.
  const Error& error() const { return *error_; }

  // Updates the log until the launch has ended, or until `gives_up` returns true.
  void wait(std::uint64_t launch, const std::function<bool()>& gives_up = nullptr);

  // The first launch that will never end by itself, since its stream has failed on the device.
  struct StreamFailure {
    std::uint64_t launch;
    Error error;
  };
  // Records that for the launches from `first` to `last`, unless they have ended.
  void note_stream_failure(std::uint64_t first, std::uint64_t last, const Error& error);
  std::optional<StreamFailure> stream_failure() const;

 private:
  std::mutex update_mutex_;
  std::function<void()> update_;
  std::atomic<bool> is_detached_{false};
  std::atomic<std::uint64_t> ended_{0};
  std::atomic<std::uint64_t> first_failed_{UINT64_MAX};
  std::unique_ptr<const Error> error_;
  mutable std::mutex stream_failure_mutex_;
  std::optional<StreamFailure> stream_failure_;
};

// One launch. Its log is null if there is none.
struct Launch {
  std::shared_ptr<LaunchLog> log;
  std::uint64_t number = 0;
};

}  // namespace yoke::detail
