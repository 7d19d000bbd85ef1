// A status is read in the reverse of the order in which it is written. So
// whoever sees a flag or a promise also sees all that came before it.
#include "membership/membership_view.hpp"

namespace yoke::detail {
namespace {

// Once a connection has broken, a wait is only to find out who else is cut off.
constexpr Seconds kWaitAfterBreak{2.5};
// A wait for a silent rank ends early, so that the rank is named within the timeout.
constexpr double kShareOfTimeoutForSilence = 0.9;

std::size_t refusals_in(GroupShape shape) { return shape.spans_hosts() ? shape.ranks : 0; }

}  // namespace

std::size_t MembershipView::shared_bytes(GroupShape shape) {
  return ShmSegment::bytes_for<Shared>() + ShmSegment::bytes_for<LocalStatus>(shape.local_ranks) +
         ShmSegment::bytes_for<SharedStatus>(shape.ranks) +
         ShmSegment::bytes_for<SharedRefusal>(refusals_in(shape));
}

MembershipView::MembershipView(Transport& transport, Seconds timeout)
    : transport_(transport),
      ranks_(transport.ranks),
      timeout_(timeout),
      shared_(*transport.segment.take<Shared>()),
      locals_(transport.segment.take<LocalStatus>(ranks_.shape.local_ranks)),
      statuses_(transport.segment.take<SharedStatus>(ranks_.shape.ranks)),
      refusals_(transport.segment.take<SharedRefusal>(refusals_in(ranks_.shape))) {}

std::uint32_t MembershipView::flags(int rank) const {
  if (!ranks_.is_local(rank)) return statuses_[rank].flags;
  const LocalRank local = ranks_.topology.local_rank(rank);
  const LivenessLock::State state = transport_.liveness(local);
  const bool has_left = left().load().contains(local) || state == LivenessLock::State::released;
  const bool is_dead = state == LivenessLock::State::dead;
  return statuses_[rank].flags | (has_left ? +kLeft : 0) | (is_dead ? +kDead : 0);
}

LocalRankSet MembershipView::gone_local() const {
  return ranks_.other_local().where([&](LocalRank rank) { return is_gone(ranks_.rank_of(rank)); });
}

std::uint64_t MembershipView::finished(int rank) const {
  return ranks_.is_local(rank) ? local(rank).finished.load() : statuses_[rank].finished.load();
}

Seconds MembershipView::since_heartbeat(LocalRank rank) const {
  if (!locals_[index_of(rank)].has_detector) return age_of(opened_);
  const int process = ranks_.process_of(ranks_.rank_of(rank));
  return age_of(std::max(transport_.job->heartbeat(process), opened_));
}

RankStatus MembershipView::status(int rank) const {
  const SharedStatus& shared = statuses_[rank];
  RankStatus status{};
  status.flags = flags(rank);
  status.promised = shared.promised;
  status.accepted = shared.accepted;
  status.refused = shared.refused;
  status.finished = finished(rank);
  status.reached = shared.reached;
  status.begun = shared.begun;
  status.awaits = shared.awaits;
  status.is_waiting = shared.is_waiting;
  status.is_stopped = shared.is_stopped;
  status.lost = shared.lost;
  if (ranks_.is_local(rank)) {
    status.awaits = static_cast<std::uint32_t>(long_wait(rank, WaitingIn::transfer));
    status.is_waiting = long_wait(rank, WaitingIn::collective) != 0;
    status.is_stopped = since_heartbeat(ranks_.topology.local_rank(rank)) > longest_silence();
  }
  return status;
}

bool MembershipView::is_silent(int rank) const {
  if (is_gone(rank)) return false;
  const Time asked = statuses_[rank].asked.load();
  return is_unreachable(rank) || (asked != Time() && age_of(asked) > longest_silence());
}

bool MembershipView::is_overdue(int rank, Seconds waited, bool needs_all) const {
  if (waited >= timeout()) return true;
  if (!ranks_.shape.spans_hosts()) return false;
  const bool broken = rank >= 0 && is_unreachable(rank);
  const Seconds limit = broken ? std::min(timeout(), kWaitAfterBreak) : timeout();
  if (waited >= limit / 4) request_reports();
  if (waited < kShareOfTimeoutForSilence * limit) return false;
  if (!needs_all) return rank >= 0 && is_silent(rank);
  return !ranks_.where([&](int peer) { return is_silent(peer); }).empty();
}

void MembershipView::note_wait(WaitingIn in, std::span<const int> ranks, Seconds waited) const {
  if (waited < timeout() / 2) return;
  LocalStatus::LongWait& wait = own_local().waits[static_cast<std::size_t>(in)];
  wait.noted = now();
  wait.ranks = ranks_.shape.spans_hosts() && !ranks.empty()
                   ? static_cast<std::uint64_t>(ranks[0]) + 1
                   : RankMask::of(ranks).words[0];
}

std::uint64_t MembershipView::long_wait(int rank, WaitingIn in) const {
  const LocalStatus::LongWait& wait = local(rank).waits[static_cast<std::size_t>(in)];
  const std::uint64_t ranks = wait.ranks.load();
  return age_of(wait.noted.load()) < timeout() / 2 ? ranks : 0;
}

Ranks MembershipView::awaited_by(int rank) const {
  if (!ranks_.shape.spans_hosts()) {
    return ranks_.ranks_of(
        {long_wait(rank, WaitingIn::collective) | long_wait(rank, WaitingIn::transfer)});
  }
  const RankStatus known = status(rank);
  if (is_silent(rank) || known.is_stopped != 0) return {};
  if (known.awaits != 0) return {static_cast<int>(known.awaits) - 1};
  return known.is_waiting != 0 ? blockers(known.begun) : Ranks();
}

void MembershipView::exclude(const Ranks& ranks) const {
  for (const int rank : ranks) {
    SharedStatus& status = statuses_[rank];
    if (!ranks_.is_local(rank)) {
      status.is_to_exclude = true;
      continue;
    }
    std::uint32_t seen = status.flags;
    while ((seen & kShrinking) == 0 &&
           !status.flags.compare_exchange_weak(seen, seen | kExcluded)) {
    }
  }
}

Ranks MembershipView::to_exclude() const {
  return ranks_.where([this](int rank) { return statuses_[rank].is_to_exclude.load(); });
}

Ranks MembershipView::blockers(std::uint64_t sequence) const {
  return ranks_.where([&](int rank) {
    const RankStatus known = status(rank);
    return rank != ranks_.own && known.finished < sequence &&
           (known.begun < sequence || known.is_stopped != 0 || is_silent(rank));
  });
}

std::string MembershipView::refusal(int rank) const {
  StatusReport::Refusal text{};
  std::ranges::copy(refusals_[rank], text.begin());
  return load_text(text);
}

void MembershipView::set_refusal(int rank, std::string_view reason) const {
  StatusReport::Refusal text{};
  store_text(text, reason);
  std::copy(text.begin(), text.end(), refusals_[rank].begin());
}

StatusReport MembershipView::report() const {
  StatusReport report;
  for (const int rank : ranks_.ranks_of(ranks_.local())) {
    if (report.statuses.emplace_back(status(rank)).has_refusal()) {
      store_text(report.refusals.emplace_back(), refusal(rank));
    }
  }
  return report;
}

void MembershipView::merge(int host, const StatusReport& report) const {
  auto status = report.statuses.begin();
  auto reason = report.refusals.begin();
  for (const int rank : ranks_.topology.members(host)) {
    SharedStatus& shared = statuses_[rank];
    if (status->has_refusal()) {
      if (status->refused > shared.refused) set_refusal(rank, load_text(*reason));
      ++reason;
    }
    shared.is_waiting = status->is_waiting;
    shared.is_stopped = status->is_stopped;
    shared.awaits = status->awaits;
    shared.lost = status->lost;
    raise_to(shared.begun, status->begun);
    raise_to(shared.reached, status->reached);
    raise_to(shared.finished, status->finished);
    raise_to(shared.refused, status->refused);
    raise_to(shared.accepted, status->accepted);
    raise_to(shared.promised, status->promised);
    shared.flags |= status->flags;
    shared.asked = Time();
    if (report.error) shared.has_error = true;
    ++status;
  }
}

}  // namespace yoke::detail
