#include "topology/topology.hpp"

#include <map>

namespace yoke::detail {

bool are_siblings(Subtree left, Subtree right, int ranks) {
  const bool right_is_whole =
      right.ranks == left.ranks || (right.ranks < left.ranks && right.end() == ranks);
  return left.end() == right.first && left.first % (2 * left.ranks) == 0 && right_is_whole;
}

Topology::Topology(std::span<const int> labels) {
  std::map<int, int> numbers;
  for (const int label : labels) {
    const auto [entry, is_new] = numbers.emplace(label, hosts());
    if (is_new) members_.emplace_back();
    std::vector<int>& members = members_[entry->second];
    local_ranks_.push_back(static_cast<LocalRank>(members.size()));
    members.push_back(ranks());
    hosts_.push_back(entry->second);
    most_local_ranks_ = std::max(most_local_ranks_, members.size());
  }
  in_blocks_ = std::ranges::is_sorted(hosts_);
  cover({0, ranks()});
  for (std::size_t round = 0; round_robin_.size() < hosts_.size(); ++round) {
    for (std::size_t host = 0; host < members_.size(); ++host) {
      const std::vector<int>& members = members_[host];
      if (round < members.size()) round_robin_.push_back(members[(host + round) % members.size()]);
    }
  }
}

void Topology::cover(Subtree node) {
  const auto first = hosts_.begin() + node.first;
  if (std::count(first, first + node.ranks, *first) == node.ranks) return subtrees_.push_back(node);
  const auto left = static_cast<int>(std::bit_floor(static_cast<unsigned>(node.ranks - 1)));
  cover({node.first, left});
  cover({node.first + left, node.ranks - left});
}

}  // namespace yoke::detail
