// Tells the death of a process on another host from a fault in the network.
#pragma once

#include <poll.h>

#include <atomic>
#include <chrono>
#include <list>
#include <mutex>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "os/ip_address.hpp"

namespace yoke::detail {

// The witness is the kernel of the process's own host. An observer holds a TCP connection to the
// process that carries nothing after a greeting, so that the kernel closes it in order, with a FIN,
// when the process ends. A firewall or a broken route gives a reset or silence instead. A process
// counts as dead only if all of these hold:
//
//   - both ends saw the same address and port, so no proxy stood between them;
//   - the connection was closed in order;
//   - right afterwards, the process's port refused a new connection.
//
// One thread does both parts: it answers observers, and watches other processes. Any thread may
// call any method.
class LivenessMonitor {
 public:
  using Clock = std::chrono::steady_clock;
  enum class Status { unknown, unreachable, alive, dead };

  class Watch {
   public:
    Status status() const { return status_.load(); }
    // Once the status is `dead`.
    Clock::time_point time_of_death() const { return time_of_death_; }

   private:
    friend class LivenessMonitor;
    enum class Phase { connecting, greeting, watching };

    std::uint64_t process_ = 0;
    std::vector<IpAddress> addresses_;  // The first is in use.
    Descriptor socket_;
    Phase phase_ = Phase::connecting;
    bool is_direct_ = false;
    bool was_closed_in_order_ = false;
    int failures_ = 0;  // Since the last greeting.
    Clock::time_point next_attempt_;
    Clock::time_point time_of_death_;
    std::atomic<Status> status_{Status::unknown};
  };

  // Listens on a free port of each address.
  explicit LivenessMonitor(std::span<const IpAddress> addresses);
  LivenessMonitor(const LivenessMonitor&) = delete;
  LivenessMonitor& operator=(const LivenessMonitor&) = delete;
  ~LivenessMonitor();

  // With their ports.
  const std::vector<IpAddress>& addresses() const { return addresses_; }

  // Watches the process with that incarnation, which listens on `addresses`: at least one. The
  // result lives as long as this does.
  const Watch& watch(std::uint64_t process, std::vector<IpAddress> addresses);
  std::uint64_t deaths() const { return deaths_.load(); }

  // From now on, that process can't witness this one's death. Otherwise a rank that `shrink` has
  // left out would take the later end of the survivors as leave to go on alone.
  void shut_out(std::uint64_t process);
  // Takes back one call of `shut_out`.
  void readmit(std::uint64_t process);

  // A forked child must not keep the sockets open, or it would hide its parent's death. Only a
  // monitor that is never destroyed may call this, and only one.
  void close_in_forks();

 private:
  struct Observer {
    Descriptor socket;
    std::uint64_t process = 0;  // 0 until it has said who it is.
  };

  void serve();
  std::vector<pollfd> list_sockets() const;
  int milliseconds_to_next_attempt() const;
  void accept_from(const Descriptor& listener);
  void answer(Observer& observer);
  void connect(Watch& watch);
  void advance(Watch& watch);
  void note_failure(Watch& watch, int error);

  std::vector<IpAddress> addresses_;
  Descriptor wakeup_;
  std::atomic<std::uint64_t> deaths_{0};

  std::mutex mutex_;
  std::vector<Descriptor> listeners_;
  std::list<Observer> observers_;
  std::list<Watch> watches_;
  std::multiset<std::uint64_t> shut_out_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace yoke::detail
