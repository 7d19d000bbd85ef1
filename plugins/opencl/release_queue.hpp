// Keeps releases and user events apart. The note to clSetUserEventStatus makes it undefined to
// release any object but an event while commands wait for a user event that is unset. It makes no
// exception for other queues or contexts, so this state is the process's.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <vector>

namespace yoke::opencl {

// Any thread may call this.
class ReleaseQueue {
 public:
  static ReleaseQueue& instance();

  // Runs `release` now if no user event is unset, and otherwise once the last has been set.
  void run(std::function<void()> release);
  // Waits for the releases that are put off or under way. It gives up after some seconds, since a
  // user event may be waiting for this very thread.
  void wait_for_pending();

  // Whether commands may wait for a new user event. If so, `user_event_set` must follow.
  bool add_user_event();
  // Runs the releases that were put off, if this event was the last.
  void user_event_set();

  // Refuses new user events until `allow_user_events`, for an object whose release can't be put
  // off. Returns false, with nothing done, if one is unset now or a release is under way.
  bool try_forbid_user_events();
  void allow_user_events();
  // Refuses all later user events. It is for a program that makes OpenCL calls of its own, and so
  // may release an object at any time.
  void forbid_user_events_for_good();

 private:
  void run_pending(std::unique_lock<std::mutex>& lock);

  std::mutex mutex_;
  std::condition_variable finished_;
  std::vector<std::function<void()>> deferred_;
  int running_ = 0;  // This counts the threads that are running releases.
  int unset_ = 0;
  int forbidders_ = 0;
  bool forbidden_for_good_ = false;
};

}  // namespace yoke::opencl
