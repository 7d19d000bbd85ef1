// Which ranks share a host, and what that means for the tree of a reduction.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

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
  int host_of(int rank) const { return hosts_[static_cast<std::size_t>(rank)]; }
  bool together(int one, int other) const { return host_of(one) == host_of(other); }
  // A rank's place among those of its host.
  int seat_of(int rank) const { return seats_[static_cast<std::size_t>(rank)]; }
  const std::vector<int>& members(int host) const {
    return members_[static_cast<std::size_t>(host)];
  }
  int most_seats() const { return most_seats_; }

  // The largest subtrees that lie on one host each, in rank order.
  const std::vector<Subtree>& subtrees() const { return subtrees_; }
  // Whether each host's ranks are consecutive.
  bool in_blocks() const { return in_blocks_; }

  // Goes round all ranks, with a new host and a new seat at each turn.
  int rank_at_turn(std::size_t turn) const { return turns_[turn % turns_.size()]; }
  // The rank on `host` that does the work there for data that `owner` looks after.
  int deputy(int host, int owner) const {
    return members(host)[static_cast<std::size_t>(seat_of(owner)) % members(host).size()];
  }

 private:
  void cover(Subtree node);

  std::vector<int> hosts_;
  std::vector<int> seats_;
  std::vector<std::vector<int>> members_;
  std::vector<Subtree> subtrees_;
  std::vector<int> turns_;
  int most_seats_ = 0;
  bool in_blocks_;
};

}  // namespace yoke::detail
