#include "membership/shrink.hpp"

#include "membership/shrink_consensus.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {
namespace {

Error exclusion_error(const Group& group, const Ranks& survivors) {
  const auto is_cut_off = [&](int rank) {
    const RankStatus status = group.view.status(rank);
    return (status.flags & kUnreachable) != 0 || status.has_lost(group.rank());
  };
  return {
      ErrorCode::failed_precondition,
      fmt::format(
          "{}: rank {} {}, and {} went on without it", group.describe("shrink"), group.rank(),
          std::ranges::any_of(survivors, is_cut_off) ? "has lost a connection" : "came too late",
          format_ranks(survivors)),
      {group.rank()}};
}

// Any survivor may reserve the segment, so that none depends on another to stay alive.
std::uint64_t agree_on_segment(const Group& group, GroupShape shape) {
  std::atomic<std::uint64_t>& agreed = group.consensus.next_segment();
  if (agreed.load() == 0) {
    const std::uint64_t own = group.job().arena.reserve(shape);
    std::uint64_t none = 0;
    if (!agreed.compare_exchange_strong(none, own)) group.job().arena.release(own, shape);
  }
  return agreed;
}

}  // namespace

std::shared_ptr<Group> shrink(Group& group) {
  const PortsPending pending;
  group.errors.take();
  ShrinkConsensus consensus(group);
  std::optional<Proposal> decision;
  sleep_until(group.transport, group.transport.own_bell(),
              [&](Seconds waited) { return (decision = consensus.advance(waited)).has_value(); });
  return apply_decision(group, decision.value_or(Proposal{}));
}

std::shared_ptr<Group> apply_decision(Group& group, const Proposal& decision) {
  const Ranks survivors = decision.survivors.ranks();
  if (!std::ranges::binary_search(survivors, group.rank())) {
    group.view.own().flags |= kGaveUp;
    throw exclusion_error(group, survivors);
  }
  std::set<int> dropped(group.ranks.info.processes.begin(), group.ranks.info.processes.end());
  for (const int rank : survivors) dropped.erase(group.ranks.process_of(rank));
  for (const int process : dropped) group.job().drop(process);
  group.transport.peer_memory.close_idle();
  return group.derive("/shrunk", agree_on_segment(group, group.shape_of(survivors)), survivors,
                      decision.first_unfinished);
}

}  // namespace yoke::detail
