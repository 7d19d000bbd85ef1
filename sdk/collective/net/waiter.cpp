#include "collective/net/waiter.hpp"

#include "collective/signature.hpp"

namespace yoke::detail {
namespace {

// A rank may finish a call and then fail the communicator, while the end of that call is on its way
// to others. They go on for as long as no message is later than this.
constexpr Seconds kLongestTail{0.5};

}  // namespace

void Vigil::sleep(int rank, const std::function<bool()>& met) {
  Doorbell& bell = group_.seat().bell;
  for (Deadline deadline(group_.timeout());;) {
    const std::uint32_t announcement = bell.announce();
    // Before the last look for its message.
    const bool ended = has_ended(rank);
    if (met()) break;
    deadline.expired();
    if (!group_.has_error()) audit(rank, ended, deadline.elapsed());
    if (group_.has_error() &&
        (group_.alarm().after < group_.standing().begun || deadline.elapsed() > kLongestTail)) {
      throw group_.first_error();
    }
    group_.port()->network().wake();
    bell.sleep(announcement, Deadline::kTick);
  }
  group_.end_wait(LongWait::kCollective);
}

bool Vigil::has_ended(int rank) const {
  return rank != kAnyone && group_.ledger().is_gone(rank) && group_.has_said_all(rank);
}

void Vigil::audit(int rank, bool ended, Seconds waited) {
  const MembershipView& ledger = group_.ledger();
  const std::uint64_t sequence = group_.standing().begun;
  const auto call = [&] { return describe_call(header_, group_.roster().name); };
  Ranks refusers;
  Ranks lost;
  for (int peer = 0; peer < group_.size(); ++peer) {
    const bool gone = ledger.is_gone(peer);
    const bool refused = group_.board().standing(peer).refused.load() >= sequence;
    const bool unfinished = (gone || refused) && ledger.finished(peer) < sequence;
    if (unfinished) (refused ? refusers : lost).push_back(peer);
  }
  if (lost.empty() && ended) lost = {rank};

  if (!refusers.empty()) {
    group_.publish(describe_refusal(call(), refusers, ledger.excuse(refusers[0])));
  } else if (!lost.empty()) {
    group_.publish_loss(call(), lost);
  } else if (group_.is_overdue(rank, waited, true)) {
    Ranks absent = ledger.blockers(sequence);
    if (absent.empty())
      absent = ledger.ranks_where(
          [&](int peer) { return rank == kAnyone ? peer != group_.rank() : peer == rank; });
    group_.publish_timeout(call(), absent);
  }
  // Which ranks hold a collective up is worked out by whoever reads this.
  group_.note_wait(LongWait::kCollective, std::array{group_.rank()}, waited);
}

}  // namespace yoke::detail
