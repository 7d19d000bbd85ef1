// What a Request points to.
#pragma once

#include <yoke/request.hpp>

#include <condition_variable>
#include <list>
#include <optional>

#include "device/stream_impl.hpp"

namespace yoke::detail {

// A call ends in two moves: `settle`, which may be under a lock, and then `run_callbacks`.
class RequestState : public std::enable_shared_from_this<RequestState> {
 public:
  class Helper {
   public:
    // Works toward the request's end, and may return early.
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
  // Also those that are chained to them, in a loop. Deep inside other callbacks, they run only when
  // the innermost has returned, so that no chain can exhaust the stack.
  void run_callbacks();

  bool settled() const { return settled_.load(); }
  bool is_awaited() const { return waiters_.load(std::memory_order_relaxed) != 0; }
  // Whether its end wakes a thread or runs a callback.
  bool is_observed() {
    const std::lock_guard lock(mutex_);
    return is_awaited() || !callbacks_.empty();
  }
  // One that does nothing else until this has settled, or 0.
  pid_t blocked_thread() const { return blocked_thread_.load(); }
  // Once it has settled.
  const std::optional<Error>& failure() const { return failure_; }

  // These are set before the user has the Request.
  std::weak_ptr<StreamImpl> stream;  // Whose thread ends the call, with this ticket.
  std::uint64_t ticket = 0;
  Progress::Source source = 0;
  std::weak_ptr<Helper> helper;
  // And this before it is settled.
  std::vector<int> sources;

 private:
  friend class yoke::Request;
  friend class yoke::Request::Waiter;
  struct Continuation {
    std::function<void(const Error*)> callback;
    std::shared_ptr<RequestState> result;
  };

  void run_callbacks_now();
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
  std::list<Continuation> callbacks_;
  // For the result of `then`: the call that it follows, and the thread that is in its callback.
  std::weak_ptr<RequestState> first_;
  std::atomic<std::thread::id> runner_;
};

}  // namespace yoke::detail
