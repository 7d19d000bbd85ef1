#include "transport/job.hpp"

#include "transport/ipc/ipc_server.hpp"

namespace yoke::detail {
namespace {

GroupShape world_shape(const ProcessTable& processes) {
  GroupShape shape{0, 0};
  for (const int process : processes.of_ranks()) {
    ++shape.ranks;
    if (processes.host_of(process) == processes.host_of(processes.own)) ++shape.local_ranks;
  }
  if (shape.local_ranks > kMaxRanks) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but one host can have {}",
         shape.local_ranks, kMaxRanks);
  }
  if (shape.ranks > kLargestWorld) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but a job can have {}", shape.ranks,
         kLargestWorld);
  }
  return shape;
}

// Whether the ranks that may run where those of `one` do outnumber the processors that they have.
bool lacks_processors(const std::vector<PeerInfo>& peers, const PeerInfo& one) {
  cpu_set_t available = one.processors;
  int ranks = 0;
  for (const PeerInfo& peer : peers) {
    if (peer.machine != one.machine) continue;
    cpu_set_t common;
    CPU_AND(&common, &one.processors, &peer.processors);
    if (CPU_COUNT(&common) == 0) continue;
    CPU_OR(&available, &available, &peer.processors);
    ranks += peer.ranks;
  }
  return ranks > CPU_COUNT(&available);
}

// Whether the ranks that share the quota of `one` could keep more processors busy than it allows.
bool exceeds_quota(const std::vector<PeerInfo>& peers, const PeerInfo& one) {
  cpu_set_t available = one.processors;
  int ranks = 0;
  for (const PeerInfo& peer : peers) {
    if (peer.machine != one.machine || peer.quota.group != one.quota.group) continue;
    CPU_OR(&available, &available, &peer.processors);
    ranks += peer.ranks;
  }
  return one.quota.processors > 0 && std::min(ranks, CPU_COUNT(&available)) > one.quota.processors;
}

}  // namespace

Job::Job(ProcessTable table, Descriptor file, ShmArena::SegmentBytes segment_bytes, Tuning chosen,
         bool is_launched)
    : processes(std::move(table)),
      tuning(chosen),
      arena(std::move(file), world_shape(processes), segment_bytes),
      is_launched_(is_launched) {
  for (int process = 0; process < std::ssize(processes.peers); ++process) {
    if (processes.host_of(process) != processes.host_of(processes.own)) continue;
    local_processes_.push_back(process);
  }
  oversubscribed_ = lacks_processors(processes.peers, processes.peer(processes.own));
  if (exceeds_quota(processes.peers, processes.peer(processes.own))) is_short_of_quota = true;
  if (is_launched_) lock_of(processes.own).acquire();
  // The monitor reads that lock from the network's thread, so it starts afterwards.
  try {
    for (const std::shared_ptr<Connection>& remote : processes.connections) {
      if (!remote || monitor_) continue;
      monitor_ = std::make_unique<HostMonitor>(*remote->network, arena, local_processes_.size(),
                                               local_index(processes.own));
    }
  } catch (...) {
    if (is_launched_) lock_of(processes.own).release();
    throw;
  }
  joined_.set();
}

Job::~Job() {
  // A thread of the parent may have held the network's locks at the fork.
  if (is_inherited()) std::ignore = monitor_.release();
  if (!is_launched_ || is_inherited()) return;
  lock_of(processes.own).release();
  for (const int process : local_processes_) {
    if (liveness(process) == LivenessLock::State::dead)
      distrust(processes.peer(process).public_key);
  }
}

std::size_t Job::local_index(int process) const {
  const auto index = std::ranges::lower_bound(local_processes_, process) - local_processes_.begin();
  return static_cast<std::size_t>(index);
}

LivenessLock& Job::lock_of(int process) const { return arena.liveness_lock(local_index(process)); }

std::chrono::steady_clock::time_point Job::heartbeat(int process) const {
  return arena.activity().heartbeats[local_index(process)];
}

LivenessLock::State Job::liveness(int process) const {
  return process == processes.own ? LivenessLock::State::alive : lock_of(process).state();
}

void Job::drop(int process) const {
  if (Connection* remote = processes.connection(process)) return remote->network->drop(*remote);
  const PublicKey& key = processes.peer(process).public_key;
  if (process != processes.own) IpcServer::instance().suspect(key, true);
}

void Job::blame(int process) noexcept {
  if (!run) return;
  run->blame(is_grown ? run->processes()[static_cast<std::size_t>(process)] : process);
}

}  // namespace yoke::detail
