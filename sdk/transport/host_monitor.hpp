// Wakes the ports of a job's communicators when something happens on this host that other hosts may
// have to hear of, so that the network's thread never visits an idle one.
#pragma once

#include "transport/net/port.hpp"
#include "transport/shm/arena.hpp"

namespace yoke::detail {

// There is one for each process of a job on several hosts. Any thread may call any method.
// Processes are numbered as for the arena's liveness locks.
class HostMonitor {
 public:
  // A process that has shown no life for this long counts as stopped.
  static constexpr Seconds kLongestPause{0.5};

  HostMonitor(Network& network, const ShmArena& arena, std::size_t processes, std::size_t own);
  HostMonitor(const HostMonitor&) = delete;
  HostMonitor& operator=(const HostMonitor&) = delete;
  ~HostMonitor() { network_.on_period(this, nullptr); }

  void add(std::uint64_t communicator, Port& port);
  void remove(std::uint64_t communicator, Port& port);

  // Each process of the host wakes the communicator's ports at its next periodic tick.
  void announce(std::uint64_t communicator) const;
  // Wakes those of this process now.
  void wake(std::uint64_t communicator);

 private:
  enum class State : std::uint8_t { running, stopped, released, dead };

  static std::size_t counter_of(std::uint64_t communicator) {
    return communicator % HostActivity::kCounters;
  }
  void check();

  Network& network_;
  const ShmArena& arena_;
  HostActivity& activity_;
  const std::size_t own_;

  std::mutex mutex_;
  std::map<std::size_t, std::set<Port*>> ports_;  // By their counters.
  // What the last check saw.
  std::vector<State> states_;
  std::uint32_t all_changes_ = 0;
  std::array<std::uint32_t, HostActivity::kCounters> changes_{};
};

}  // namespace yoke::detail
