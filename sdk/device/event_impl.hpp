// A point in a queue, and the failures that come before it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "device/driver.hpp"

namespace yoke::detail {

// How far a queue's thread has come. Its tasks have tickets from 1 up.
struct Progress {
  // Whose failure it is: a communicator's number, or 0 for all other work.
  using Source = std::uint64_t;
  struct Failure {
    std::uint64_t ticket;  // 0 for the device's.
    Source source;
    Error error;
  };
  // The user has been told of the failures up to these tickets.
  struct Reported {
    using Tickets = std::map<Source, std::uint64_t>;
    std::uint64_t all = 0;
    std::shared_ptr<const Tickets> by_source;  // May be null.
  };

  // The first that isn't among those, or null. Under the mutex.
  const Failure* first_failure(const Reported& known) const;

  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t issued = 0;
  std::uint64_t finished = 0;
  Reported reported;
  std::vector<Failure> failures;
};

// The progress of the queue whose thread this is, or null on any other thread.
extern thread_local const Progress* running_stream;

// A marker is reached when the queue's thread has finished the tasks before it and, where the
// plugin has streams, the device has passed its event.
class EventImpl {
 public:
  EventImpl(Driver& driver, std::shared_ptr<Progress> progress, bool timed)
      : driver_(driver), progress_(std::move(progress)), timed_(timed) {}
  EventImpl(const EventImpl&) = delete;
  EventImpl& operator=(const EventImpl&) = delete;
  ~EventImpl();

  // Whether the host has done its part, so that only the device's work can remain.
  bool host_done() const;
  // Both throw the first failure before the marker.
  bool ready() const;
  void wait() const;
  // As above, but a failure counts as having passed.
  bool passed() const noexcept;
  void wait_until_passed() const noexcept;

  double seconds_since(const EventImpl& start) const;

 private:
  friend class StreamImpl;
  std::optional<Progress::Failure> host_failure() const;
  void wait_for_host() const;
  void wait_for_device() const;

  Driver& driver_;
  std::shared_ptr<Progress> progress_;
  bool timed_;
  std::uint64_t ticket_ = 0;     // It throws the failures up to this ticket,
  Progress::Reported reported_;  // but for these.
  // Written before the marker is settled.
  YokeEvent plugin_event_ = nullptr;
  std::chrono::steady_clock::time_point time_;
};

}  // namespace yoke::detail
