#include "membership/shrink.hpp"

#include <set>

#include "membership/shrink_consensus.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {
namespace {

Error dropped_error(const Group& group, const Ranks& survivors) {
  const auto is_cut_off = [&](int rank) {
    return group.view.is_unreachable(rank) || group.view.status(rank).has_lost(group.rank());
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

// Stops waiting for the ranks that the decision leaves out, and describes the communicator of the
// rest. Throws if this rank isn't one of those.
GroupInfo drop_others(Group& group, const Proposal& decision) {
  const Ranks survivors = decision.survivors.ranks();
  if (!std::ranges::binary_search(survivors, group.rank())) {
    group.view.own().flags |= kGaveUp;
    group.transport.announce();
    throw dropped_error(group, survivors);
  }
  const GroupInfo& old = group.ranks.info;
  std::set<int> dropped(old.processes.begin(), old.processes.end());
  for (const int rank : survivors) dropped.erase(group.ranks.process_of(rank));
  for (const int process : dropped) group.job().drop(process);
  group.transport.peer_memory.close_idle();

  GroupInfo info =
      group.child_info("/shrunk", agree_on_segment(group, group.shape_of(survivors)), survivors);
  info.first_unfinished = decision.first_unfinished;
  info.is_split = old.is_split;
  info.original_name = old.original_name;
  for (const int rank : survivors) info.original_ranks.push_back(old.original_rank(rank));
  info.left_ranks = old.left_ranks;
  for (int rank = 0; rank < group.size(); ++rank) {
    if ((group.view.flags(rank) & kLeft) != 0 && !std::ranges::binary_search(survivors, rank))
      info.left_ranks.insert(old.original_rank(rank));
  }
  return info;
}

std::shared_ptr<Group> make_survivors(const Group& group, GroupInfo info,
                                      const Proposal& decision) {
  const Ranks members = decision.survivors.ranks();
  auto survivors = group.make_child(std::move(info), members);
  survivors->take_over_fences(group, members);
  return survivors;
}

}  // namespace

Error ended_error(const Group& group, const char* call) {
  return {ErrorCode::aborted,
          fmt::format("{} has ended: rank {} called {}", group.describe(), group.rank(), call)};
}

void exclude_from_shrink(const Group& group, Ranks excluded) {
  // A rank that is excluded, or that calls `shrink` a second time, excludes nobody.
  if ((group.view.own().flags & (kShrinking | kExcluded)) != 0) return;
  // A silent host might read the request only after this rank has given up, and then nobody would
  // go on.
  std::erase_if(excluded, [&](int rank) { return group.view.is_silent(rank); });
  group.view.exclude(excluded);
  group.transport.announce();
}

Proposal agree_on_survivors(Group& group, const Ranks& excluded) {
  group.errors.take();
  ShrinkConsensus consensus(group, excluded);
  std::optional<Proposal> decision;
  sleep_until(group.transport, group.transport.own_bell(),
              [&](Seconds waited) { return (decision = consensus.advance(waited)).has_value(); });
  return decision.value_or(Proposal{});
}

std::shared_ptr<Group> apply_decision(Group& group, const Proposal& decision) {
  return make_survivors(group, drop_others(group, decision), decision);
}

std::shared_ptr<Group> shrink_further(const Group& group, std::shared_ptr<Group> survivors,
                                      const Ranks& excluded) {
  survivors->copy_settings(group);
  const Ranks& parents = survivors->ranks.info.parent_ranks;
  const auto numbers_in_group = [&](Ranks ranks) {
    for (int& rank : ranks) rank = parents[rank];
    return ranks;
  };
  const Ranks still_to_exclude = survivors->ranks.where(
      [&](int rank) { return std::ranges::count(excluded, parents[rank]) != 0; });
  if (still_to_exclude.empty() && (survivors->view.own().flags & kExcluded) == 0) return survivors;

  exclude_from_shrink(*survivors, still_to_exclude);
  survivors->errors.publish(ended_error(group, "shrink"));
  try {
    const Proposal decision = agree_on_survivors(*survivors, still_to_exclude);
    GroupInfo info = drop_others(*survivors, decision);
    info.parent_ranks = numbers_in_group(info.parent_ranks);
    info.first_unfinished = survivors->ranks.info.first_unfinished;
    return make_survivors(*survivors, std::move(info), decision);
  } catch (const Error& error) {
    // The caller knows neither the name of `survivors` nor its numbers.
    if (error.code() == ErrorCode::timeout)
      throw minority_error(group, numbers_in_group(error.ranks()));
    if (error.code() == ErrorCode::failed_precondition) throw excluded_error(group);
    throw;
  }
}

}  // namespace yoke::detail
