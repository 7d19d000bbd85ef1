// A running rank's part in `grow`, up to the point where the ranks agree on its outcome.
#pragma once

#include "membership/admission.hpp"

namespace yoke::detail {

// Returns the invitation to a communicator of `size` ranks, in which each rank of `group` has its
// original number. Its token is blank. Throws `invalid_argument` if those numbers don't fit.
Invitation invitation_to(const Group& group, int size);

class RunningRank {
 public:
  // All ranks of `group` have the same invitation. The leader calls `await_launcher` with the ranks
  // that have no newcomer yet, and that throws if one of them never will.
  RunningRank(Group& group, KeyValueStore& store, Invitation invitation,
              std::function<void(const Ranks&)> await_launcher);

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

  Group& group_;
  KeyValueStore& store_;
  const std::function<void(const Ranks&)> await_launcher_;
  Attempt attempt_;
  std::vector<Claim> claims_;  // Those that the leader has accepted, as far as this rank knows.
};

}  // namespace yoke::detail
