#include "collective/request.hpp"

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

thread_local int callbacks_running = 0;

}  // namespace

bool RequestState::settle(std::optional<Error> failure) {
  const std::lock_guard lock(mutex_);
  failure_ = std::move(failure);
  settled_ = true;
  changed_.notify_all();
  return !callbacks_.empty();
}

void RequestState::run_callbacks() {
  // One at a time, since a callback may wait for the next.
  for (;;) {
    std::unique_lock lock(mutex_);
    if (callbacks_.empty()) return;
    const std::function<void()> callback = std::move(callbacks_.front());
    callbacks_.pop_front();
    lock.unlock();
    ++callbacks_running;
    callback();
    --callbacks_running;
  }
}

void RequestState::wait() {
  if (settled()) return;
  if (const auto own = queue.lock(); own && own->is_own_thread()) {
    fail(ErrorCode::failed_precondition, "{}: a callback would wait for its own stream for ever",
         own->driver().name());
  }
  if (runner_.load() == std::this_thread::get_id()) {
    fail(ErrorCode::failed_precondition, "a callback would wait for its own end for ever");
  }
  if (const auto own = helper.lock()) own->wait_for(*this);
  // The thread that would have run that callback may be this one.
  if (const auto first = callbacks_running != 0 && ticket == 0 ? first_.lock() : nullptr) {
    first->wait();
    first->run_callbacks();
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return settled(); });
}

void RequestState::report() const {
  if (!failure_) return;
  if (const auto own = queue.lock()) own->forget_failures(source, ticket);
  throw Error(*failure_);
}

}  // namespace yoke::detail

namespace yoke {

bool Request::ready() const {
  if (!state_) return true;
  if (!state_->settled()) return false;
  state_->report();
  return true;
}

void Request::wait() const {
  if (!state_) return;
  state_->wait();
  state_->report();
}

int Request::source(std::size_t index) const {
  wait();
  const std::size_t receives = state_ ? state_->sources.size() : 0;
  if (index >= receives) {
    detail::fail(ErrorCode::invalid_argument, "source: there is no receive {}: the call had {}",
                 index, receives);
  }
  return state_->sources[index];
}

Request Request::then(std::function<void(const Error*)> callback) const {
  if (!callback) detail::fail(ErrorCode::invalid_argument, "then: the callback is empty");
  auto next = std::make_shared<detail::RequestState>();
  // Whoever runs it holds the state.
  auto run = [next, first = state_.get(), callback = std::move(callback)] {
    std::optional<Error> failure;
    next->runner_ = std::this_thread::get_id();
    try {
      callback(first != nullptr && first->failure_ ? &*first->failure_ : nullptr);
    } catch (...) {
      failure = detail::current_error();
    }
    next->settle(std::move(failure));
    next->run_callbacks();
  };
  if (state_) {
    next->queue = state_->queue;
    next->ticket = state_->ticket;
    next->source = state_->source;
    next->first_ = state_;
    const std::lock_guard lock(state_->mutex_);
    if (!state_->settled()) {
      state_->callbacks_.emplace_back(std::move(run));
      return detail::RequestState::handle(next);
    }
  }
  run();
  return detail::RequestState::handle(next);
}

}  // namespace yoke
