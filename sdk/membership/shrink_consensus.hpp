// Agrees on the ranks that go on after a failure.
#pragma once

#include <set>

#include "membership/group.hpp"

namespace yoke::detail {

// One rank's part. On one host, the first rank that has nobody more to wait for decides, with one
// compare-and-swap, so the agreement survives a death at any moment.
//
// Across hosts it is single-decree Paxos, in which every rank that has called `shrink` votes. A
// rank writes its promise and its vote in its own status, and the failure detectors carry those and
// the highest proposal to every host. So there are no messages to answer, and any rank can count.
class ShrinkConsensus {
 public:
  // `group` has an error. Throws `failed_precondition` if this rank has called `shrink` before, or
  // has been excluded.
  // This rank doesn't wait for the `excluded` ranks, and leaves them out of its own proposals.
  explicit ShrinkConsensus(Group& group, const Ranks& excluded = {});

  // Does what can be done without waiting, and returns the decision once there is one. Throws
  // `timeout` if this rank can reach no majority.
  std::optional<Proposal> advance(Seconds waited);

 private:
  const RankStatus& status(int rank) const { return statuses_[rank]; }
  bool is_voter(int rank) const {
    return (status(rank).flags & (kLeft | kDead | kGaveUp | kExcluded)) == 0;
  }
  bool has_called(int rank) const {
    return is_voter(rank) && (status(rank).flags & kShrinking) != 0;
  }
  bool is_connected(int rank) const { return (status(rank).flags & kUnreachable) == 0; }
  bool is_active(int rank) const {
    return has_called(rank) && status(rank).is_stopped == 0 && !view_.is_silent(rank);
  }
  bool is_late(int rank) const { return std::ranges::binary_search(late_, rank); }
  template <class Test>
  bool is_majority(const Test& test) const;

  // Whether the rank's host has the proposal with that ballot, or a later one.
  bool knows(int rank, std::uint64_t ballot) const;
  bool is_chosen(const Proposal& proposal) const;
  template <class Test>
  void fence_all(const Test& test);
  bool all_have_called() const;
  bool is_hopeless() const;
  Proposal fresh_proposal(std::uint32_t ballot) const;
  Proposal decide(Proposal proposal);
  bool vote(const std::optional<Proposal>& proposal);
  bool propose(const std::optional<Proposal>& earlier);
  bool start_ballot();
  [[noreturn]] void give_up();

  Group& group_;
  const MembershipView& view_;
  MembershipView::SharedStatus& own_;
  const Seconds timeout_;
  Ranks late_;  // The ranks that a timeout has blamed.
  const std::set<int> excluded_;
  std::vector<RankStatus> statuses_;
  std::uint32_t own_ballot_ = 0;
  Seconds waited_{0};
  std::optional<Seconds> ready_;  // When there was nobody more to wait for.
  Seconds voted_{0};
  Seconds last_written_{0};  // When this rank last promised, voted or proposed.
};

// The two errors with which a rank leaves the consensus before a decision.
Error excluded_error(const Group& group);
Error minority_error(const Group& group, const Ranks& absent);

}  // namespace yoke::detail
