// A process group's communicator, with PyTorch's conventions for timeouts and errors.
#pragma once

#include <c10/util/Exception.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <variant>
#include <yoke/communicator.hpp>

namespace torch_yoke {

// As in PyTorch, a timeout of 0 means no limit.
using Timeout = std::chrono::milliseconds;
inline constexpr const char* kGroupTimeout = "the group's timeout";

// A task makes calls on the communicator. If it throws a c10::Error, the other ranks' collective
// fails with that error's text.
using Task = std::function<void(yoke::Communicator&)>;

// A task throws this if its collective has succeeded, but this rank's tensor can't take the result.
// The other ranks are not told.
struct UnfitOutput : c10::ValueError {
  using ValueError::ValueError;
};

// A text blames the rank that aborts. Another group's error is passed on, as along a stream.
using AbortReason = std::variant<std::string, yoke::Error>;

// Runs tasks, and turns their failures into PyTorch's exceptions. Any thread may call any method,
// but the caller must see to it that one task runs at a time.
class GroupCommunicator {
 public:
  // `global_ranks` is empty for the group of all ranks.
  GroupCommunicator(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks);

  // Throws once `release` has been called.
  std::shared_ptr<yoke::Communicator> get() const;
  // The communicator is destroyed when the caller and all running tasks have dropped it.
  std::shared_ptr<yoke::Communicator> release();

  // Returns the task's failure, or null. A positive `timeout` replaces the group's for this task.
  std::exception_ptr run(const Task& task, Timeout timeout);
  void abort(const AbortReason& reason) const;

  // Converts the error for PyTorch, and remembers its code if it is the group's first.
  std::exception_ptr record_failure(const yoke::Error& error);
  std::optional<yoke::ErrorCode> first_failure() const;
  // Returns the communicator's error, which no call may have met yet.
  std::optional<yoke::Error> error() const;

  Timeout timeout() const { return timeout_; }
  void set_timeout(Timeout timeout);
  const std::vector<std::int64_t>& global_ranks() const { return global_ranks_; }

 private:
  const std::vector<std::int64_t> global_ranks_;
  std::atomic<Timeout> timeout_;

  mutable std::mutex mutex_;
  std::shared_ptr<yoke::Communicator> communicator_;
  std::optional<yoke::ErrorCode> first_failure_;
};

// Converts a timeout for Yoke, which has no value for "no limit".
double seconds_in(Timeout timeout);

// Whether the other ranks would wait for this rank unless it aborts the group. That is so after a
// local failure that the communicator never saw, such as a device's fault.
bool needs_abort(const yoke::Error& error);

// Makes a DistBackendError, whose text also gives the global rank of each rank at fault. PyTorch
// passes nothing but the text on to Python, so torch_yoke/_recovery/errors.py reads `ranks` from
// its start.
std::exception_ptr as_torch_error(const yoke::Error& error,
                                  const std::vector<std::int64_t>& global_ranks);

}  // namespace torch_yoke
