// One rank's ways to reach the others of a communicator: its shared memory segment, its peers'
// buffers, and its port on the network.
#pragma once

#include "os/doorbell.hpp"
#include "transport/ipc/peer_memory.hpp"
#include "transport/job.hpp"
#include "transport/net/port.hpp"

namespace yoke::detail {

// Any thread may call any method.
class Transport {
 public:
  static std::size_t shared_bytes(GroupShape shape) {
    return ShmSegment::bytes_for<Shared>() + ShmSegment::bytes_for<Signals>(shape.local_ranks);
  }

  // `table` outlives this. The last rank to be destroyed gives the segment back.
  Transport(std::shared_ptr<Job> owner, const RankTable& table);
  ~Transport();

  // Null unless the communicator spans hosts.
  Port* port() const { return port_.get(); }
  LivenessLock::State liveness(LocalRank rank) const {
    return job->liveness(ranks.process_of(ranks.rank_of(rank)));
  }

  // A rank waits for a message on its own bell, and for all local ranks on the group's.
  Doorbell& bell(LocalRank rank) const { return signals_[index_of(rank)].bell; }
  Doorbell& own_bell() const { return bell(ranks.own_local); }
  Doorbell& group_bell() const { return shared_.bell; }
  // Counts a rank's keyed receives that have no send yet.
  std::atomic<std::uint32_t>& keyed_receives(LocalRank rank) const {
    return signals_[index_of(rank)].keyed_receives;
  }

  // One of these three follows each change that other hosts have to hear of. The first has this
  // host's failure detectors look within a tick, and each of the others adds to the one before.
  void announce() const;
  void wake_local_ranks() const;
  // Also has this process's failure detectors look at once.
  void wake_all() const;

  const std::shared_ptr<Job> job;
  const RankTable& ranks;
  ShmSegment segment;
  PeerMemory peer_memory;

 private:
  struct Shared {
    Doorbell bell;
    SharedLocalRankSet done;  // These ranks will not touch the segment again.
  };
  struct Signals {
    alignas(kLinePair) Doorbell bell;
    alignas(kLinePair) std::atomic<std::uint32_t> keyed_receives;
  };

  Shared& shared_;
  Signals* const signals_;
  std::unique_ptr<Port> port_;
};

// The error for a message from that rank that no correct Yoke writes.
Error malformed(int from);

}  // namespace yoke::detail
