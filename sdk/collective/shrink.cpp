// Each rank says that it has come, and waits for the rest. Whoever sees no more to wait for writes
// a proposal in its own seat, and one compare-and-swap picks the proposal that holds. A proposal
// names fresh memory that any rank can map, so the agreement needs no further word from anyone, and
// survives a death at any moment.
#include "collective/shrink.hpp"

#include "base/fail.hpp"

namespace yoke::detail {
namespace {

// A rank that a timeout named may merely have been late, or waiting for the wrong thing. Then it
// has heard of the error too, and comes at once.
constexpr Seconds kGrace{0.25};

void propose(Group& group, RankSet survivors) {
  const Board& board = group.board();
  std::uint64_t finished = UINT64_MAX;
  for_each_rank(survivors,
                [&](int rank) { finished = std::min(finished, board.seat(rank).finished.load()); });
  group.seat().proposal = {survivors, group.commons().reserve_board(std::popcount(survivors)),
                           finished + 1};
  std::uint32_t none = 0;
  board.control().decider.compare_exchange_strong(none,
                                                  static_cast<std::uint32_t>(group.rank()) + 1);
  board.control().bell.ring();
}

void wait_for_decision(Group& group) {
  Control& control = group.board().control();
  RankSet named = 0;
  if (const Error error = group.first_error(); error.code() == ErrorCode::timeout) {
    named = ErrorRecord::of(error).ranks;
  }
  Patience patience(group.timeout());
  for (;;) {
    const std::uint32_t announcement = control.bell.announce();
    if (control.decider.load() != 0) return;
    const bool spent = patience.spent();
    const RankSet gone = group.gone(group.others());
    const RankSet here = control.shrinking.load() & ~gone;
    const RankSet awaited =
        group.others() & ~here & ~gone & ~(patience.used() > kGrace ? named : 0);
    if (awaited == 0 || spent) return propose(group, here);
    control.bell.sleep(announcement, Patience::kTick);
  }
}

}  // namespace

std::shared_ptr<Group> shrink(Group& group) {
  Control& control = group.board().control();
  if (contains(control.shrinking.fetch_or(only(group.rank())), group.rank())) {
    fail(ErrorCode::failed_precondition, "shrink on \"{}\": rank {} has called it already",
         group.roster().name, group.rank());
  }
  control.bell.ring();
  wait_for_decision(group);

  const Succession& decision =
      group.board().seat(static_cast<int>(control.decider.load()) - 1).proposal;
  const std::vector<int> survivors = ranks_in(decision.survivors);
  if (!contains(decision.survivors, group.rank())) {
    throw Error(ErrorCode::failed_precondition,
                fmt::format("shrink on \"{}\": rank {} came too late, and {} went on without it",
                            group.roster().name, group.rank(), format_ranks(survivors)),
                {group.rank()});
  }
  group.memory().close_idle();
  return group.derive("/shrunk", decision.board, survivors, decision.first_unfinished);
}

}  // namespace yoke::detail
