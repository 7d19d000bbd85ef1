// A running rank's part in `grow`, up to the point where the ranks agree on its outcome.
#pragma once

#include "membership/admission.hpp"

namespace yoke::detail {

// Returns the invitation to a communicator of `size` ranks, in which each rank of `group` has its
// original number. Its token is blank. Throws `invalid_argument` if those numbers don't fit.
Invitation invitation_to(const Group& group, int size);

class RunningRank {
 public:
  // Asks for a newcomer with that rank, and throws if none will come. `overdue_by` is 0, or the
  // timeout that the newcomer has just missed.
  using AskLauncher = std::function<void(int rank, Seconds overdue_by)>;

  // All ranks of `group` have the same invitation. `ask_launcher` may be empty.
  RunningRank(Group& group, KeyValueStore& store, Invitation invitation, AskLauncher ask_launcher);

  // Returns this rank's Group in the new communicator, which it may use only once all have agreed.
  // If that fails, it gives `group` an error and returns null.
  std::shared_ptr<Group> join(ShmArena::SegmentBytes segment_bytes, std::shared_ptr<RunClient> run);
  // Tells the newcomers what was agreed. Every rank does so, since any of them may die.
  void announce(bool is_committed) noexcept;

 private:
  bool is_leader() const { return group_.rank() == 0; }
  void await_roster();
  void check();
  void check_newcomer(const Claim& claim);
  Ranks unclaimed();
  void publish(const Error& error);
  void report_overdue(const Error& error) const noexcept;

  Group& group_;
  KeyValueStore& store_;
  const AskLauncher ask_launcher_;
  Attempt attempt_;
  std::vector<Claim> claims_;  // Those that the leader has accepted, as far as this rank knows.
};

}  // namespace yoke::detail
