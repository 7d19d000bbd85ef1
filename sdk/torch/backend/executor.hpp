// Runs one process group's collectives, messages and callbacks.
#pragma once

#include <unistd.h>

#include "backend/call_order.hpp"
#include "backend/callback_threads.hpp"
#include "backend/enqueued/calls.hpp"

namespace torch_yoke {

// It owns the group's threads. CallOrder says when a task may run, and GroupCommunicator runs it.
// Any thread may call any method.
class YOKE_API Executor : public std::enable_shared_from_this<Executor> {
 public:
  // `global_ranks` is empty for the group of all ranks.
  static std::shared_ptr<Executor> create(yoke::Communicator communicator, Timeout timeout,
                                          std::vector<std::int64_t> global_ranks);
  // This is collective. The duplicate orders its calls by itself, but an abort or a new timeout of
  // this executor applies to it too.
  std::shared_ptr<Executor> duplicate();

  // A `blocking` call is one whose caller is about to wait for it, so it may run on this thread.
  // Returns whether the call was enqueued on a stream. Such a call throws its failure here, and so
  // does one that a capture rules out.
  bool submit(Call call, bool blocking);
  // Runs a blocking call's task, which has no device, on this thread, and returns its failure or
  // null. If the task would have to be queued, this returns nothing, and the caller must submit it.
  std::optional<std::exception_ptr> try_run_inline(const CollectiveTask& task, Timeout timeout);
  // Submits the task, waits for it, and throws its failure.
  void run(const Task& task);
  // Starts a send or a receive, and completes the work when that ends. After a success,
  // `on_success` runs first, and returns the source rank.
  void start_message(const std::function<yoke::Request(yoke::Communicator&)>& start,
                     c10::intrusive_ptr<Work> work,
                     std::function<int(const yoke::Request&)> on_success);
  // Runs `callback` on another thread, after those that were added before. It may use any group, so
  // it gets a reservation in the CallOrder of each.
  void add_callback(std::function<void()> callback);
  // Returns the executor whose callback this thread is running, or null.
  static const Executor* of_running_callback();
  static bool is_worker_thread();
  static std::vector<std::shared_ptr<Executor>> all();

  // Whether this process is a forked child of the one that made the executor.
  bool is_inherited() const { return process_ != getpid(); }
  const GroupCommunicator& group() const { return group_; }
  EnqueuedCalls& enqueued() { return enqueued_; }
  // Throws if an enqueued call has failed, and the program hasn't been told.
  void throw_unreported_failure();
  // Waits for the enqueued calls whose results the program may use, and throws their unreported
  // failure. It is for a caller that is about to end the group, whose error is then no news.
  void finish_awaited_calls();
  void set_timeout(Timeout timeout);

  void abort(const AbortReason& reason);
  // Aborts only if some call is under way, since an abort also fails the other ranks' calls.
  void cancel_calls(const std::string& reason);
  // Waits for the collectives and their callbacks, and then destroys the communicator. It ends with
  // `throw_unreported_failure`.
  void shut_down();
  // Lets the worker thread exit once it has nothing to do.
  void close();

  // Returns a function that aborts each group which is busy now, and has completed no collective by
  // the time of that function's call.
  static std::function<void(const std::string&)> snapshot_collectives();
  // Aborts whatever is still pending in any group, and waits until no thread needs Python. Unless
  // the program has failed, its enqueued calls may first finish, since it takes them for done.
  static void drain_at_exit(bool has_failed);

 private:
  Executor(yoke::Communicator communicator, std::vector<std::int64_t> global_ranks);
  std::vector<std::shared_ptr<Executor>> duplicates() const;
  void run_on_host(Call call, bool is_inline);
  std::exception_ptr run_blocking(const CollectiveTask& task, c10::Device device, Timeout timeout);
  void push(Call call);
  void worker_loop();
  bool run_next();
  std::exception_ptr run_queued(const CallOrder::Queued& queued);
  const c10::Stream& side_stream_on(c10::Device device);
  void finish_message(const yoke::Request& request, const yoke::Error* error,
                      c10::intrusive_ptr<Work> work,
                      std::function<int(const yoke::Request&)> on_success);

  const pid_t process_ = getpid();
  GroupCommunicator group_;
  CallOrder order_;
  EnqueuedCalls enqueued_{group_};

  mutable std::mutex duplicates_mutex_;
  std::vector<std::weak_ptr<Executor>> duplicates_;

  std::unordered_map<c10::Device, c10::Stream> side_streams_;  // Only the worker uses these.
  CallbackThreads collective_callbacks_{CallbackThreads::Order::strict};
  CallbackThreads message_callbacks_{CallbackThreads::Order::loose};
};

}  // namespace torch_yoke
