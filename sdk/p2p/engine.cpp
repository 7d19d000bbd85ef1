#include "p2p/engine.hpp"

#include "base/fail.hpp"
#include "membership/wait.hpp"
#include "os/idle_threads.hpp"
#include "runtime/trace.hpp"

namespace yoke::detail {
namespace {

constexpr int kEagerPolls = 256;
constexpr std::chrono::microseconds kNap{500};
// Checking the waits visits every transfer. Done on each tick, its cost would grow as their square.
constexpr Seconds kPauseForEachWait{10e-6};
// A caller gets this long between starting a transfer and waiting for it.
constexpr Seconds kTimeToBeAwaited{0.25};

}  // namespace

P2pEngine::P2pEngine(std::shared_ptr<Group> group, Driver& device)
    : group_(std::move(group)),
      port_(group_->port()),
      device_(device),
      chunk_(group_->board().channel_capacity() / 4) {
  const ShmSegment& board = group_->board();
  for (int seat = 0; seat < group_->seats(); ++seat) {
    links_.push_back({{board.channel(group_->own_seat(), seat),
                       board.channel(seat, group_->own_seat()), board.channel_capacity()}});
  }
}

template <class Condition>
void P2pEngine::wait(const Condition& met) {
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
      if (port_ != nullptr) port_->network().wake();
      bell.sleep(announcement, Deadline::kTick);
    }
  };
  while (!met()) {
    if (!stirs() && !wait_briefly(group_->commons().crowded(), stirs)) sleep();
  }
}

void P2pEngine::wait_for(const RequestState& request) {
  wait([&] {
    visited_.store(true, std::memory_order_relaxed);
    return request.settled();
  });
}

