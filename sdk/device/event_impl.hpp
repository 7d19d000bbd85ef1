// The implementation of an Event: a point in a stream, and the failures that come before it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <list>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <vector>

#include "device/driver.hpp"
#include "device/launch_log.hpp"

namespace yoke::detail {

// How far a stream's host thread has come. Each task of that thread has an ID, which is its
// sequence number, counted from 1.
struct Progress {
  // Says whose work a task is: a communicator's number, or 0 for all other work.
  using Source = std::uint64_t;
  struct Failure {
    std::uint64_t task_id;  // The task that failed, or 0 for a failure on the device.
    Source source;
    Error error;
  };
  // The failures that the user has already seen: all up to the task `all`, and each source's up
  // to its own task ID.
  struct Reported {
    using TaskIds = std::map<Source, std::uint64_t>;
    std::uint64_t all = 0;
    std::shared_ptr<const TaskIds> by_source;  // Null if no source has an entry.
    std::shared_ptr<const void> copies;        // It counts the copies that events and tasks hold.
  };

  // The launches of one log that have no outcome yet, and that the stream has made or waits for.
  struct Launches {
    // A plan makes many launches in one task, which are those from `first` to `number`.
    struct Entry {
      std::uint64_t task_id;
      std::uint64_t first;
      std::uint64_t number;
    };
    std::shared_ptr<LaunchLog> log;
    Source source;  // It is 0 if the launches are another stream's.
    std::pmr::deque<Entry> list;
  };

  // The caller of these holds the mutex.
  //
  // Counts the next task as finished, and schedules the streams that were suspended until then.
  void finish_task();
  // Returns the first failure that `known` doesn't cover, or null.
  const Failure* first_failure(const Reported& known);
  Launches& launches_of(const std::shared_ptr<LaunchLog>& log, Source source);
  void add_launch(const Launch& launch, Source source, std::uint64_t task_id);
  // Drops the launches that have succeeded, and moves those that have failed to `failures`.
  void collect_launches();
  // Returns the last task up to which all outcomes are known.
  std::uint64_t last_known() const;
  // Called when `reported.all` has risen. Drops the failures that nothing can throw any more.
  void drop_reported_failures();

  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t issued = 0;
  std::uint64_t finished = 0;
  Reported reported{.by_source = nullptr, .copies = std::make_shared<char>()};
  std::vector<Failure> failures;  // They are in the order of their tasks.
  std::pmr::unsynchronized_pool_resource launch_memory;
  std::list<Launches> launches;
  // Other streams that hold no thread until this one has finished the task with that ID.
  std::multimap<std::uint64_t, ThreadPool::Job*> suspended;

 private:
  // Copies of an earlier `reported`, which may throw the failures of the tasks in a range.
  struct EarlierCopies {
    std::weak_ptr<const void> copies;
    std::uint64_t after;
    std::uint64_t last;
  };
  std::vector<EarlierCopies> earlier_;
  std::uint64_t dropped_through_ = 0;  // The `reported.all` with which the present copies began.
};

// The stream whose task or callback this thread is running, or null if there is none.
extern thread_local const Progress* running_stream;

// An event is reached when the stream's host thread has finished the tasks before it and, if the
// plugin has streams, the device has passed the plugin's event.
class EventImpl {
 public:
  EventImpl(Driver& driver, std::shared_ptr<Progress> progress, bool timed)
      : driver_(driver), progress_(std::move(progress)), timed_(timed) {}
  EventImpl(const EventImpl&) = delete;
  EventImpl& operator=(const EventImpl&) = delete;
  ~EventImpl();

  // Returns whether the host thread has reached the event, so that only the device's work can
  // remain.
  bool host_done() const;
  // Works like `host_done`, but if it returns false, `waiting` is scheduled when that changes.
  bool host_done_or_suspend(ThreadPool::Job& waiting) const;
  // Both throw the first failure before the event.
  bool ready() const;
  void wait() const;
  // These work like `ready` and `wait`, but count a failure as having passed the event.
  bool passed() const noexcept;
  void wait_until_passed() const noexcept;

  double seconds_since(const EventImpl& start) const;

 private:
  friend class StreamImpl;
  // Those of one log's launches before the event that had no outcome yet when it was recorded.
  struct PendingLaunches {
    std::shared_ptr<LaunchLog> log;
    std::uint64_t first;
    std::uint64_t last;
    bool are_own;  // They are on this stream, and not on one that it waits for.
  };

  void note_device_failure(const Error& error) const;
  std::optional<Progress::Failure> host_failure() const;
  void wait_for_host() const;
  void wait_for_device() const;
  bool query_device() const;
  // Runs `ask` on the device, and then brings the logs of `launches_` up to date.
  template <class Ask>
  bool with_launches(const Ask& ask) const;

  Driver& driver_;
  std::shared_ptr<Progress> progress_;
  bool timed_;
  std::uint64_t task_id_ = 0;    // The last task before the event.
  Progress::Reported reported_;  // The failures that the event doesn't throw again.
  // These three are written before `host_done` becomes true.
  std::vector<PendingLaunches> launches_;
  YokeEvent plugin_event_ = nullptr;
  std::chrono::steady_clock::time_point time_;
};

}  // namespace yoke::detail
