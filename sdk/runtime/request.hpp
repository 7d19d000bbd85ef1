// The state that copies of a Request share.
#pragma once

#include <yoke/request.hpp>

#include <condition_variable>
#include <list>
#include <optional>

#include "device/stream_impl.hpp"

namespace yoke::detail {

// A call is completed in two stages. `settle` stores the result and may be called under a lock.
// `run_callbacks` follows, outside any lock.
class RequestState : public std::enable_shared_from_this<RequestState> {
 public:
  class Helper {
   public:
    // Lets a waiting thread make progress on the request. It may return before that has settled.
    virtual void wait_for(const RequestState& request) = 0;

   protected:
    ~Helper() = default;
  };

  static Request handle(std::shared_ptr<RequestState> state) {
    Request request;
    request.state_ = std::move(state);
    return request;
  }

  // Returns whether there are callbacks to run.
  bool settle(std::optional<Error> failure);
  // Runs the callbacks, and those that are chained to them, in a loop. Deep inside other callbacks,
  // they run only when the innermost has returned, so that no chain can exhaust the stack.
  void run_callbacks();

  // Says that the call goes on as that launch, and ends with it. Nobody settles it then, except for
  // a thread that asks for its outcome.
  void hand_over(Launch launch);

  bool settled() const { return settled_.load(); }
  bool is_awaited() const { return waiters_.load(std::memory_order_relaxed) != 0; }
  // Returns whether settling would wake a thread or run a callback.
  bool is_observed() {
    const std::lock_guard lock(mutex_);
    return is_awaited() || !callbacks_.empty();
  }
  // Returns the id of a thread that does nothing else until this has settled, or 0.
  pid_t blocked_thread() const { return blocked_thread_.load(); }

  // These are set before the user has the Request.
  // The stream whose host thread ends the call, as the task `task_id`.
  std::weak_ptr<StreamImpl> stream;
  std::uint64_t task_id = 0;
  Progress::Source source = 0;
  std::weak_ptr<Helper> helper;
  // The source rank of each receive is set before the request is settled.
  std::vector<int> sources;

 private:
  friend class yoke::Request;
  friend class yoke::Request::Waiter;
  struct Continuation {
    std::function<void(const Error*)> callback;
    std::shared_ptr<RequestState> result;
  };

  void run_callbacks_now();
  Launch launch();
  void settle_as(const Launch& ended);
  // Settles the request if its launch has ended, and returns whether it is settled.
  bool poll();
  void run_callbacks_after_launch();
  void wait();
  void wait_until_settled();
  void report() const;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::atomic<bool> settled_{false};
  std::atomic<int> waiters_{0};
  std::atomic<pid_t> blocked_thread_{0};
  std::weak_ptr<RequestState> origin_;  // The call at the start of a chain of `then`.
  std::optional<Error> failure_;
  Launch launch_;
  std::list<Continuation> callbacks_;
  // A result of `then` has these: the request that it follows, and the thread that is running its
  // callback.
  std::weak_ptr<RequestState> first_;
  std::atomic<std::thread::id> runner_;
};

}  // namespace yoke::detail
