// The ranks of a communicator, as one of them sees them. Nothing here ever changes.
#pragma once

#include <set>
#include <string>

#include "topology/topology.hpp"

namespace yoke::detail {

// What all ranks of a communicator know about it.
struct GroupInfo {
  std::string name;
  std::uint64_t id;            // Tells its packets from those of all other communicators.
  std::uint64_t segment;       // The offset of its shared memory in this host's arena.
  std::vector<int> processes;  // The process of each rank.
  std::vector<int> parent_ranks = {};
  std::uint64_t first_unfinished = 0;
  // These describe the communicator that this one was before any `shrink`, which `grow` restores.
  std::string original_name = name;
  std::vector<int> original_ranks = {};  // Empty if there was no `shrink`.
  std::set<int> left_ranks = {};  // The original ranks that were dropped after they had left.
  bool is_split = false;          // Whether `split` or `duplicate` made it.

  int original_rank(int rank) const { return original_ranks.empty() ? rank : original_ranks[rank]; }
};

// The sizes on which the layout of a communicator's shared memory depends.
struct GroupShape {
  std::size_t local_ranks;
  std::size_t ranks;

  bool spans_hosts() const { return local_ranks != ranks; }
  auto operator<=>(const GroupShape&) const = default;
};

// A rank is local if it is on this rank's host, and otherwise remote.
struct RankTable {
  // Ranks with equal `hosts` share a host.
  RankTable(GroupInfo group, int own_rank, std::span<const int> hosts)
      : info(std::move(group)),
        topology(hosts),
        own(own_rank),
        own_local(topology.local_rank(own)),
        shape{topology.members(topology.host_of(own)).size(), hosts.size()} {}

  bool is_local(int rank) const { return topology.together(rank, own); }
  int rank_of(LocalRank local) const {
    return topology.members(topology.host_of(own))[index_of(local)];
  }
  Ranks ranks_of(LocalRankSet set) const {
    Ranks ranks;
    for (const LocalRank local : set) ranks.push_back(rank_of(local));
    return ranks;
  }
  LocalRankSet local() const { return LocalRankSet::first(static_cast<int>(shape.local_ranks)); }
  LocalRankSet other_local() const { return local() - LocalRankSet::of(own_local); }
  int process_of(int rank) const { return info.processes[rank]; }

  template <class Test>
  Ranks where(const Test& test) const {
    Ranks found;
    for (int rank = 0; rank < topology.ranks(); ++rank) {
      if (test(rank)) found.push_back(rank);
    }
    return found;
  }

  const GroupInfo info;
  const Topology topology;
  const int own;
  const LocalRank own_local;
  const GroupShape shape;
};

}  // namespace yoke::detail
