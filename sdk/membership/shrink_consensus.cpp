// Single-decree Paxos, in which every rank that has called shrink votes. A rank only writes its
// promise and its vote in its own standing, and the councils carry those and the highest motion to
// every host. So there are no messages to lose or to answer, and any rank can count the votes.
#include "membership/shrink_consensus.hpp"

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

// A rank that a timeout named may merely have been late. Then it has heard of the error, and comes.
constexpr Seconds kGraceAcrossHosts{0.5};
// Each rank leaves this long to every one before it that might make a motion.
constexpr Seconds kDeference{0.5};
constexpr Seconds kShortestVote{2};
// Ranks that have been silent for a whole timeout get this much longer to make up a majority.
constexpr Seconds kLongestWaitForSilent{5};

class ShrinkConsensus {
 public:
  ShrinkConsensus(Group& group, const Ranks& named)
      : group_(group),
        ledger_(group.ledger()),
        port_(*group.port()),
        standing_(group.standing()),
        named_(named) {}

  Proposal hold() {
    Doorbell& bell = group_.seat().bell;
    std::optional<Seconds> ready;  // When there was nobody more to wait for.
    for (;;) {
      const std::uint32_t announcement = bell.announce();
      const bool spent = deadline_.expired();
      group_.board().minutes().inquiry = true;
      entries_.clear();
      for (int rank = 0; rank < group_.size(); ++rank) entries_.push_back(ledger_.entry(rank));
      // After the entries, so it is at least as high as any vote in them.
      std::optional<Proposal> motion = ledger_.motion();
      if (motion && has_carried(*motion)) {
        motion->ballot = Proposal::kCarried;
        readmit(motion->survivors.ranks());
        ledger_.enter(*motion);
        group_.spread_news();
        return *motion;
      }
      if (!ready && (spent || all_have_come())) ready = deadline_.elapsed();
      if (vote(motion) || (ready && propose(motion))) {
        stirred_ = deadline_.elapsed();
        group_.spread_news();
      } else if (is_hopeless(ready)) {
        give_up();
      }
      bell.sleep(announcement, Deadline::kTick);
    }
  }

 private:
  const StatusReport::Entry& entry(int rank) const {
    return entries_[static_cast<std::size_t>(rank)];
  }
  bool counts(int rank) const { return (entry(rank).marks & (kLeft | kDead | kGaveUp)) == 0; }
  bool has_come(int rank) const { return counts(rank) && (entry(rank).marks & kShrinking) != 0; }
  bool is_connected(int rank) const { return (entry(rank).marks & kUnreachable) == 0; }
  bool is_active(int rank) const {
    return has_come(rank) && (entry(rank).symptoms & kStalled) == 0 && !ledger_.is_silent(rank);
  }

  bool all_have_come() const {
    const bool graced = deadline_.elapsed() > kGraceAcrossHosts;
    const auto is_awaited = [&](int rank) {
      return counts(rank) && (entry(rank).marks & (kShrinking | kUnreachable)) == 0 &&
             !(graced && std::ranges::binary_search(named_, rank));
    };
    return ledger_.ranks_where(is_awaited).empty();
  }

  // A tie goes to the side with the lowest rank.
  template <class Test>
  bool is_majority(const Test& test) const {
    const Ranks voters = ledger_.ranks_where([this](int rank) { return counts(rank); });
    const auto ayes = 2 * std::ranges::count_if(voters, test);
    return ayes > std::ssize(voters) ||
           (ayes != 0 && ayes == std::ssize(voters) && test(voters[0]));
  }

  // `ready` is when there was nobody more to wait for.
  bool is_hopeless(std::optional<Seconds> ready) const {
    if (!is_majority([this](int rank) { return is_connected(rank); })) {
      return deadline_.elapsed() > kGraceAcrossHosts;
    }
    if (!ready) return false;
    const auto may_answer = [&](int rank) {
      return is_connected(rank) && (is_active(rank) || !std::ranges::binary_search(named_, rank));
    };
    const Seconds limit = std::max(group_.timeout(), kShortestVote);
    return deadline_.elapsed() - *ready >
           (is_majority(may_answer) ? limit : std::min(limit, kLongestWaitForSilent));
  }

  bool has_carried(const Proposal& motion) const {
    return motion.ballot == Proposal::kCarried ||
           is_majority([&](int rank) { return entry(rank).accepted == motion.ballot; });
  }

