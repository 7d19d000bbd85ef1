// An entry is read in the opposite order to that in which it is written, here and by its rank. So
// whoever sees a mark or a promise also sees all that came before it.
#include "membership/membership_view.hpp"

namespace yoke::detail {
namespace {

template <class Number>
void raise_to(std::atomic<Number>& word, Number value) {
  for (Number seen = word.load(); seen < value && !word.compare_exchange_weak(seen, value);) {
  }
}

}  // namespace

MembershipView::MembershipView(const ProcessTable& commons, const ShmSegment& board,
                               const Topology& topology, const std::vector<int>& processes,
                               int rank, const std::atomic<double>& timeout)
    : commons_(commons),
      board_(board),
      topology_(topology),
      processes_(processes),
      rank_(rank),
      timeout_(timeout) {}

std::uint32_t MembershipView::marks(int rank) const {
  std::uint32_t marks = topology_.hosts() > 1 ? board_.standing(rank).marks.load() : 0;
  if (!topology_.together(rank, rank_)) return marks;
  const LivenessLock::State pulse = commons_.pulse(processes_[static_cast<std::size_t>(rank)]);
  if (pulse != LivenessLock::State::beating)
    marks |= pulse == LivenessLock::State::dead ? kDead : kLeft;
  if (contains(board_.control().left.load(), topology_.seat_of(rank))) marks |= kLeft;
  return marks;
}

std::uint64_t MembershipView::finished(int rank) const {
  const Seat* seat = seat_of(rank);
  return seat != nullptr ? seat->finished.load() : board_.standing(rank).finished.load();
}

std::uint64_t MembershipView::long_wait(const Seat& seat, LongWait::In in) const {
  const std::uint64_t ranks = seat.waits[in].ranks.load();
  return age_of(seat.waits[in].seen.load()).count() < timeout_.load() / 2 ? ranks : 0;
}

Ranks MembershipView::awaited_by(int rank) const {
  if (topology_.hosts() == 1) {
    const Seat& seat = board_.seat(rank);
    return ranks_in(long_wait(seat, LongWait::kCollective) | long_wait(seat, LongWait::kTransfer));
  }
  const StatusReport::Entry known = entry(rank);
  if (is_silent(rank) || (known.symptoms & kStalled) != 0) return {};
  if (known.awaits != 0) return {static_cast<int>(known.awaits) - 1};
  return (known.symptoms & kHeldUp) != 0 ? blockers(known.begun) : Ranks();
}

Seconds MembershipView::longest_silence() const {
  return Seconds(std::min(1.5, 0.4 * timeout_.load()));
}

StatusReport::Entry MembershipView::entry(int rank) const {
  const RankStatus& standing = board_.standing(rank);
  StatusReport::Entry entry{};
  entry.marks = marks(rank);
  entry.promised = standing.promised;
  entry.accepted = standing.accepted;
  entry.refused = standing.refused;
  entry.finished = finished(rank);
  entry.begun = standing.begun;
  entry.awaits = standing.awaits;
  entry.symptoms = standing.symptoms;
  entry.lost = standing.lost;
  if (const Seat* seat = seat_of(rank)) {
    entry.awaits = static_cast<std::uint32_t>(long_wait(*seat, LongWait::kTransfer));
    if (long_wait(*seat, LongWait::kCollective) != 0) entry.symptoms |= kHeldUp;
    if (age_of(std::max(seat->beat.load(), opened_)) > longest_silence())
      entry.symptoms |= kStalled;
  }
  return entry;
}

bool MembershipView::is_silent(int rank) const {
  if (topology_.hosts() == 1 || is_gone(rank)) return false;
  const std::int64_t asked = board_.standing(rank).asked.load();
  return (marks(rank) & kUnreachable) != 0 || (asked != 0 && age_of(asked) > longest_silence());
}

Ranks MembershipView::blockers(std::uint64_t sequence) const {
  return ranks_where([&](int rank) {
    const StatusReport::Entry known = entry(rank);
    return rank != rank_ && known.finished < sequence &&
           (known.begun < sequence || (known.symptoms & kStalled) != 0 || is_silent(rank));
  });
}

std::string MembershipView::excuse(int rank) const {
  StatusReport::RefusalText text{};
  std::ranges::copy(board_.excuse(rank), text.begin());
  return load_text(text);
}

void MembershipView::set_excuse(int rank, std::string_view text) const {
  StatusReport::RefusalText field{};
  store_text(field, text);
  std::copy(field.begin(), field.end(), board_.excuse(rank).begin());
}

std::optional<Proposal> MembershipView::motion() const {
  const ConsensusState& minutes = board_.minutes();
  const std::uint64_t best = minutes.best_motion.load();
  if (best == 0) return std::nullopt;
  return minutes.motions[best % minutes.motions.size()];
}

// Only a rising ballot takes a place, so none is reused while it is being read.
void MembershipView::enter(const Proposal& motion) const {
  if (motion.ballot <= best_ballot()) return;
  ConsensusState& minutes = board_.minutes();
  const std::size_t index = minutes.motions_entered++ % minutes.motions.size();
  minutes.motions[index] = motion;
  raise_to<std::uint64_t>(minutes.best_motion, motion.ballot << 32 | index);
}

StatusReport MembershipView::report() const {
  StatusReport report;
  for (const int rank : topology_.members(topology_.host_of(rank_))) {
    if (report.entries.emplace_back(entry(rank)).has_excuse()) {
      store_text(report.excuses.emplace_back(), excuse(rank));
    }
  }
  if (const std::uint32_t reporter = board_.control().reporter.load(); reporter != 0) {
    report.alarm = board_.seat(static_cast<int>(reporter) - 1).alarm;
  }
  report.motion = motion();
  return report;
}

void MembershipView::enter(int host, const StatusReport& report) const {
  if (report.motion) enter(*report.motion);
  auto entry = report.entries.begin();
  auto text = report.excuses.begin();
  for (const int rank : topology_.members(host)) {
    RankStatus& standing = board_.standing(rank);
    if (entry->has_excuse()) {
      if (entry->refused > standing.refused) set_excuse(rank, load_text(*text));
      ++text;
    }
    standing.symptoms = entry->symptoms;
    standing.awaits = entry->awaits;
    standing.lost = entry->lost;
    raise_to(standing.begun, entry->begun);
    raise_to(standing.finished, entry->finished);
    raise_to(standing.refused, entry->refused);
    raise_to(standing.accepted, entry->accepted);
    raise_to(standing.promised, entry->promised);
    standing.marks |= entry->marks;
    standing.asked = 0;
    ++entry;
  }
}

}  // namespace yoke::detail
