#include "transport/host_monitor.hpp"

namespace yoke::detail {

HostMonitor::HostMonitor(Network& network, const ShmArena& arena, std::size_t processes,
                         std::size_t own)
    : network_(network), arena_(arena), activity_(arena.activity()), own_(own), states_(processes) {
  activity_.heartbeats[own_] = std::chrono::steady_clock::now();
  network_.on_period(this, [this] { check(); });
}

void HostMonitor::add(std::uint64_t communicator, Port& port) {
  const std::lock_guard lock(mutex_);
  ports_[counter_of(communicator)].insert(&port);
}

void HostMonitor::remove(std::uint64_t communicator, Port& port) {
  const std::lock_guard lock(mutex_);
  ports_[counter_of(communicator)].erase(&port);
}

void HostMonitor::announce(std::uint64_t communicator) const {
  ++activity_.changes[counter_of(communicator)];
  ++activity_.all_changes;
}

void HostMonitor::wake(std::uint64_t communicator) {
  const std::lock_guard lock(mutex_);
  for (Port* port : ports_[counter_of(communicator)]) port->wake();
}

void HostMonitor::check() {
  const auto now = std::chrono::steady_clock::now();
  activity_.heartbeats[own_] = now;
  // A process that ends is news in every communicator, and one that stops may be their leader.
  bool wakes_all = false;
  for (std::size_t process = 0; process < states_.size(); ++process) {
    State state = State::running;
    if (now - activity_.heartbeats[process].load() >= kLongestPause) state = State::stopped;
    // A lock also reads as released before its process has joined.
    const LivenessLock::State lock = arena_.liveness_lock(process).state();
    if (lock != LivenessLock::State::alive)
      state = lock == LivenessLock::State::dead ? State::dead : State::released;
    wakes_all |= std::exchange(states_[process], state) != state;
  }
  const std::uint32_t all_changes = activity_.all_changes;
  if (std::exchange(all_changes_, all_changes) == all_changes && !wakes_all) return;

  const std::lock_guard lock(mutex_);
  for (const auto& [counter, ports] : ports_) {
    const std::uint32_t changes = activity_.changes[counter];
    if (std::exchange(changes_[counter], changes) == changes && !wakes_all) continue;
    for (Port* port : ports) port->wake();
  }
}

}  // namespace yoke::detail
