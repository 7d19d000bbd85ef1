#include "p2p/progress_thread.hpp"

#include "os/idle_threads.hpp"
#include "p2p/engine.hpp"

namespace yoke::detail {

void ProgressThread::start_once(P2pEngine& engine) {
  if (thread_.joinable()) return;
  thread_ = start_thread("yoke-p2p", [this, owner = engine.shared_from_this()] { serve(*owner); });
}

void ProgressThread::stop(Lock& lock) {
  stopped_ = true;
  run_callbacks(lock);
  // A callback may be what lets go of the communicator.
  if (thread_.get_id() == std::this_thread::get_id()) thread_.detach();
  if (thread_.joinable()) thread_.join();
}

void ProgressThread::add_work(int change) {
  work_ += change;
  polling_ = !stopped_ && work_ > 0 && with_callbacks_.empty();
  if (napping_ ? !polling_ : is_needed()) changed_.notify_one();
  bell_.ring();
}

void ProgressThread::complete(AsyncTransfer& transfer) {
  transfer.hold = {};
  if (!transfer.sends && transfer.keyed == nullptr) transfer.request->sources = {transfer.peer};
  const bool needs_thread = transfer.request->settle(transfer.error) || transfer.is_stoppable;
  auto& list = needs_thread ? with_callbacks_ : to_free_;
  list.push_back(std::move(transfer.self));
  add_work(-1);
}

void ProgressThread::run_callbacks(Lock& lock) {
  const auto completed = std::exchange(with_callbacks_, {});
  add_work(0);
  ++running_callbacks_;
  lock.unlock();
  for (const auto& transfer : completed) transfer->request->run_callbacks();
  --running_callbacks_;
}

void ProgressThread::serve(P2pEngine& engine) {
  constexpr std::chrono::microseconds kNap{500};
  Lock lock(engine.mutex_);
  id_ = own_thread_id();
  for (;;) {
    changed_.wait(lock, [this] { return is_needed(); });
    if (stopped_ && with_callbacks_.empty()) return;
    run_callbacks(lock);
    has_caller_ = false;
    engine.wait([this] { return !polling_ || has_caller_; });
    lock.lock();
    // Spinning now would take half of a core from the thread that is at work here.
    while (polling_ && has_caller_.exchange(false)) {
      engine.poll_while_busy();
      napping_ = true;
      changed_.wait_for(lock, kNap, [this] { return !polling_; });
      napping_ = false;
    }
    free_completed();
  }
}

}  // namespace yoke::detail
