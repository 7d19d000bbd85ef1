// Finds ranks that wait for each other in a cycle, by edge chasing (Chandy, Misra and Haas).
#pragma once

#include <set>

#include "p2p/protocol.hpp"

namespace yoke::detail {

// A rank that only one peer can release sends that peer a probe, behind its other messages. If the
// peer is blocked in the same way, it adds itself to the probe and passes it on. A probe that comes
// back has gone round a deadlock. Its payload is its path, and its count is how many sends its
// writer has under way to its reader.
//
// Callers hold the engine's lock.
class DeadlockDetector {
 public:
  explicit DeadlockDetector(Protocol& protocol);

  // Called on every tick while there are transfers.
  void check();

 private:
  // This rank's threads wait for transfers that only one peer can complete.
  struct Blockage {
    int peer = -1;
    std::size_t sends = 0;
    const Transfer* awaited = nullptr;
    std::set<pid_t> threads;
  };
  // A time in which no transfer has begun or completed, by the table's clock.
  struct IdlePeriod {
    std::int64_t number;
    Seconds since;
    Seconds next_probe;
    bool has_looked = false;
  };

  std::optional<Blockage> find_blockage() const;
  std::optional<Blockage> confirm_blockage();
  void send_probe(const Blockage& blockage, Ranks path, std::int64_t period);
  void read_probe(const P2pMessage& probe);

  Protocol& protocol_;
  Group& group_;
  std::optional<IdlePeriod> idle_;
  std::int64_t periods_ = 0;
};

}  // namespace yoke::detail
