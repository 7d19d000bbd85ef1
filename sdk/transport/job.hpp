// What a process has once it has joined a job. A communicator shares it with all its descendants.
#pragma once

#include "bootstrap/launcher.hpp"
#include "os/fork.hpp"
#include "transport/process_table.hpp"
#include "transport/shm/arena.hpp"
#include "transport/tuning.hpp"

namespace yoke::detail {

// Any thread may call any method.
class Job {
 public:
  // All processes of the launcher call this together, and a failure in one fails all. `launcher` is
  // null if all ranks are in this process.
  static std::shared_ptr<Job> join(std::shared_ptr<Launcher> launcher, int own_ranks,
                                   Seconds timeout, ShmArena::SegmentBytes segment_bytes);

  // `file` is this host's arena. With a launcher, the process takes its liveness lock.
  Job(ProcessTable table, Descriptor file, ShmArena::SegmentBytes segment_bytes, Tuning chosen,
      std::shared_ptr<Launcher> launcher);
  ~Job();

  // The process must be on this host.
  LivenessLock::State liveness(int process) const;
  // Whether the ranks of this process have to share their processors with other ranks.
  bool is_oversubscribed() const { return oversubscribed_; }
  // Whether that is so for any process of this host. All of them give the same answer.
  bool is_any_oversubscribed() const { return any_oversubscribed_; }
  // Whether this is a forked child's copy, which must leave the shared memory alone.
  bool is_inherited() const { return joined_.inherited(); }

  // Stops waiting, anywhere, for a process that `shrink` has left out.
  void drop(int process) const;
  // Tells the launcher that this process is about to fail only because of that one.
  void blame(int process) noexcept;

  const ProcessTable processes;
  const Tuning tuning;
  ShmArena arena;

 private:
  LivenessLock& lock_of(int process) const;

  const std::shared_ptr<Launcher> launcher_;
  std::vector<int> local_processes_;
  bool oversubscribed_ = false;
  bool any_oversubscribed_ = false;
  ProcessMark joined_;
};

}  // namespace yoke::detail
