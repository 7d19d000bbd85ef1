// The handle of a call that returns at once.
#pragma once

#include <yoke/error.hpp>

#include <cstddef>
#include <functional>
#include <memory>

namespace yoke {

namespace detail {
class RequestState;
}

// Copies mean the same call, and destroying one never waits. Any thread may call anything here.
class YOKE_API Request {
 public:
  // An empty Request stands for a call that has succeeded.
  Request() noexcept = default;

  // Both throw the call's failure, every time. The call's stream then counts that failure as
  // reported.
  bool ready() const;
  void wait() const;
  // Waits, and returns the source rank of the call's receive number `index`.
  int source(std::size_t index = 0) const;

  // Runs `callback` exactly once, outside any lock, when the call has ended: now if it has, and
  // otherwise on the thread that ends it. `failure` is null after success. The result ends when the
  // callback has, and fails with what that throws. A chain may have any length: a callback that
  // would be nested in 16 others runs when the innermost returns, or waits for it.
  Request then(std::function<void(const Error* failure)> callback) const;

  // A started or keyed transfer times out only while a thread is in `wait`, for it or for a result
  // of its `then`. A thread that blocks for it in some other way should hold a Waiter meanwhile. If
  // that thread `may_give_up` before the request ends, its wait is never taken for a deadlock.
  class YOKE_API Waiter {
   public:
    explicit Waiter(const Request& request, bool may_give_up = false);
    Waiter(const Waiter&) = delete;
    Waiter& operator=(const Waiter&) = delete;
    ~Waiter();

   private:
    std::shared_ptr<detail::RequestState> origin_;
  };

 private:
  friend class detail::RequestState;
  std::shared_ptr<detail::RequestState> state_;
};

}  // namespace yoke
