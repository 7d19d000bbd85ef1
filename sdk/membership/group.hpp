// One rank's membership of a communicator: who the others are, how it reaches them, and what has
// become of them. Collectives and messages are built on it.
#pragma once

#include <set>

#include "membership/failure_detector.hpp"

namespace yoke::detail {

// Any thread may call any method.
class Group {
 public:
  static std::size_t shared_bytes(GroupShape shape);
  // A forked child never destroys the result, since a thread of the parent may hold its locks.
  static std::shared_ptr<Group> make(std::shared_ptr<Job> job, GroupInfo info, int rank,
                                     Seconds timeout);

  int rank() const { return ranks.own; }
  int size() const { return ranks.topology.ranks(); }
  const std::string& name() const { return ranks.info.name; }
  bool spans_hosts() const { return ranks.shape.spans_hosts(); }
  Job& job() const { return *transport.job; }
  // These give `"world"` and `call on "world"`, as errors name them.
  std::string describe() const { return '"' + name() + '"'; }
  std::string describe(const std::string& call) const { return call + " on " + describe(); }

  // Throws in a forked child.
  void check_process() const {
    if (!job().is_inherited()) return;
    fail(ErrorCode::failed_precondition,
         "this process was forked from rank {}, and can't use its communicator", rank());
  }
  // Whether a departed rank's last messages have arrived.
  bool is_drained(int rank) const { return ranks.is_local(rank) || detector_->is_drained(rank); }

  // The shape on this host of a new communicator of `members`, which are ranks of this one.
  GroupShape shape_of(const std::vector<int>& members) const;
  // Describes that communicator. No two children may share a `suffix`.
  GroupInfo child_info(const std::string& suffix, std::uint64_t segment,
                       const std::vector<int>& members) const;
  // Makes this rank's Group in it.
  std::shared_ptr<Group> make_child(GroupInfo info, const std::vector<int>& members) const;
  // Takes the parent's timeout and order of reductions.
  void copy_settings(const Group& parent);
  // Call this once the parent's consensus has chosen this communicator. Its fence against a
  // survivor then ends when that learns of the decision. `members` has each rank's number in
  // `parent`.
  void take_over_fences(const Group& parent, const std::vector<int>& members);

  // Tells the others that this rank has left, and waits for its buffers' readers here.
  void leave() noexcept;

  const RankTable ranks;
  Transport transport;
  MembershipView view;
  ErrorState errors;
  const ConsensusState consensus;
  // Whether reductions may leave the order of the tree. Descendants begin with the same.
  std::atomic<bool> allows_any_order{false};
  // The ranks that this one has fenced. Only the thread in `shrink` or `grow` uses it.
  std::set<int> fenced;

 private:
  Group(std::shared_ptr<Job> job, RankTable table, Seconds timeout);
  ~Group();

  std::unique_ptr<FailureDetector> detector_;  // Null on one host, where liveness locks suffice.
};

}  // namespace yoke::detail
