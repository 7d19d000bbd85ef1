// On one host, each rank says that it has come, and waits for the rest. Whoever sees no more to
// wait for writes a proposal in its own seat, and one compare-and-swap picks the proposal that
// holds. A proposal names fresh memory that any rank can map, so the agreement needs no further
// word from anyone, and survives a death at any moment.
#include "membership/shrink.hpp"

#include <set>

#include "base/fail.hpp"
#include "membership/shrink_consensus.hpp"

namespace yoke::detail {
namespace {

// A rank that a timeout named may merely have been late, or waiting for the wrong thing. Then it
// has heard of the error too, and comes at once.
constexpr Seconds kGrace{0.25};

void propose(Group& group, RankSet survivors) {
  const ShmSegment& board = group.board();
  std::uint64_t finished = UINT64_MAX;
  for_each_rank(survivors,
                [&](int rank) { finished = std::min(finished, board.seat(rank).finished.load()); });
  const std::uint64_t place = group.reserve_board(ranks_in(survivors));
  group.seat().proposal = {survivors, place, finished + 1};
  std::uint32_t none = 0;
  const auto own = static_cast<std::uint32_t>(group.rank()) + 1;
  if (!board.control().decider.compare_exchange_strong(none, own)) {
    group.release_board(place, ranks_in(survivors));
  }
  board.control().bell.ring();
}

void wait_for_decision(Group& group, RankSet named) {
  Control& control = group.board().control();
  Deadline deadline(group.timeout());
  for (;;) {
    const std::uint32_t announcement = control.bell.announce();
    if (control.decider.load() != 0) return;
    const bool spent = deadline.expired();
    const RankSet gone = group.gone(group.others());
    const RankSet here = control.shrinking.load() & ~gone;
    const RankSet awaited =
        group.others() & ~here & ~gone & ~(deadline.elapsed() > kGrace ? named : 0);
    if (awaited == 0 || spent) return propose(group, here);
    control.bell.sleep(announcement, Deadline::kTick);
  }
}

struct Decision {
  Ranks survivors;
  std::uint64_t board;
  std::uint64_t first_unfinished;
};

Decision decide_on_one_host(Group& group, const Ranks& named) {
  Control& control = group.board().control();
  control.bell.ring();
  wait_for_decision(group, RankMask::of(named).words[0]);
  const Succession& decision =
      group.board().seat(static_cast<int>(control.decider.load()) - 1).proposal;
  return {ranks_in(decision.survivors), decision.board, decision.first_unfinished};
}

Decision decide_across_hosts(Group& group, const Ranks& named) {
  group.standing().marks |= kShrinking;
  group.spread_news();
  const Proposal motion = hold_ballot(group, named);
  Decision decision{motion.survivors.ranks(), 0, motion.first_unfinished};
  if (std::ranges::binary_search(decision.survivors, group.rank())) {
    std::atomic<std::uint64_t>& next = group.board().minutes().next_board;
    const std::uint64_t place = group.reserve_board(decision.survivors);
    std::uint64_t none = 0;
    if (!next.compare_exchange_strong(none, place)) group.release_board(place, decision.survivors);
    decision.board = next;
  }
  return decision;
}

Error exclusion_error(const Group& group, const Ranks& survivors) {
  const MembershipView& ledger = group.ledger();
  const auto is_cut_off = [&](int rank) {
    return (ledger.marks(rank) & kUnreachable) != 0 || ledger.entry(rank).has_lost(group.rank());
  };
  const bool was_cut_off = group.spans() && std::ranges::any_of(survivors, is_cut_off);
  return {
      ErrorCode::failed_precondition,
      fmt::format("shrink on \"{}\": rank {} {}, and {} went on without it", group.roster().name,
                  group.rank(), was_cut_off ? "has lost a connection" : "came too late",
                  format_ranks(survivors)),
      {group.rank()}};
}

void drop_all_but(const Group& group, const Ranks& survivors) {
  const std::vector<int>& processes = group.roster().processes;
  std::set<int> dropped(processes.begin(), processes.end());
  for (const int rank : survivors) dropped.erase(processes[static_cast<std::size_t>(rank)]);
  for (const int process : dropped) group.commons().drop(process);
}

}  // namespace

std::shared_ptr<Group> shrink(Group& group) {
  const PortsPending pending;
  if (contains(group.board().control().shrinking.fetch_or(only(group.own_seat())),
               group.own_seat())) {
    fail(ErrorCode::failed_precondition, "shrink on \"{}\": rank {} has called it already",
         group.roster().name, group.rank());
  }
  const Error error = group.first_error();
  const Ranks named = error.code() == ErrorCode::timeout ? error.ranks() : Ranks();
  const Decision decision =
      group.spans() ? decide_across_hosts(group, named) : decide_on_one_host(group, named);
  const Ranks& survivors = decision.survivors;
  if (!std::ranges::binary_search(survivors, group.rank())) {
    if (group.spans()) group.standing().marks |= kGaveUp;
    throw exclusion_error(group, survivors);
  }
  drop_all_but(group, survivors);
  group.memory().close_idle();
  return group.derive("/shrunk", decision.board, survivors, decision.first_unfinished);
}

}  // namespace yoke::detail
