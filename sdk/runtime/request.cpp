#include "runtime/request.hpp"

#include "base/fail.hpp"
#include "os/idle_threads.hpp"

namespace yoke::detail {
namespace {

using States = std::vector<std::shared_ptr<RequestState>>;

constexpr int kDeepestCallback = 16;

thread_local int callbacks_running = 0;
// These are the requests whose callbacks this thread's innermost loop has yet to run. The last is
// next.
thread_local States* due_requests = nullptr;

}  // namespace

bool RequestState::settle(std::optional<Error> failure) {
  const std::lock_guard lock(mutex_);
  failure_ = std::move(failure);
  settled_ = true;
  changed_.notify_all();
  return !callbacks_.empty();
}

void RequestState::hand_over(Launch launch) {
  const std::lock_guard lock(mutex_);
  launch_ = std::move(launch);
  changed_.notify_all();
}

Launch RequestState::launch() {
  const std::lock_guard lock(mutex_);
  return launch_;
}

// Several threads may come here.
void RequestState::settle_as(const Launch& ended) {
  const std::lock_guard lock(mutex_);
  if (settled()) return;
  if (ended.log->has_failed(ended.number)) failure_ = ended.log->error();
  settled_ = true;
}

bool RequestState::poll() {
  if (settled()) return true;
  const Launch own = launch();
  if (!own.log) return false;
  if (!own.log->has_ended(own.number)) own.log->update();
  if (own.log->has_ended(own.number)) settle_as(own);
  return settled();
}

void RequestState::run_callbacks_after_launch() {
  const auto run = [self = shared_from_this()] { self->run_callbacks(); };
  const auto own = stream.lock();
  if (!own || !own->call_aside(run)) run();
}

void RequestState::run_callbacks() {
  {
    const std::lock_guard lock(mutex_);
    if (callbacks_.empty()) return;
  }
  if (launch().log) wait_until_settled();
  if (callbacks_running < kDeepestCallback) return run_callbacks_now();
  due_requests->push_back(shared_from_this());
}

void RequestState::run_callbacks_now() {
  States due{shared_from_this()};
  States* const outer = std::exchange(due_requests, &due);
  ++callbacks_running;
  while (!due.empty()) {
    const std::shared_ptr<RequestState> ended = due.back();
    // Callbacks are taken one at a time, since a callback may wait for the next.
    std::unique_lock lock(ended->mutex_);
    if (ended->callbacks_.size() <= 1) due.pop_back();
    if (ended->callbacks_.empty()) continue;
    const Continuation next = std::move(ended->callbacks_.front());
    ended->callbacks_.pop_front();
    lock.unlock();

    std::optional<Error> failure;
    next.result->runner_ = std::this_thread::get_id();
    try {
      next.callback(ended->failure_ ? &*ended->failure_ : nullptr);
    } catch (...) {
      failure = current_error();
    }
    if (next.result->settle(std::move(failure))) due.push_back(next.result);
  }
  --callbacks_running;
  due_requests = outer;
}

void RequestState::wait() {
  // Inside a callback, this thread may be the one that has to run the earlier callbacks of the
  // chain, so it runs them here.
  States earlier;
  if (callbacks_running != 0 && task_id == 0) {
    for (const RequestState* later = this; !later->settled(); later = earlier.back().get()) {
      std::shared_ptr<RequestState> first = later->first_.lock();
      if (!first) break;
      earlier.push_back(std::move(first));
    }
  }
  for (; !earlier.empty(); earlier.pop_back()) {
    earlier.back()->wait_until_settled();
    earlier.back()->run_callbacks_now();
  }
  wait_until_settled();
}

void RequestState::wait_until_settled() {
  if (settled()) return;
  if (const auto own = stream.lock(); own && own->is_own_thread() && !launch().log) {
    fail(ErrorCode::failed_precondition, "{}: a callback would wait for its own stream for ever",
         own->driver().name());
  }
  if (runner_.load() == std::this_thread::get_id()) {
    fail(ErrorCode::failed_precondition, "a callback would wait for its own end for ever");
  }
  if (const auto own = helper.lock()) own->wait_for(*this);
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return settled() || launch_.log; });
  if (settled()) return;
  lock.unlock();
  const Launch own = launch();
  own.log->wait(own.number);
  settle_as(own);
}

void RequestState::report() const {
  if (!failure_) return;
  if (const auto own = stream.lock()) own->forget_failures(source, task_id);
  throw Error(*failure_);
}

}  // namespace yoke::detail

namespace yoke {

bool Request::ready() const {
  if (!state_) return true;
  if (!state_->poll()) return false;
  state_->report();
  return true;
}

void Request::wait() const {
  if (!state_) return;
  if (!state_->settled()) {
    const Waiter waiter(*this);
    state_->wait();
  }
  state_->report();
}

Request::Waiter::Waiter(const Request& request, bool may_give_up) {
  if (!request.state_) return;
  origin_ = request.state_->origin_.lock();
  if (!origin_) origin_ = request.state_;
  ++origin_->waiters_;
  if (!may_give_up) origin_->blocked_thread_ = detail::own_thread_id();
}

Request::Waiter::~Waiter() {
  if (!origin_) return;
  origin_->blocked_thread_ = 0;
  --origin_->waiters_;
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
  const auto next = std::make_shared<detail::RequestState>();
  if (state_) {
    next->origin_ = state_->origin_;
    if (next->origin_.expired()) next->origin_ = state_;
    state_->poll();
    std::unique_lock lock(state_->mutex_);
    // A deferred callback is this thread's to run, whichever stream the call was on.
    if (!state_->settled() || detail::callbacks_running < detail::kDeepestCallback) {
      next->stream = state_->stream;
      next->task_id = state_->task_id;
      next->source = state_->source;
    }
    if (!state_->settled()) {
      next->first_ = state_;
      state_->callbacks_.push_back({std::move(callback), next});
      const bool is_launched = state_->launch_.log != nullptr;
      lock.unlock();
      if (is_launched) state_->run_callbacks_after_launch();
      return detail::RequestState::handle(next);
    }
  }
  // The callback goes on a copy of the request, since another thread may still be running the
  // original's callbacks.
  const auto ended = std::make_shared<detail::RequestState>();
  next->first_ = ended;
  ended->callbacks_.push_back({std::move(callback), next});
  ended->settle(state_ ? state_->failure_ : std::nullopt);
  ended->run_callbacks();
  return detail::RequestState::handle(next);
}

}  // namespace yoke
