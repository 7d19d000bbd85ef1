#include "backend/call_order.hpp"

#include <ctime>

namespace torch_yoke {
namespace {

constexpr std::chrono::duration<double> kShortestExpiry{0.001};

std::chrono::duration<double> process_cpu_time() {
  return std::chrono::duration<double>(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
}

}  // namespace

bool CallOrder::try_begin_inline(std::uint64_t callback, bool prefers_inline) {
  Lock lock(mutex_);
  const auto own = std::ranges::find(reservations_, callback, &Reservation::callback);
  if (own != reservations_.end()) {
    expiry_.reset();
    if (own->has_expired) {
      abort_unlocked(
          lock,
          "a future's callback made a collective after a later one had given up waiting for it, so "
          "ranks may differ in their order; wait for the callback's own future before the group's "
          "next collective");
    }
    await_turn(lock, &*own);
  } else if (!prefers_inline || queued_ != executed_ || !reservations_.empty() || running_inline_) {
    return false;
  }
  ++begun_;
  running_inline_ = true;
  return true;
}

void CallOrder::end_inline() {
  const std::lock_guard lock(mutex_);
  ++ended_;
  running_inline_ = false;
  if (!queue_.empty() || !reservations_.empty() || has_idle_waiter_) changed_.notify_all();
}

void CallOrder::push(Queued queued, const std::function<void()>& start_worker) {
  const std::lock_guard lock(mutex_);
  if (!has_worker_) start_worker();
  has_worker_ = true;
  ++begun_;
  ++queued_;
  queue_.push_back(std::move(queued));
  changed_.notify_all();
}

std::optional<CallOrder::Queued> CallOrder::pop() {
  Lock lock(mutex_);
  changed_.wait(lock, [this] { return !queue_.empty() || closed_; });
  if (queue_.empty()) {
    has_worker_ = false;
    return std::nullopt;
  }
  await_turn(lock, nullptr);
  std::optional<Queued> next = std::move(queue_.front());
  queue_.pop_front();
  return next;
}

void CallOrder::mark_executed() {
  const std::lock_guard lock(mutex_);
  ++executed_;
  if (!reservations_.empty()) changed_.notify_all();
}

void CallOrder::mark_ended() {
  const std::lock_guard lock(mutex_);
  ++ended_;
  changed_.notify_all();
}

void CallOrder::reserve(std::uint64_t callback) {
  const std::lock_guard lock(mutex_);
  reservations_.push_back({callback, queued_});
}

void CallOrder::release(std::uint64_t callback) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find(reservations_, callback, &Reservation::callback);
  if (found != reservations_.end()) reservations_.erase(found);
  if (!queue_.empty() || !reservations_.empty()) changed_.notify_all();
}

void CallOrder::await_turn(Lock& lock, const Reservation* own) {
  Seconds blocked_for{0};
  while (!has_turn(own)) {
    Reservation* const blocker = blocker_of(own);
    const Seconds timeout(seconds_in(group_.timeout()));
    const Seconds limit = wait_limit(timeout);
    const Seconds cpu_time_before = process_cpu_time();
    if (wait_for_progress(lock, own, limit) || blocker == nullptr || running_inline_) {
      blocked_for = {};
      continue;
    }
    if (!expiry_) {
      abort_unlocked(
          lock,
          "a collective has waited for the group's timeout behind a future's callback that was "
          "added before it");
      continue;
    }
    // While the process is busy the callback may be computing, so it gets the whole timeout.
    const bool was_idle = process_cpu_time() - cpu_time_before < limit / 4;
    blocked_for += limit;
    if (was_idle || blocked_for >= timeout) {
      expire(*blocker, limit);
      blocked_for = {};
    }
  }
}

bool CallOrder::has_turn(const Reservation* own) {
  return !running_inline_ && blocker_of(own) == nullptr &&
         (own == nullptr || executed_ >= own->queued_before);
}

// Returns the reservation that has the turn ahead of the waiter, or null if there is none.
CallOrder::Reservation* CallOrder::blocker_of(const Reservation* own) {
  const auto first = std::ranges::find(reservations_, false, &Reservation::has_expired);
  if (aborted_ || first == reservations_.end() || &*first == own) return nullptr;
  return first->queued_before <= executed_ ? &*first : nullptr;
}

// Returns false if `limit` has passed and nothing that the waiter depends on has changed.
bool CallOrder::wait_for_progress(Lock& lock, const Reservation* own, Seconds limit) {
  const auto snapshot = [&] {
    const Reservation* const blocker = blocker_of(own);
    return std::tuple(ended_, blocker != nullptr ? blocker->callback : 0, expiry_);
  };
  const auto before = snapshot();
  return changed_.wait_for(lock, limit, [&] { return snapshot() != before || has_turn(own); });
}

CallOrder::Seconds CallOrder::wait_limit(Seconds timeout) const {
  if (!expiry_) return timeout;
  return std::max(std::min(*expiry_, timeout / 2), kShortestExpiry);
}

// A program that blocks like this once is likely to do so in every step, so the next wait is half
// as long.
void CallOrder::expire(Reservation& reservation, Seconds limit) {
  reservation.has_expired = true;
  expiry_ = limit / 2;
  changed_.notify_all();
}

void CallOrder::abort_unlocked(Lock& lock, const std::string& reason) {
  lock.unlock();
  abort_(reason);
  lock.lock();
}

void CallOrder::begin_callback() {
  const std::lock_guard lock(mutex_);
  ++callbacks_;
}

void CallOrder::end_callback() {
  const std::lock_guard lock(mutex_);
  --callbacks_;
  changed_.notify_all();
}

void CallOrder::begin_message() {
  const std::lock_guard lock(mutex_);
  ++messages_;
}

void CallOrder::end_message() {
  const std::lock_guard lock(mutex_);
  --messages_;
  changed_.notify_all();
}

void CallOrder::mark_aborted() {
  const std::lock_guard lock(mutex_);
  aborted_ = true;
  changed_.notify_all();
}

void CallOrder::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

void CallOrder::shut_down(bool waits, const std::function<void()>& last) {
  Lock lock(mutex_);
  has_idle_waiter_ = true;
  if (waits) changed_.wait(lock, [this] { return is_idle(); });
  last();
  closed_ = true;
  changed_.notify_all();
}

bool CallOrder::wait_until_quiet(std::chrono::milliseconds limit) {
  Lock lock(mutex_);
  has_idle_waiter_ = true;
  return changed_.wait_for(lock, limit, [this] { return is_idle() && messages_ == 0; });
}

std::optional<std::uint64_t> CallOrder::progress_if_busy() const {
  const std::lock_guard lock(mutex_);
  if (begun_ == ended_) return std::nullopt;
  return ended_;
}

}  // namespace torch_yoke
