#include "p2p/engine.hpp"

#include "os/idle_threads.hpp"

namespace yoke::detail {
namespace {

constexpr int kPollsUnderOneLock = 256;
constexpr Seconds kLongestFlush{0.25};

Error cancellation_of(const Protocol& protocol, const Transfer& transfer) {
  return {ErrorCode::cancelled, protocol.describe(transfer) + " was cancelled"};
}

}  // namespace

// Whatever `action` throws becomes the communicator's error.
template <class Action>
[[gnu::always_inline]] inline void P2pEngine::guarded(const Action& action) {
  try {
    action();
  } catch (...) {
    fail_with_current();
  }
}

void P2pEngine::fail_with_current() {
  const Transfer* current = protocol_.table.current;
  group_->errors.publish_own(current != nullptr ? protocol_.describe(*current) : group_->describe(),
                             current_error());
  protocol_.fail_all(group_->errors.take());
}

bool P2pEngine::poll() {
  if (protocol_.progress.is_stopped()) return false;
  protocol_.progress.free_completed();
  bool progressed = false;
  guarded([&] {
    const bool has_failed = group_->errors.any();
    progressed = has_failed ? protocol_.table.size() != 0 : protocol_.poll();
    // A rank that is never idle looks for failure too.
    if (progressed && (has_failed || (protocol_.table.work += 4 * kKiB) >= kMiB)) check_failures();
  });
  return progressed;
}

void P2pEngine::check_failures() {
  protocol_.table.work = 0;
  if (protocol_.progress.is_stopped() || !watchdog_.check()) return;
  if (group_->errors.any()) return protocol_.fail_all(group_->errors.take());
  if (protocol_.table.size() != 0) deadlocks_.check();
}

bool P2pEngine::poll_and_check() {
  const Lock lock(mutex_);
  if (poll()) return true;
  guarded([this] { check_failures(); });
  return false;
}

void P2pEngine::poll_while_busy() {
  for (int polls = kPollsUnderOneLock; polls > 0 && poll();) --polls;
  guarded([this] { check_failures(); });
}

void P2pEngine::wait_for(const RequestState& request) {
  wait([&] {
    protocol_.progress.yield_to_caller();
    return request.settled();
  });
}

void P2pEngine::post(Transfer& transfer) {
  if (!group_->errors.any()) guarded([&] { protocol_.post(transfer); });
  fail_unless_posted(transfer);
}

void P2pEngine::fail_unless_posted(Transfer& transfer) {
  if (transfer.is_complete || protocol_.table.contains(transfer)) return;
  transfer.error = group_->errors.take();
  protocol_.complete(transfer);
}

[[gnu::always_inline]] inline void P2pEngine::run_one(Transfer& transfer,
                                                      std::optional<const void*> data_to_locate) {
  const Span span([&] {
    return TraceEvent{"message", transfer.sends ? "send" : "recv", protocol_.describe(transfer),
                      transfer.bytes()};
  });
  Lock lock(mutex_);
  try {
    if (data_to_locate && transfer.count != 0)
      transfer.buffer = pointers_.locate(*data_to_locate, transfer.bytes(), "the data");
  } catch (...) {
    lock.unlock();
    group_->errors.fail_with_current(protocol_.describe(transfer));
  }
  if (fast_path_.takes(transfer)) {
    bool has_succeeded = false;
    guarded([&] {
      has_succeeded = transfer.sends ? fast_path_.send(transfer) : fast_path_.receive(transfer);
    });
    if (has_succeeded) return;
    fail_unless_posted(transfer);
  } else {
    post(transfer);
  }
  await_posted(transfer, lock);
}

[[gnu::noinline]] void P2pEngine::await_posted(Transfer& transfer, Lock& lock) {
  transfer.blocked_thread = own_thread_id();
  // The answer to a short message is often here sooner than the lock could be taken again.
  int polls = group_->job().is_oversubscribed() ? 0 : kPollsUnderOneLock;
  while (polls > 0 && !transfer.is_complete && !poll()) --polls;
  lock.unlock();
  wait([&] { return transfer.is_complete.load(); });
  if (transfer.error) throw Error(*transfer.error);
}

void P2pEngine::locate_and_run(Transfer& transfer, const void* data) { run_one(transfer, data); }

void P2pEngine::run(std::span<Transfer> transfers) {
  if (transfers.size() == 1) return run_one(transfers.front(), std::nullopt);
  const Span span([] { return TraceEvent{"message", "exchange"}; });
  {
    const Lock lock(mutex_);
    for (Transfer& transfer : transfers) {
      transfer.blocked_thread = own_thread_id();
      post(transfer);
    }
  }
  const Transfer* failed = nullptr;
  for (const Transfer& transfer : transfers) {
    wait([&] { return transfer.is_complete.load(); });
    if (failed == nullptr && transfer.error) failed = &transfer;
  }
  if (failed != nullptr) throw Error(*failed->error);
}

void P2pEngine::launch(const std::shared_ptr<AsyncTransfer>& transfer) {
  transfer->request->helper = weak_from_this();
  transfer->async = transfer.get();
  transfer->self = transfer;
  protocol_.progress.yield_to_caller();
  protocol_.progress.free_completed();
  post(*transfer);
  protocol_.progress.add_work(1);
}

void P2pEngine::start(const std::shared_ptr<AsyncTransfer>& transfer) {
  const Lock lock(mutex_);
  guarded([this] { protocol_.progress.start_once(*this); });
  launch(transfer);
}

void P2pEngine::start(const std::shared_ptr<KeyedTransfer>& transfer, const std::stop_token& stop) {
  Lock lock(mutex_);
  guarded([this] {
    protocol_.progress.start_once(*this);
    protocol_.drain(group_->ranks.local());
  });
  bool is_duplicate = protocol_.keyed.is_duplicate(*transfer);
  if (is_duplicate && transfer->sends) {
    flush_to(std::array{transfer.get()}, lock);
    is_duplicate = protocol_.keyed.is_duplicate(*transfer);
  }
  std::optional<Error> error = transfer->step->error;
  if (!error && is_duplicate && !group_->errors.any()) {
    error = {ErrorCode::failed_precondition,
             protocol_.describe(*transfer) + ": the same call is waiting already",
             {group_->rank()}};
  }
  if (error) {
    transfer->request->settle(std::move(error));
    return;
  }
  transfer->is_stoppable = stop.stop_possible();
  launch(transfer);
  lock.unlock();
  if (!stop.stop_possible()) return;
  transfer->on_stop.emplace(stop, [engine = weak_from_this(), weak = std::weak_ptr(transfer)] {
    const auto stopped = weak.lock();
    const auto self = engine.lock();
    if (stopped && self) self->cancel(*stopped);
  });
}

void P2pEngine::throw_if_withdrawn(const KeyedTransfer& transfer, const std::stop_token& stop) {
  const Lock lock(mutex_);
  if (transfer.step->error) throw Error(*transfer.step->error);
  if (stop.stop_requested()) throw cancellation_of(protocol_, transfer);
}

// It lets go of the lock while it waits.
void P2pEngine::flush_to(std::span<KeyedTransfer* const> transfers, Lock& lock) {
  Deadline deadline(kLongestFlush);
  for (const auto& [peer, target] : flusher_.start(transfers)) {
    while (!flusher_.is_done(peer, target) && !group_->view.is_gone(peer) &&
           !group_->errors.any()) {
      if (deadline.expired()) {
        flusher_.give_up(peer, target);
        break;
      }
      protocol_.progress.yield_to_caller();
      poll();
      lock.unlock();
      std::this_thread::yield();
      lock.lock();
    }
  }
  finish_before_withdrawal();
}

// A transfer whose reply has arrived, or whose communicator has failed, ends that way even if no
// thread has polled since.
void P2pEngine::finish_before_withdrawal() {
  guarded([this] {
    protocol_.drain(group_->ranks.local());
    if (group_->errors.any() && protocol_.table.size() != 0)
      protocol_.fail_all(group_->errors.take());
  });
}

void P2pEngine::cancel(KeyedTransfer& transfer) {
  Lock lock(mutex_);
  if (transfer.is_complete) return;
  flush_to(std::array{&transfer}, lock);
  guarded([&] { protocol_.keyed.withdraw(transfer, cancellation_of(protocol_, transfer)); });
  protocol_.progress.run_callbacks(lock);
}

std::shared_ptr<Step> P2pEngine::open_step(std::int64_t number) {
  const Lock lock(mutex_);
  return protocol_.keyed.open_step(number);
}

void P2pEngine::abort_step(Step& step, const Error& error) {
  Lock lock(mutex_);
  flush_to(step.unmatched, lock);
  guarded([&] {
    protocol_.progress.start_once(*this);
    protocol_.keyed.abort_step(step, error);
  });
  protocol_.progress.run_callbacks(lock);
}

void P2pEngine::close_step(Step& step) {
  Lock lock(mutex_);
  flush_to(step.unmatched, lock);
  guarded([&] { protocol_.keyed.close_step(step); });
  protocol_.progress.run_callbacks(lock);
}

void P2pEngine::close() noexcept {
  Lock lock(mutex_);
  finish_before_withdrawal();
  group_->leave();
  protocol_.fail_all(
      {ErrorCode::cancelled, fmt::format("rank {} destroyed \"{}\" during the transfer",
                                         group_->rank(), group_->name())});
  protocol_.progress.stop(lock);
}

}  // namespace yoke::detail
