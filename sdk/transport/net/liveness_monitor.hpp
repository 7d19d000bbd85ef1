// Tells the death of a process on another host from a fault in the network.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <span>
#include <vector>

#include "os/ip_address.hpp"

namespace yoke::detail {

// Processes are known by their incarnations. Any thread may call any method.
class LivenessMonitor {
 public:
  enum class Status { unknown, unreachable, alive, dead };
  struct Watch {
    std::atomic<Status> status{Status::unknown};
    std::chrono::steady_clock::time_point time_of_death;  // Set before the status is `dead`.
  };

  virtual ~LivenessMonitor() = default;

  // Where other processes watch this one.
  virtual const std::vector<IpAddress>& addresses() const = 0;
  // Watches a process that has at least one of those. The result lives until `unwatch`.
  virtual const Watch& watch(std::uint64_t process, std::vector<IpAddress> addresses) = 0;
  virtual void unwatch(const Watch& watch) = 0;
  virtual std::uint64_t deaths() const = 0;

  // From now on, that process can't observe this one's death. Otherwise a rank that `shrink` has
  // left out would see the survivors end later, and go on alone. `unfence` takes back one call.
  virtual void fence(std::uint64_t process) = 0;
  virtual void unfence(std::uint64_t process) = 0;
  virtual void remove_all_fences(std::uint64_t process) = 0;

  // Has forked children close the sockets, which would otherwise hide their parent's death. Only
  // one monitor may call this, and it must never be destroyed.
  virtual void close_in_forks() = 0;
};

// Starts a monitor that listens on a free TCP port of each address.
std::unique_ptr<LivenessMonitor> start_liveness_monitor(std::span<const IpAddress> addresses);

}  // namespace yoke::detail
