// What a process has once it has joined a job. A communicator shares it with all its descendants.
#pragma once

#include "bootstrap/run_client.hpp"
#include "os/fork.hpp"
#include "transport/host_monitor.hpp"
#include "transport/tuning.hpp"

namespace yoke::detail {

// The processes of a job, as one of them sees them once all have joined.
struct ProcessTable {
  int own = 0;
  // Each of these has an entry for every process.
  std::vector<PeerInfo> peers = {};
  std::vector<int> hosts = {};  // A host's number is that of its first process.
  std::vector<std::shared_ptr<Connection>> connections = {};  // Null for a process on this host.

  const PeerInfo& peer(int process) const { return peers[process]; }
  int host_of(int process) const { return hosts[process]; }
  Connection* connection(int process) const { return connections[process].get(); }
  // The process of each rank of the job's first communicator.
  std::vector<int> of_ranks() const {
    std::vector<int> processes;
    for (int process = 0; process < std::ssize(peers); ++process) {
      processes.insert(processes.end(), static_cast<std::size_t>(peer(process).ranks), process);
    }
    return processes;
  }
};

// Any thread may call any method.
class Job {
 public:
  // All processes of the launcher call this together, and a failure in one fails all. `launcher` is
  // null if all ranks are in this process.
  static std::shared_ptr<Job> join(const std::shared_ptr<Launcher>& launcher, int own_ranks,
                                   Seconds timeout, ShmArena::SegmentBytes segment_bytes,
                                   DeviceUse device_use = DeviceUse::never);

  // `file` is this host's arena. If it `is_launched`, the process takes its liveness lock.
  Job(ProcessTable table, Descriptor file, ShmArena::SegmentBytes segment_bytes, Tuning chosen,
      bool is_launched);
  ~Job();

  // Describes the communicator of all ranks.
  GroupInfo first_group(std::string name) const {
    return {std::move(name), processes.peer(0).nonce, ShmArena::kFirstSegment,
            processes.of_ranks()};
  }

  // The process must be on this host.
  LivenessLock::State liveness(int process) const;
  // When it was last seen to run. These two are only for a job on several hosts.
  std::chrono::steady_clock::time_point heartbeat(int process) const;
  HostMonitor& monitor() const { return *monitor_; }
  // Whether the ranks of this process have to share their processors with other ranks.
  bool is_oversubscribed() const { return oversubscribed_; }
  // Whether this is a forked child's copy, which must leave the shared memory alone.
  bool is_inherited() const { return joined_.inherited(); }

  // Stops waiting, anywhere, for a process that `shrink` has left out.
  void drop(int process) const;
  // Tells `yoke run` that this process is about to fail only because of that one.
  void blame(int process) noexcept;

  const ProcessTable processes;
  const Tuning tuning;
  ShmArena arena;
  // These two are set before any rank has a Group.
  std::shared_ptr<RunClient> run;  // Null unless the ranks joined through `yoke run`.
  bool is_grown = false;  // Whether `grow` made the job. Each rank then counts as a process.

 private:
  std::size_t local_index(int process) const;
  LivenessLock& lock_of(int process) const;

  const bool is_launched_;
  std::vector<int> local_processes_;
  bool oversubscribed_ = false;
  ProcessMark joined_;
  std::unique_ptr<HostMonitor> monitor_;
};

}  // namespace yoke::detail