void P2pEngine::carry(std::span<Transfer> transfers) {
  const Span span([&] {
    if (transfers.size() != 1) return TraceEvent{"message", "exchange"};
    const Transfer& one = transfers[0];
    return TraceEvent{"message", one.sends ? "send" : "recv",
                      describe_transfer(one, group_->roster().name),
                      one.count * element_size(one.type)};
  });
  {
    const Lock lock(mutex_);
    for (Transfer& transfer : transfers) {
      transfer.carrier = own_thread_id();
      post(transfer);
    }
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

void P2pEngine::start(const std::shared_ptr<UnattendedTransfer>& transfer) {
  const Lock lock(mutex_);
  guarded([this] { start_thread_once(); });
  group_->has_error() ? void(transfer->request->settle(group_->first_error())) : launch(transfer);
}

void P2pEngine::launch(const std::shared_ptr<UnattendedTransfer>& transfer) {
  transfer->request->helper = weak_from_this();
  visited_.store(true, std::memory_order_relaxed);
  spent_.clear();
  transfer->unattended = transfer.get();
  transfer->self = transfer;
  ++unattended_;
  post(*transfer);
  rouse_thread();
}

// Does a little of everything that can be done, and returns whether there was anything. One letter
// from each rank is enough: a second may be for a receive that is about to be made.
bool P2pEngine::poll() {
  if (closed_) return false;
  spent_.clear();  // While they are still in the cache.
  bool stirred = false;
  guarded([&] {
    if (group_->has_error() && free_slots_.size() != slots_.size()) [[unlikely]] {
      audit();
      stirred = true;
    }
    if (group_->has_error()) return;
    for_each_peer_in(correspondents(),
                     [&](int peer) { stirred |= read_nod(peer) || read_letter(peer); });
    for_each_peer_in(backlogged_, [&](int peer) { stirred |= write_backlog(peer); });
    if (port_ != nullptr) stirred |= poll_far();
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
void P2pEngine::audit() {
  if (closed_) return;
  const RankSet gone_here = group_->gone(group_->others());
  const auto now = std::chrono::steady_clock::now();
  if (now < next_audit_ && gone_here == known_gone_ && !group_->has_error()) return;
  next_audit_ = now + Deadline::kTick / 2;
  known_gone_ = gone_here;
  clock_.expired(now);

  const MembershipView& ledger = group_->ledger();
  const Ranks gone = ledger.ranks_where([&](int rank) { return ledger.is_gone(rank); });
  check_losses(gone);
  if (!group_->has_error()) check_waits(gone);
  if (group_->has_error()) return fail_all(group_->first_error());
  if (free_slots_.size() != slots_.size()) look_for_deadlock();
  // Only notices can be left for these.
  for (const int rank : gone) {
    const auto is_notice = [](const Outgoing& outgoing) { return outgoing.is_notice(); };
    if (is_backlogged(rank) && std::ranges::all_of(backlog_for(rank), is_notice))
      drop_backlog(rank);
  }
}

// Also reads what ranks that are gone had written, and after an error what any rank has.
void P2pEngine::check_losses(const Ranks& gone) {
  // A rank may do its last part and go at once, so this comes before the last look for that part.
  std::set<int> ended;
  for (std::size_t slot = 0; slot < slots_.size() && !gone.empty(); ++slot) {
    if (slots_[slot] == nullptr) continue;
    for (const int rank : losses_of(*slots_[slot], gone)) {
      if (group_->has_said_all(rank)) ended.insert(rank);
    }
  }
  group_->has_error() ? drain() : drain(group_->gone(group_->others()));

  if (ended.empty()) return;
  for (Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    const Ranks lost = losses_of(*transfer, gone);
    if (lost.empty() || !std::ranges::includes(ended, lost) || spare(*transfer, lost)) continue;
    group_->publish_loss(describe(*transfer), lost);
    return;
  }
}

// A receive that nobody waits for may have been posted just in case. If its sender has left in
// order, it fails alone. Returns whether that is so, or is too early to say.
bool P2pEngine::spare(Transfer& transfer, const Ranks& lost) {
  const auto has_died = [this](int rank) { return group_->ledger().has_died(rank); };
  if (transfer.sends || transfer.unattended == nullptr ||
      transfer.unattended->request->is_awaited() || group_->has_error() ||
      std::ranges::any_of(lost, has_died)) {
    return false;
  }
  if (clock_.elapsed() - transfer.begun < kTimeToBeAwaited) return true;
  const bool is_unmet =
      transfer.keyed != nullptr
          ? transfer.keyed->place_in_step && !transfer.keyed->bidding
          : waiting_.take([&](const Transfer& one) { return &one == &transfer; }) != nullptr;
  if (!is_unmet) return false;
  transfer.error = Error(
      ErrorCode::peer_failed,
      fmt::format("{}: {} left the communicator", describe(transfer), format_ranks(lost)), lost);
  end(transfer);
  return true;
}

// Those of `gone` that the transfer can't do without.
Ranks P2pEngine::losses_of(const Transfer& transfer, const Ranks& gone) const {
  if (transfer.peer != any_source) {
    return std::ranges::binary_search(gone, transfer.peer) ? Ranks{transfer.peer} : Ranks();
  }
  Ranks lost = gone;
  // Any rank that died may be the one that was going to send.
  if (std::ssize(gone) + 1 < group_->size()) {
    std::erase_if(lost, [this](int rank) { return !group_->ledger().has_died(rank); });
  }
  return lost;
}

void P2pEngine::check_waits(const Ranks& gone) {
  const auto under_way = static_cast<double>(slots_.size() - free_slots_.size());
  if (clock_.elapsed() - waits_checked_ <
      std::min(under_way * kPauseForEachWait, group_->timeout() / 32))
    return;
  waits_checked_ = clock_.elapsed();

  const Transfer* oldest = nullptr;
  std::map<int, Seconds> waits;  // The longest for each peer.
  Seconds longest{0};
  for (Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    // No rank is late for a transfer that nobody waits for.
    if (transfer->unattended != nullptr && !transfer->unattended->request->is_awaited()) {
      transfer->since.reset();
      continue;
    }
    if (!transfer->since) transfer->since = clock_.elapsed();
    const Seconds spared = std::max(Seconds(0), transfer->timeout - group_->timeout());
    const Seconds waited = std::max(Seconds(0), clock_.elapsed() - *transfer->since - spared);
    if (waited > longest) std::tie(oldest, longest) = std::pair(transfer, waited);
    if (waited < group_->timeout() / 2 && (port_ == nullptr || waited == Seconds(0))) continue;
    waits[transfer->peer] = std::max(waits[transfer->peer], waited);
  }
  std::set<int> awaited;
  std::set<int> overdue;
  for (const auto& [peer, waited] : waits) {
    const bool is_overdue = group_->is_overdue(peer, waited, peer == any_source);
    if (!is_overdue && waited < group_->timeout() / 2) continue;
    Ranks needed = group_->ledger().ranks_where([&, source = peer](int rank) {
      return source != any_source
                 ? rank == source
                 : rank != group_->rank() && !std::ranges::binary_search(gone, rank);
    });
    if (needed.empty()) needed = {group_->rank()};
    awaited.insert(needed.begin(), needed.end());
    if (is_overdue) overdue.insert(needed.begin(), needed.end());
  }
  if (oldest != nullptr && !overdue.empty()) {
    group_->publish_timeout(describe(*oldest), {overdue.begin(), overdue.end()});
  }
  group_->note_wait(LongWait::kTransfer, Ranks(awaited.begin(), awaited.end()), longest);
}

void P2pEngine::fail_here() {
  const std::string call =
      current_ != nullptr ? describe(*current_) : fmt::format("\"{}\"", group_->roster().name);
  group_->publish_own(call, current_error());
  fail_all(group_->first_error());
}

void P2pEngine::fail_all(const Error& error) {
  staging_.abandon();
  waiting_.clear();
  reading_.clear();
  for_each_peer_in(backlogged_, [&](int peer) { drop_backlog(peer); });
  while (!far_backlogs_.empty()) drop_backlog(far_backlogs_.begin()->first);
  for (Transfer* transfer : slots_) {
    if (transfer == nullptr) continue;
    transfer->error = error;
    end(*transfer);
  }
  group_->memory().close_idle();
}

void P2pEngine::drop_backlog(int peer) {
  for (const Outgoing& outgoing : backlog_for(peer)) unattended_ -= outgoing.is_notice() ? 1 : 0;
  backlog_for(peer).clear();
  tidy_backlog(peer);
  rouse_thread();
}

void P2pEngine::enrol(Transfer& transfer) {
  if (quiet_) end_quiet_spell();
  transfer.timeout = group_->timeout();
  transfer.begun = clock_.elapsed();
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

void P2pEngine::end(Transfer& transfer) {
  if (quiet_) end_quiet_spell();
  if (is_enrolled(transfer)) {
    slots_[transfer.slot] = nullptr;
    free_slots_.push_back(transfer.slot);
  }
  if (transfer.sends && !is_far(transfer.peer) && link(transfer.peer).awaits_nod == &transfer) {
    link(transfer.peer).awaits_nod = nullptr;
  }
  current_ = nullptr;
  transfer.window.reset();
  transfer.exposure.reset();
  group_->end_wait(LongWait::kTransfer);
  if (transfer.keyed != nullptr) stop_waiting(*transfer.keyed);
  if (UnattendedTransfer* unattended = transfer.unattended) {
    --unattended_;
    unattended->hold = {};
    if (!transfer.sends && transfer.keyed == nullptr)
      unattended->request->sources = {transfer.peer};
    const bool needs_thread = unattended->request->settle(transfer.error) || unattended->stoppable;
    (needs_thread ? ended_ : spent_).push_back(std::move(unattended->self));
    rouse_thread();
  }
  transfer.ended = true;
  group_->seat().bell.ring_if_needed();
}

// After any change to what the thread has to do.
void P2pEngine::rouse_thread() {
  busy_ = !closed_ && unattended_ != 0 && ended_.empty();
  if (napping_ ? !busy_ : thread_is_needed()) needed_.notify_one();
  group_->seat().bell.ring_if_needed();
}

void P2pEngine::serve() {
  Lock lock(mutex_);
  thread_id_ = own_thread_id();
  for (;;) {
    needed_.wait(lock, [this] { return thread_is_needed(); });
    if (closed_ && ended_.empty()) return;
    run_callbacks(lock);
    visited_ = false;
    wait([this] { return !busy_ || visited_; });
    lock.lock();
    while (busy_ && visited_.exchange(false)) stand_aside(lock);
    spent_.clear();
  }
}

// Spinning would take half of a core from the thread that is at work here.
void P2pEngine::stand_aside(Lock& lock) {
  for (int polls = kEagerPolls; polls > 0 && poll();) --polls;
  guarded([this] { audit(); });
  napping_ = true;
  needed_.wait_for(lock, kNap, [this] { return !busy_; });
  napping_ = false;
}

// Lets go of the lock.
void P2pEngine::run_callbacks(Lock& lock) {
  const Ended ended = std::exchange(ended_, {});
  rouse_thread();
  ++runs_callbacks_;
  lock.unlock();
  for (const auto& transfer : ended) transfer->request->run_callbacks();
  --runs_callbacks_;
}

void P2pEngine::close() noexcept {
  Lock lock(mutex_);
  guarded([this] { drain(); });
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
