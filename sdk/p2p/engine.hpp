// One rank's sends and receives on one communicator, tagged and keyed.
#pragma once

#include "membership/wait.hpp"
#include "p2p/deadlock_detector.hpp"
#include "p2p/fast_path.hpp"
#include "p2p/flush.hpp"
#include "p2p/watchdog.hpp"

namespace yoke::detail {

// The engine is the lock round the Protocol, and the waiting. Any thread that waits for a transfer
// moves them all, and the ProgressThread does so while nobody waits. It is thread-safe.
class P2pEngine final : public RequestState::Helper,
                        public std::enable_shared_from_this<P2pEngine> {
 public:
  P2pEngine(std::shared_ptr<Group> group, Driver& device)
      : group_(std::move(group)), protocol_(*group_, device) {}

  // Returns when all have completed, and throws the first failure.
  void run(std::span<Transfer> transfers);
  // As `run`, but it first sets the transfer's buffer to `data`. It looks that up under its own
  // lock, which spares a short message a second lock.
  void locate_and_run(Transfer& transfer, const void* data);
  // These two return at once, and any failure goes to the transfer's request.
  void start(const std::shared_ptr<AsyncTransfer>& transfer);
  void start(const std::shared_ptr<KeyedTransfer>& transfer, const std::stop_token& stop);
  // For a transfer that can't be started, this throws if its step is aborted or its token stopped.
  void throw_if_withdrawn(const KeyedTransfer& transfer, const std::stop_token& stop);

  std::shared_ptr<Step> open_step(std::int64_t number);
  void abort_step(Step& step, const Error& error);
  void close_step(Step& step);

  // The rank leaves, and what is still under way fails.
  void close() noexcept;

 private:
  friend class ProgressThread;
  using Lock = ProgressThread::Lock;

  template <class Done>
  void wait(const Done& done) {
    // If another thread has the lock, it is doing the work.
    const auto advance = [&] {
      if (done()) return true;
      const Lock lock(mutex_, std::try_to_lock);
      return lock && poll();
    };
    const auto check = [&](Seconds /*waited*/) { return poll_and_check() || done(); };
    while (!done()) {
      if (!advance()) wait_until(group_->transport, group_->transport.own_bell(), advance, check);
    }
  }
  void run_one(Transfer& transfer, std::optional<const void*> data_to_locate);
  void wait_for(const RequestState& request) override;
  bool poll_and_check();

  // These need the lock.
  template <class Action>
  void guarded(const Action& action);
  void fail_with_current();
  bool poll();
  void poll_while_busy();
  void check_failures();
  void post(Transfer& transfer);
  void await_posted(Transfer& transfer, Lock& lock);  // It lets go of the lock.
  void fail_unless_posted(Transfer& transfer);
  void launch(const std::shared_ptr<AsyncTransfer>& transfer);
  void flush_to(std::span<KeyedTransfer* const> transfers, Lock& lock);
  void finish_before_withdrawal();
  void cancel(KeyedTransfer& transfer);

  const std::shared_ptr<Group> group_;
  LightMutex mutex_;
  PointerCache pointers_;
  Protocol protocol_;
  FastPath fast_path_{protocol_};
  Flusher flusher_{protocol_};
  Watchdog watchdog_{protocol_};
  DeadlockDetector deadlocks_{protocol_};
};

}  // namespace yoke::detail
