// Fails the communicator if a transfer needs a rank that is gone, or has waited too long.
#pragma once

#include "p2p/protocol.hpp"

namespace yoke::detail {

// Callers hold the engine's lock.
class Watchdog {
 public:
  explicit Watchdog(Protocol& protocol)
      : protocol_(protocol), group_(protocol.group), table_(protocol.table) {}

  // It may be called often, and returns false if it was too soon to look again. After an error it
  // reads what has arrived, since transfers that were finished before that still succeed.
  bool check();

 private:
  Ranks losses_of(const Transfer& transfer, const Ranks& gone) const;
  void check_losses(const Ranks& gone);
  bool fails_alone(Transfer& transfer, const Ranks& lost);
  void check_timeouts(const Ranks& gone);

  Protocol& protocol_;
  Group& group_;
  TransferTable& table_;
  Time next_check_ = {};
  LocalRankSet known_gone_;
  Seconds timeouts_checked_{0};  // When that was last done, by the table's clock.
};

}  // namespace yoke::detail
