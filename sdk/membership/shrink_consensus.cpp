#include "membership/shrink_consensus.hpp"

namespace yoke::detail {
namespace {

// A rank that a timeout has blamed may merely have been late. It has then heard of the error too,
// and gets this long to call `shrink`.
constexpr Seconds kGraceOnOneHost{0.25};
constexpr Seconds kGraceAcrossHosts{0.5};
// Each rank leaves this long to every lower one that might start a ballot.
constexpr Seconds kBackOff{0.5};
// A voter waits this long for all hosts to know its proposal, before it fences the others.
constexpr Seconds kWaitForAllHosts{0.25};
constexpr Seconds kShortestVote{2};
// A majority may need an answer from ranks that are excluded, or that a timeout has blamed. They
// get this long to give it.
constexpr Seconds kLongestWaitForSilent{5};

}  // namespace

Error excluded_error(const Group& group) {
  return {
      ErrorCode::failed_precondition,
      fmt::format("{}: another rank has excluded rank {}", group.describe("shrink"), group.rank()),
      {group.rank()}};
}

Error minority_error(const Group& group, const Ranks& absent) {
  return {ErrorCode::timeout,
          fmt::format("{}: rank {} has no majority without {}, which it cannot reach, and which "
                      "may be going on without it",
                      group.describe("shrink"), group.rank(),
                      absent.empty() ? "the others" : format_ranks(absent)),
          absent};
}

ShrinkConsensus::ShrinkConsensus(Group& group, const Ranks& excluded)
    : group_(group),
      view_(group.view),
      own_(view_.own()),
      timeout_(view_.timeout()),
      excluded_(excluded.begin(), excluded.end()) {
  const std::uint32_t flags = own_.flags.fetch_or(kShrinking);
  if ((flags & kExcluded) != 0) {
    own_.flags |= kGaveUp;
    group.transport.announce();
    throw excluded_error(group);
  }
  if ((flags & kShrinking) != 0) {
    fail(ErrorCode::failed_precondition, "{}: rank {} has called it already",
         group.describe("shrink"), group.rank());
  }
  const Error error = group.errors.first().error.error();
  if (error.code() == ErrorCode::timeout) late_ = error.ranks();
  group.transport.wake_all();
}

std::optional<Proposal> ShrinkConsensus::advance(Seconds waited) {
  waited_ = waited;
  view_.request_reports();
  statuses_.clear();
  for (int rank = 0; rank < group_.size(); ++rank) statuses_.push_back(view_.status(rank));
  // The proposal is read after the votes, so it is at least as high as any of them.
  const std::optional<Proposal> proposal = group_.consensus.best();
  if (proposal && is_chosen(*proposal)) return decide(*proposal);

  if (!ready_ && (waited >= timeout_ || all_have_called())) ready_ = waited;
  if (!group_.spans_hosts()) {
    return ready_ ? std::optional(decide(fresh_proposal(0))) : std::nullopt;
  }
  if (vote(proposal) || (ready_ && propose(proposal))) {
    last_written_ = waited;
    group_.transport.wake_all();
  } else if (is_hopeless()) {
    give_up();
  }
  return std::nullopt;
}

bool ShrinkConsensus::knows(int rank, std::uint64_t ballot) const {
  const Topology& topology = group_.ranks.topology;
  return std::ranges::any_of(topology.members(topology.host_of(rank)),
                             [&](int member) { return status(member).accepted >= ballot; });
}

// A majority isn't enough, since its ranks may die, and the rest would then be a majority that has
// never heard of the proposal. So each survivor must know it, or be unable to see those deaths.
bool ShrinkConsensus::is_chosen(const Proposal& proposal) const {
  if (proposal.ballot == Proposal::kDecided) return true;
  const auto accepts = [&](int rank) { return status(rank).accepted == proposal.ballot; };
  const auto fences = [&](int rank) {
    return accepts(rank) && (status(rank).flags & kFencing) != 0;
  };
  const auto is_informed = [&](int rank) {
    return !is_voter(rank) || knows(rank, proposal.ballot);
  };
  return is_majority(accepts) &&
         (std::ranges::all_of(proposal.survivors.ranks(), is_informed) || is_majority(fences));
}

template <class Test>
void ShrinkConsensus::fence_all(const Test& test) {
  for (int rank = 0; rank < group_.size(); ++rank) {
    if (!group_.ranks.is_local(rank) && test(rank) && group_.fenced.insert(rank).second)
      group_.transport.port()->fence(rank);
  }
}

Proposal ShrinkConsensus::decide(Proposal proposal) {
  proposal.ballot = Proposal::kDecided;
  // The decision need not be a proposal that this rank voted for.
  for (const int rank : proposal.survivors.ranks()) {
    if (knows(rank, own_.accepted) && group_.fenced.erase(rank) != 0)
      group_.transport.port()->unfence(rank);
  }
  group_.consensus.enter(proposal);
  group_.transport.wake_all();
  return group_.consensus.best().value_or(proposal);
}

bool ShrinkConsensus::all_have_called() const {
  const bool grace_is_over = waited_ > (group_.spans_hosts() ? kGraceAcrossHosts : kGraceOnOneHost);
  const auto is_awaited = [&](int rank) {
    return is_voter(rank) && !has_called(rank) && is_connected(rank) && !excluded_.contains(rank) &&
           !(grace_is_over && is_late(rank));
  };
  return group_.ranks.where(is_awaited).empty();
}

// A tie goes to the side with the lowest rank.
template <class Test>
bool ShrinkConsensus::is_majority(const Test& test) const {
  const Ranks voters = group_.ranks.where([this](int rank) { return is_voter(rank); });
  const auto twice = 2 * std::ranges::count_if(voters, test);
  return twice > std::ssize(voters) ||
         (twice != 0 && twice == std::ssize(voters) && test(voters[0]));
}

bool ShrinkConsensus::is_hopeless() const {
  if (!is_majority([this](int rank) { return is_connected(rank); }))
    return waited_ > kGraceAcrossHosts;
  if (!ready_) return false;
  const auto may_answer = [&](int rank) {
    return is_connected(rank) && (is_active(rank) || !(is_late(rank) || excluded_.contains(rank)));
  };
  const Seconds limit = std::max(view_.timeout(), kShortestVote);
  return waited_ - *ready_ >
         (is_majority(may_answer) ? limit : std::min(limit, kLongestWaitForSilent));
}

// This and the next two return whether they wrote anything.
bool ShrinkConsensus::vote(const std::optional<Proposal>& proposal) {
  const auto ballot = static_cast<std::uint32_t>(proposal ? proposal->ballot : 0);
  const bool accepts = proposal && ballot >= own_.promised && ballot > own_.accepted;
  const bool is_fencing = (own_.flags & kFencing) != 0;
  if (accepts) {
    // A vote counts even if its rank dies at once. The ranks that it leaves out must not see that
    // death, or they might be a majority of the rest.
    const Ranks survivors = proposal->survivors.ranks();
    fence_all([&](int rank) {
      return !std::ranges::binary_search(survivors, rank) || (is_fencing && !knows(rank, ballot));
    });
    own_.accepted = ballot;
    voted_ = waited_;
  } else if (!is_fencing && own_.accepted != 0 && waited_ - voted_ > kWaitForAllHosts) {
    fence_all([&](int rank) { return !knows(rank, own_.accepted); });
    own_.flags |= kFencing;
    return true;
  }
  const std::uint32_t highest =
      std::max(ballot, std::ranges::max(statuses_, {}, &RankStatus::promised).promised);
  if (highest <= own_.promised) return accepts;
  own_.promised = highest;
  return true;
}

bool ShrinkConsensus::propose(const std::optional<Proposal>& earlier) {
  if (own_ballot_ == 0 || own_.promised != own_ballot_) return start_ballot();
  if (own_.accepted == own_ballot_ ||
      !is_majority([&](int rank) { return status(rank).promised == own_ballot_; })) {
    return false;
  }
  group_.consensus.enter(earlier
                             ? Proposal{own_ballot_, earlier->first_unfinished, earlier->survivors}
                             : fresh_proposal(own_ballot_));
  return true;
}

bool ShrinkConsensus::start_ballot() {
  const Ranks active = group_.ranks.where([this](int rank) { return is_active(rank); });
  const auto lower = std::ranges::lower_bound(active, group_.rank()) - active.begin();
  const bool is_contested = own_.promised != 0;
  if (waited_ - last_written_ < kBackOff * (lower + (is_contested ? 1 : 0)) ||
      !is_majority([this](int rank) { return has_called(rank); })) {
    return false;
  }
  own_ballot_ = (own_.promised / kLargestWorld + 1) * kLargestWorld +
                static_cast<std::uint32_t>(kLargestWorld - 1 - group_.rank());
  own_.promised = own_ballot_;
  return true;
}

Proposal ShrinkConsensus::fresh_proposal(std::uint32_t ballot) const {
  Ranks survivors;
  std::uint64_t finished = UINT64_MAX;
  for (int rank = 0; rank < group_.size(); ++rank) {
    // Two ranks whose connection has broken can't both go on, so the lower does.
    const auto is_cut_off = [&](int kept) {
      return status(rank).has_lost(kept) || status(kept).has_lost(rank);
    };
    if (!has_called(rank) || !is_connected(rank) || excluded_.contains(rank) ||
        std::ranges::any_of(survivors, is_cut_off)) {
      continue;
    }
    survivors.push_back(rank);
    finished = std::min(finished, status(rank).finished);
  }
  return {ballot, finished + 1, RankMask::of(survivors)};
}

void ShrinkConsensus::give_up() {
  const Ranks absent =
      group_.ranks.where([this](int rank) { return is_voter(rank) && !is_active(rank); });
  own_.flags |= kGaveUp;
  group_.transport.wake_all();
  throw minority_error(group_, absent);
}

}  // namespace yoke::detail
