// Which ranks share a host, and what that means for the tree of a reduction.
#pragma once

#include "topology/local_rank.hpp"

namespace yoke::detail {

// A node of the reduction's tree: the ranks from `first` on.
struct Subtree {
  int first;
  int ranks;

  int end() const { return first + ranks; }
};

// Whether the two are the children of one node, in the tree over `ranks`.
bool are_siblings(Subtree left, Subtree right, int ranks);

// Hosts are numbered in the order of their lowest ranks.
class Topology {
 public:
  // Ranks with equal labels share a host.
  explicit Topology(std::span<const int> labels);

  int ranks() const { return static_cast<int>(hosts_.size()); }
  int hosts() const { return static_cast<int>(members_.size()); }
  int host_of(int rank) const { return hosts_[rank]; }
  bool together(int one, int other) const { return host_of(one) == host_of(other); }
  LocalRank local_rank(int rank) const { return local_ranks_[rank]; }
  const std::vector<int>& members(int host) const { return members_[host]; }
  std::size_t most_local_ranks() const { return most_local_ranks_; }

  // The largest subtrees that lie on one host each, in rank order.
  const std::vector<Subtree>& subtrees() const { return subtrees_; }
  // Whether each host's ranks are consecutive.
  bool in_blocks() const { return in_blocks_; }

  // Goes round all ranks, changing both the host and the local rank from one index to the next.
  int round_robin(std::size_t index) const { return round_robin_[index % round_robin_.size()]; }
  // The rank on `host` that collects and hands out the data that `owner` reduces.
  int aggregator(int host, int owner) const {
    return members(host)[index_of(local_rank(owner)) % members(host).size()];
  }

 private:
  void cover(Subtree node);

  std::vector<int> hosts_;
  std::vector<LocalRank> local_ranks_;
  std::vector<std::vector<int>> members_;
  std::vector<Subtree> subtrees_;
  std::vector<int> round_robin_;
  std::size_t most_local_ranks_ = 0;
  bool in_blocks_;
};

}  // namespace yoke::detail
