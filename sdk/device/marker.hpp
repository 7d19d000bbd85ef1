// A point in a queue, and the failures that come before it.
#pragma once

#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <vector>

#include "device/driver.hpp"

namespace yoke::detail {

// How far a queue's thread has come. Its tasks have tickets from 1 up.
struct Progress {
  struct Failure {
    std::uint64_t ticket;
    Error error;
  };

  std::mutex mutex;
  std::condition_variable changed;
  std::uint64_t issued = 0;
  std::uint64_t finished = 0;
  std::uint64_t reported = 0;  // The user has been told of the failures up to this ticket.
  std::vector<Failure> failures;
};

// The progress of the queue whose thread this is, or null on any other thread.
extern thread_local const Progress* current_queue;

// A marker is reached when the queue's thread has finished the tasks before it and, where the
// plugin has streams, the device has passed its event.
class Marker {
 public:
  Marker(Driver& driver, std::shared_ptr<Progress> progress, bool timed)
      : driver_(driver), progress_(std::move(progress)), timed_(timed) {}
  Marker(const Marker&) = delete;
  Marker& operator=(const Marker&) = delete;
  ~Marker();

  // Whether the host has done its part, so that only the device's work can remain.
  bool settled() const;
  // Both throw the first failure before the marker.
  bool ready() const;
  void wait() const;
  // As above, but a failure counts as having passed.
  bool passed() const noexcept;
  void wait_until_passed() const noexcept;

  double seconds_since(const Marker& start) const;

 private:
  friend class Queue;
  std::optional<Error> host_failure() const;
  void wait_for_host() const;
  void wait_for_device() const;

  Driver& driver_;
  std::shared_ptr<Progress> progress_;
  bool timed_;
  std::uint64_t after_ = 0;   // It covers the tickets above this one,
  std::uint64_t ticket_ = 0;  // up to this one.
  // Written before the marker is settled.
  YokeEvent event_ = nullptr;
  std::chrono::steady_clock::time_point time_;
};

}  // namespace yoke::detail
