#include "p2p/watchdog.hpp"

namespace yoke::detail {
namespace {

// A caller gets this long between starting a transfer and waiting for it.
constexpr Seconds kTimeToBeAwaited{0.25};

bool is_awaited(const Transfer& transfer) {
  return transfer.async == nullptr || transfer.async->request->is_awaited();
}

}  // namespace

bool Watchdog::check() {
  const LocalRankSet gone_local = group_.view.gone_local();
  const Time time = now();
  if (time < next_check_ && gone_local == known_gone_ && !group_.errors.any()) return false;
  next_check_ = time + Deadline::kTick / 2;
  known_gone_ = gone_local;
  table_.clock.expired(time);

  const Ranks gone = group_.ranks.where([this](int rank) { return group_.view.is_gone(rank); });
  check_losses(gone);
  if (!group_.errors.any()) check_timeouts(gone);
  for (const int rank : gone) protocol_.sender.drop_notices(rank);
  return true;
}

// Returns those of `gone` that the transfer can't do without.
Ranks Watchdog::losses_of(const Transfer& transfer, const Ranks& gone) const {
  if (transfer.peer != kAnySource) {
    return std::ranges::binary_search(gone, transfer.peer) ? Ranks{transfer.peer} : Ranks();
  }
  Ranks lost = gone;
  // Any rank that died may be the one that was going to send.
  if (std::ssize(gone) + 1 < group_.size()) {
    std::erase_if(lost, [this](int rank) { return !group_.view.has_died(rank); });
  }
  return lost;
}

// Returns those of `gone` that some transfer needs, and whose last messages have arrived.
std::set<int> Watchdog::find_losses(const Ranks& gone) {
  const Seconds time = table_.clock.elapsed();
  if (gone.empty() || (gone == unneeded_ && time - losses_checked_ < pause_between_walks()))
    return {};
  losses_checked_ = time;
  unneeded_ = gone;
  std::set<int> drained;
  for (const Transfer* transfer : table_.all()) {
    if (transfer == nullptr) continue;
    for (const int rank : losses_of(*transfer, gone)) {
      unneeded_.clear();
      if (group_.is_drained(rank)) drained.insert(rank);
    }
  }
  return drained;
}

void Watchdog::check_losses(const Ranks& gone) {
  // A rank may send and then exit, so its exit is read before its channel.
  const std::set<int> drained = find_losses(gone);
  protocol_.drain(group_.errors.any() ? group_.ranks.local() : group_.view.gone_local());

  if (drained.empty()) return;
  for (Transfer* transfer : table_.all()) {
    if (transfer == nullptr) continue;
    const Ranks lost = losses_of(*transfer, gone);
    if (lost.empty() || !std::ranges::includes(drained, lost) || fails_alone(*transfer, lost))
      continue;
    group_.errors.publish_loss(protocol_.describe(*transfer), lost);
    return;
  }
}

// A receive that nobody waits for may have been posted just in case. If its sender has left in
// order, it fails without the communicator. Returns whether that is so, or is too early to say.
bool Watchdog::fails_alone(Transfer& transfer, const Ranks& lost) {
  const auto has_died = [this](int rank) { return group_.view.has_died(rank); };
  if (transfer.sends || is_awaited(transfer) || group_.errors.any() ||
      std::ranges::any_of(lost, has_died)) {
    return false;
  }
  if (table_.clock.elapsed() - transfer.begun < kTimeToBeAwaited) return true;
  const KeyedTransfer* keyed = transfer.keyed;
  const bool is_unmatched = keyed != nullptr ? keyed->unmatched_index && !keyed->awaits_sender
                                             : protocol_.tags.remove(transfer);
  if (!is_unmatched) return false;
  transfer.error = group_.errors.describe_loss(protocol_.describe(transfer), lost);
  protocol_.complete(transfer);
  return true;
}

void Watchdog::check_timeouts(const Ranks& gone) {
  const Seconds time = table_.clock.elapsed();
  const Seconds timeout = group_.view.timeout();
  if (time - timeouts_checked_ < pause_between_walks()) return;
  timeouts_checked_ = time;

  const Transfer* oldest = nullptr;
  Seconds longest{0};
  std::map<int, Seconds> longest_for_peer;
  for (Transfer* transfer : table_.all()) {
    if (transfer == nullptr) continue;
    // No rank is late for a transfer that nobody waits for.
    if (!is_awaited(*transfer)) {
      transfer->idle_since.reset();
      continue;
    }
    if (!transfer->idle_since) transfer->idle_since = time;
    // A transfer keeps its own timeout if the communicator's has been cut since it began.
    const Seconds extra = std::max(Seconds(0), transfer->timeout - timeout);
    const Seconds waited = std::max(Seconds(0), time - *transfer->idle_since - extra);
    if (waited > longest) std::tie(oldest, longest) = std::pair(transfer, waited);
    if (waited < timeout / 2 && (!group_.spans_hosts() || waited == Seconds(0))) continue;
    longest_for_peer[transfer->peer] = std::max(longest_for_peer[transfer->peer], waited);
  }
  std::set<int> awaited;
  std::set<int> overdue;
  for (const auto& [peer, waited] : longest_for_peer) {
    const bool is_overdue = group_.view.is_overdue(peer, waited, peer == kAnySource);
    if (!is_overdue && waited < timeout / 2) continue;
    const auto may_send = [&](int rank) {
      return rank != group_.rank() && !std::ranges::binary_search(gone, rank);
    };
    Ranks needed = peer != kAnySource ? Ranks{peer} : group_.ranks.where(may_send);
    if (needed.empty()) needed = {group_.rank()};
    awaited.insert(needed.begin(), needed.end());
    if (is_overdue) overdue.insert(needed.begin(), needed.end());
  }
  if (oldest != nullptr && !overdue.empty()) {
    group_.errors.publish_timeout(protocol_.describe(*oldest), {overdue.begin(), overdue.end()});
  }
  group_.view.note_wait(WaitingIn::transfer, Ranks(awaited.begin(), awaited.end()), longest);
}

}  // namespace yoke::detail
