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
  Seconds pause_between_walks() const {
    return std::min(table_.pause_between_walks(), group_.view.timeout() / 32);
  }
  Ranks losses_of(const Transfer& transfer, const Ranks& gone) const;
  std::set<int> find_losses(const Ranks& gone);
  void check_losses(const Ranks& gone);
  bool fails_alone(Transfer& transfer, const Ranks& lost);
  void check_timeouts(const Ranks& gone);

  Protocol& protocol_;
  Group& group_;
  TransferTable& table_;
  Time next_check_ = {};
  LocalRankSet known_gone_;
  Ranks unneeded_;  // The ranks that were gone at the last walk, if no transfer needed any of them.
  // These say when that was last done, by the table's clock.
  Seconds losses_checked_{0};
  Seconds timeouts_checked_{0};
};

}  // namespace yoke::detail
