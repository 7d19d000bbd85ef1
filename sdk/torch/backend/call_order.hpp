// The order in which one process group's collectives reach its communicator.
#pragma once

#include <c10/core/Event.h>

#include <condition_variable>
#include <deque>
#include <list>

#include "backend/group_communicator.hpp"
#include "backend/task_communicator.hpp"
#include "backend/work.hpp"

namespace torch_yoke {

struct Call {
  c10::intrusive_ptr<Work> work;
  CollectiveTask task;
  const char* name = "";
  c10::Device device = c10::kCPU;  // The task runs after the work on this device's current stream.
  Timeout timeout = Timeout(-1);   // If it is positive, it replaces the group's timeout.
  // If all of its tensors are on the device and it has no timeout, the call can be enqueued.
  bool is_on_device = false;
  std::vector<at::Tensor> inputs = {};  // Only such a call has them here.

  std::vector<at::Tensor> tensors() const {
    std::vector<at::Tensor> all = work->result();
    all.insert(all.end(), inputs.begin(), inputs.end());
    return all;
  }
};

// Decides which of PyTorch's tasks and Python's callbacks may call the communicator next. This
// comes before the communicator's OpSequencer, which keeps the one order of the collectives that
// have been called, but can't know of one that a queued task or a pending callback has yet to call.
//
// Tasks run one at a time: inline on the caller's thread, or from a queue on a worker thread.
//
// A future's callback may call collectives too. They take the position at which the callback was
// added, since all ranks agree on that, but not on when the future completes. ProcessGroupNCCL has
// the same order, because its futures complete at once. So adding a callback makes a reservation,
// and later tasks wait until the callback has returned.
//
// That wait is a deadlock if the callback itself waits for a later task: through a lock, a message,
// or a rank that calls two groups in the opposite order. So a reservation that blocks a task
// expires, unless some callback has called a collective of this group.
//
// Any thread may call any method.
class CallOrder {
 public:
  struct Queued {
    Call call;
    std::optional<c10::Event> inputs_ready;  // A call on the CPU has none.
  };

  // The timeout of `group` limits every wait for a callback. When the order can't be kept, `abort`
  // is called without the lock, and must lead to `mark_aborted`.
  CallOrder(const GroupCommunicator& group, std::function<void(const std::string&)> abort)
      : group_(group), abort_(std::move(abort)) {}

  // Returns whether the caller is to run its task now, and then call `end_inline`. A callback that
  // has a reservation always is, after waiting for its turn. Any other caller is only if it
  // `prefers_inline` and nothing is ahead of it. `callback` is 0 outside a callback.
  bool try_begin_inline(std::uint64_t callback, bool prefers_inline);
  void end_inline();

  // Calls `start_worker` first, under the lock, if the queue has no worker thread.
  void push(Queued queued, const std::function<void()>& start_worker);
  // Waits for a task and for its turn. Once the queue is closed and empty this returns nothing, and
  // the worker must exit.
  std::optional<Queued> pop();
  // The worker calls the first of these when the task has returned, and the second when it has also
  // completed the task's work and dropped its tensors.
  void mark_executed();
  void mark_ended();

  // Callbacks are numbered from 1, throughout the process.
  void reserve(std::uint64_t callback);
  void release(std::uint64_t callback);

  // These count the group's own callbacks and messages, for the waits below.
  void begin_callback();
  void end_callback();
  void begin_message();
  void end_message();

  // After an abort every task fails, so reservations no longer block any.
  void mark_aborted();
  // Lets the worker exit when the queue is empty.
  void close();
  // Waits for all tasks and callbacks if `waits` is set. Then calls `last` under the lock, so that
  // no task begins in between, and closes the queue.
  void shut_down(bool waits, const std::function<void()>& last);
  // Returns whether all tasks, callbacks and messages have ended within `limit`.
  bool wait_until_quiet(std::chrono::milliseconds limit);
  // Returns the number of tasks that have ended, or nothing if no task is pending.
  std::optional<std::uint64_t> progress_if_busy() const;

 private:
  using Lock = std::unique_lock<std::mutex>;
  using Seconds = std::chrono::duration<double>;
  struct Reservation {
    std::uint64_t callback;
    std::uint64_t queued_before;  // The callback's turn comes when this many queued tasks have run.
    bool has_expired = false;
  };

  // In these, `own` is the waiter's reservation, or null if the waiter is the head of the queue.
  void await_turn(Lock& lock, const Reservation* own);
  bool has_turn(const Reservation* own);
  Reservation* blocker_of(const Reservation* own);
  bool wait_for_progress(Lock& lock, const Reservation* own, Seconds limit);

  Seconds wait_limit(Seconds timeout) const;
  void expire(Reservation& reservation, Seconds limit);
  void abort_unlocked(Lock& lock, const std::string& reason);
  bool is_idle() const { return begun_ == ended_ && callbacks_ == 0; }

  const GroupCommunicator& group_;
  const std::function<void(const std::string&)> abort_;

  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Queued> queue_;
  // These two count all tasks, inline or queued.
  std::uint64_t begun_ = 0;
  std::uint64_t ended_ = 0;
  // These two count only the tasks that went through the queue.
  std::uint64_t queued_ = 0;
  std::uint64_t executed_ = 0;
  std::list<Reservation> reservations_;  // They are in the order in which callbacks were added.
  // A reservation may block a task for this long while the process is idle. The time halves with
  // each expiry, and is cleared for good once a callback has called a collective of this group.
  std::optional<Seconds> expiry_ = Seconds(5);
  int callbacks_ = 0;
  int messages_ = 0;
  bool has_worker_ = false;
  bool running_inline_ = false;
  bool has_idle_waiter_ = false;
  bool aborted_ = false;
  bool closed_ = false;
};

}  // namespace torch_yoke