  // A vote counts even if its rank dies at once. Those that it leaves out must not see that death,
  // or they might be a majority of the rest.
  void shut_out_all_but(const Ranks& survivors) {
    for (int rank = 0; rank < group_.size(); ++rank) {
      if (group_.seat_of(rank) >= 0 || std::ranges::binary_search(survivors, rank)) continue;
      if (shut_out_.insert(rank).second)
        port_.network().monitor().fence(port_.connection(rank).process);
    }
  }

  // The motion that carries need not be one that this rank voted for.
  void readmit(const Ranks& survivors) const {
    for (const int rank : survivors) {
      if (shut_out_.contains(rank))
        port_.network().monitor().unfence(port_.connection(rank).process);
    }
  }

  // This and the next return whether they wrote anything.
  bool vote(const std::optional<Proposal>& motion) {
    const auto ballot = static_cast<std::uint32_t>(motion ? motion->ballot : 0);
    const bool accepts = ballot >= standing_.promised && ballot > standing_.accepted;
    if (accepts) {
      shut_out_all_but(motion->survivors.ranks());
      standing_.accepted = ballot;
    }
    const std::uint32_t highest =
        std::max(ballot, std::ranges::max(entries_, {}, &StatusReport::Entry::promised).promised);
    if (highest <= standing_.promised) return accepts;
    standing_.promised = highest;
    return true;
  }

  bool propose(const std::optional<Proposal>& earlier) {
    if (own_ballot_ == 0 || standing_.promised != own_ballot_) return call_ballot();
    if (standing_.accepted == own_ballot_ ||
        !is_majority([&](int rank) { return entry(rank).promised == own_ballot_; })) {
      return false;
    }
    Proposal motion = earlier ? *earlier : fresh_motion();
    motion.ballot = own_ballot_;
    ledger_.enter(motion);
    return true;
  }

  bool call_ballot() {
    const Ranks active = ledger_.ranks_where([this](int rank) { return is_active(rank); });
    const auto before = std::ranges::lower_bound(active, group_.rank()) - active.begin();
    const bool is_contested = standing_.promised != 0;
    if (deadline_.elapsed() - stirred_ < kDeference * (before + (is_contested ? 1 : 0)) ||
        !is_majority([this](int rank) { return has_come(rank); })) {
      return false;
    }
    own_ballot_ = (standing_.promised / kLargestWorld + 1) * kLargestWorld +
                  static_cast<std::uint32_t>(kLargestWorld - 1 - group_.rank());
    standing_.promised = own_ballot_;
    return true;
  }

  Proposal fresh_motion() const {
    // Two ranks whose connection has broken can't both go on, so the lower does.
    Ranks survivors;
    for (int rank = 0; rank < group_.size(); ++rank) {
      const auto is_cut_off = [&](int kept) {
        return entry(rank).has_lost(kept) || entry(kept).has_lost(rank);
      };
      if (has_come(rank) && is_connected(rank) && std::ranges::none_of(survivors, is_cut_off)) {
        survivors.push_back(rank);
      }
    }
    std::uint64_t finished = UINT64_MAX;
    for (const int rank : survivors) finished = std::min(finished, entry(rank).finished);
    return {0, finished + 1, RankMask::of(survivors)};
  }

  [[noreturn]] void give_up() {
    const Ranks absent =
        ledger_.ranks_where([this](int rank) { return counts(rank) && !is_active(rank); });
    standing_.marks |= kGaveUp;
    group_.spread_news();
    throw Error(ErrorCode::timeout,
                fmt::format("shrink on \"{}\": rank {} has no majority without {}, which it cannot "
                            "reach, and which may be going on without it",
                            group_.roster().name, group_.rank(),
                            absent.empty() ? "the others" : format_ranks(absent)),
                absent);
  }

  Group& group_;
  const MembershipView& ledger_;
  Port& port_;
  RankStatus& standing_;
  const Ranks& named_;
  Deadline deadline_{group_.timeout()};
  std::vector<StatusReport::Entry> entries_;
  std::set<int> shut_out_;
  std::uint32_t own_ballot_ = 0;
  Seconds stirred_{0};  // When this rank last had something to write.
};

}  // namespace

Proposal hold_ballot(Group& group, const Ranks& named) {
  return ShrinkConsensus(group, named).hold();
}

}  // namespace yoke::detail
