#include "collective/courier.hpp"

#include "base/fail.hpp"
#include "collective/spin.hpp"

namespace yoke::detail {
namespace {

constexpr int kEagerPolls = 256;

}  // namespace

Courier::Courier(std::shared_ptr<Group> group, Driver& device)
    : group_(std::move(group)), device_(device), chunk_(group_->board().channel_capacity() / 4) {
  const Board& board = group_->board();
  for (int peer = 0; peer < group_->size(); ++peer) {
    links_.push_back({{board.channel(group_->rank(), peer), board.channel(peer, group_->rank()),
                       board.channel_capacity()}});
  }
}

template <class Condition>
void Courier::wait(const Condition& met) {
  // If another thread has the lock, it is doing the work.
  const auto stirs = [&] {
    if (met()) return true;
    const Lock lock(mutex_, std::try_to_lock);
    return lock && poll();
  };
  const auto sleep = [&] {
    Doorbell& bell = group_->seat().bell;
    for (;;) {
      const std::uint32_t announcement = bell.announce();
      {
        const Lock lock(mutex_);
        if (poll()) return;
        guarded([this] { audit(); });
      }
      if (met()) return;
      bell.sleep(announcement, Patience::kTick);
    }
  };
  while (!met()) {
    if (!stirs() && !wait_briefly(group_->commons().crowded(), stirs)) sleep();
  }
}

void Courier::wait_for(const RequestState& request) {
  wait([&] { return request.settled(); });
}

void Courier::carry(std::span<Transfer> transfers) {
  {
    const Lock lock(mutex_);
    for (Transfer& transfer : transfers) post(transfer);
    // The answer to a short message is often here sooner than the lock could be taken again.
    int polls = group_->commons().crowded() || transfers.size() != 1 ? 0 : kEagerPolls;
    while (polls-- > 0 && !transfers.front().ended && !poll()) {
    }
  }
  for (const Transfer& transfer : transfers) wait([&] { return transfer.ended.load(); });
  for (const Transfer& transfer : transfers) {
    if (transfer.error) throw Error(*transfer.error);
  }
}

// Does a little of everything that can be done, and returns whether there was anything. One letter
// from each rank is enough: a second may be for a receive that is about to be made.
bool Courier::poll() {
  if (closed_) return false;
  bool stirred = false;
  guarded([&] {
    if (group_->has_error() && free_slots_.size() != slots_.size()) [[unlikely]] {
      audit();
      stirred = true;
    }
    if (group_->has_error()) return;
    for_each_rank(correspondents(),
                  [&](int peer) { stirred |= read_nod(peer) || read_letter(peer); });
    for_each_rank(backlogged_, [&](int peer) { stirred |= write_backlog(peer); });
    if (!reading_.empty()) {
      read_piece();
      stirred = true;
    }
    if (stirred && (work_ += 4 * kKiB) >= kMiB) {
      work_ = 0;
      audit();
    }
  });
  return stirred;
}

// Fails the communicator if a transfer needs a rank that is gone, or has waited too long.
void Courier::audit() {
  if (closed_) return;
  const RankSet gone = group_->gone(group_->others());
  const auto now = std::chrono::steady_clock::now();
  if (now < next_audit_ && gone == known_gone_ && !group_->has_error()) return;
  next_audit_ = now + Patience::kTick / 2;
  known_gone_ = gone;
  clock_.spent(now);
  drain(group_->has_error() ? first_ranks(group_->size()) : gone);

  const RankSet dead = group_->dead(gone) & ~group_->board().control().left.load();
  const Transfer* oldest = nullptr;
  Seconds longest{0};
  RankSet awaited = 0;
  RankSet overdue = 0;
  for (Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    RankSet needed = transfer->peer != any_source ? only(transfer->peer) : group_->others() & ~gone;
    // Any rank that died may be the one that was going to send.
    const RankSet lost = transfer->peer != any_source ? needed & gone : needed == 0 ? gone : dead;
    if (lost != 0) {
      group_->publish_loss(describe(*transfer), lost);
      break;
    }
    if (needed == 0) needed = only(group_->rank());
    if (!transfer->since) transfer->since = clock_.used();
    const Seconds waited = clock_.used() - *transfer->since;
    if (waited >= group_->timeout() / 2) awaited |= needed;
    if (waited >= group_->timeout()) overdue |= needed;
    if (waited > longest) std::tie(oldest, longest) = std::pair(transfer, waited);
  }
  if (oldest != nullptr && overdue != 0) group_->publish_timeout(describe(*oldest), overdue);
  group_->note_wait(LongWait::kTransfer, awaited, longest);

  if (group_->has_error()) return fail_all(group_->first_error());
  // Only notices can be left for these.
  for_each_rank(backlogged_ & gone, [&](int peer) { drop_backlog(peer); });
}

void Courier::fail_here() {
  const std::string call =
      current_ != nullptr ? describe(*current_) : fmt::format("\"{}\"", group_->roster().name);
  group_->publish_own(call, current_error());
  fail_all(group_->first_error());
}

void Courier::fail_all(const Error& error) {
  staging_.abandon();
  waiting_ = nullptr;
  last_waiting_ = &waiting_;
  reading_.clear();
  for_each_rank(backlogged_, [&](int peer) { drop_backlog(peer); });
  for (Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    transfer->error = error;
    end(*transfer);
  }
  group_->memory().close_idle();
}

void Courier::drop_backlog(int peer) {
  for (const Outgoing& outgoing : link(peer).backlog) keyed_ -= outgoing.is_notice() ? 1 : 0;
  link(peer).backlog.clear();
  backlogged_ &= ~only(peer);
  rouse_thread();
}

void Courier::enrol(Transfer& transfer) {
  if (free_slots_.empty()) {
    if (slots_.size() == kMostTransfers) {
      fail(ErrorCode::out_of_memory, "it has {} sends and receives under way, which is the limit",
           kMostTransfers);
    }
    free_slots_.reserve(slots_.capacity() + 1);
    slots_.push_back(nullptr);
    free_slots_.push_back(static_cast<std::uint16_t>(slots_.size() - 1));
  }
  transfer.slot = free_slots_.back();
  free_slots_.pop_back();
  slots_[transfer.slot] = &transfer;
}

void Courier::end(Transfer& transfer) {
  if (is_enrolled(transfer)) {
    slots_[transfer.slot] = nullptr;
    free_slots_.push_back(transfer.slot);
  }
  if (transfer.sends && link(transfer.peer).awaits_nod == &transfer) {
    link(transfer.peer).awaits_nod = nullptr;
  }
  current_ = nullptr;
  transfer.window.reset();
  transfer.exposure.reset();
  group_->end_wait(LongWait::kTransfer);
  if (KeyedTransfer* keyed = transfer.keyed) {
    stop_waiting(*keyed);
    --keyed_;
    keyed->request->settle(keyed->error);
    ended_.push_back(std::move(keyed->self));
    rouse_thread();
  }
  transfer.ended = true;
  group_->seat().bell.ring_if_needed();
}

// After any change to what the thread has to do.
void Courier::rouse_thread() {
  busy_ = !closed_ && keyed_ != 0 && ended_.empty();
  needed_.notify_one();
  group_->seat().bell.ring_if_needed();
}

void Courier::serve() {
  Lock lock(mutex_);
  for (;;) {
    needed_.wait(lock, [this] { return closed_ || keyed_ != 0 || !ended_.empty(); });
    if (closed_ && ended_.empty()) return;
    run_callbacks(lock);
    wait([this] { return !busy_.load(); });
    lock.lock();
  }
}

// Lets go of the lock.
void Courier::run_callbacks(Lock& lock) {
  const Ended ended = std::exchange(ended_, {});
  rouse_thread();
  lock.unlock();
  for (const auto& transfer : ended) transfer->request->run_callbacks();
}

void Courier::close() noexcept {
  Lock lock(mutex_);
  guarded([this] { drain(first_ranks(group_->size())); });
  closed_ = true;
  group_->leave();
  fail_all({ErrorCode::cancelled, fmt::format("rank {} destroyed \"{}\" during the transfer",
                                              group_->rank(), group_->roster().name)});
  run_callbacks(lock);
  if (!thread_.joinable()) return;
  // A callback may be what lets go of the communicator.
  thread_.get_id() == std::this_thread::get_id() ? thread_.detach() : thread_.join();
}

}  // namespace yoke::detail
