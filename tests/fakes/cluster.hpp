// A job whose processes all live on the test's thread, with a simulated clock and network. The
// Network, the Port and the Group of each rank are the real ones. Only the driver, the liveness
// monitor and the kernel's marking of a liveness lock are fakes.
#pragma once

#include <random>

#include "membership/group.hpp"
#include "support/catch.hpp"

namespace yoke::detail {

// Each rank is a process of its own. The same seed gives the same schedule.
class FakeCluster {
 public:
  // The layout is random too: one to three ranks on each of two to four hosts.
  explicit FakeCluster(unsigned seed, Seconds timeout = Seconds(1));
  FakeCluster(const FakeCluster&) = delete;
  FakeCluster& operator=(const FakeCluster&) = delete;
  ~FakeCluster();

  int size() const { return static_cast<int>(hosts_.size()); }
  int host_of(int rank) const { return hosts_[rank]; }
  Group& group(int rank) const;
  Seconds elapsed() const;
  // How often this thread has read the clock, as each run of a failure detector does.
  static long clock_reads();

  // Returns a number from 0 up to, but without, `limit`.
  int pick(int limit) { return static_cast<int>(random_() % static_cast<unsigned>(limit)); }
  bool one_in(int times) { return pick(times) == 0; }

  // Advances the clock by up to 50 ms. Then most running ranks, in random order, take the packets
  // that are due, run their failure detectors, and call `act`. Packets take up to 100 ms, and
  // overtake each other.
  void step(const std::function<void(int rank)>& act = nullptr);
  void run_for(Seconds time, const std::function<void(int rank)>& act = nullptr);

  // The process dies at once, and any of its packets that are on their way may be lost.
  void kill(int rank);
  bool is_dead(int rank) const;
  // As with SIGSTOP and SIGCONT.
  void set_stopped(int rank, bool stopped);
  // Breaks the connection between two ranks of different hosts, as a firewall's reset does.
  void reset(int one, int other);
  bool is_reset(int one, int other) const;
  // Cuts a random set of hosts off from the rest. Their packets wait, as TCP's do, until `heal`.
  void partition();
  void cut_off(int host) { side_[host] = 2; }
  void heal() { side_.assign(side_.size(), 0); }
  bool are_connected(int one, int other) const {
    return side_[host_of(one)] == side_[host_of(other)];
  }
  int rank_on_other_host(int rank);

  std::function<void(Packet& packet)> on_send;  // It may change what a driver sends.

 private:
  struct Process;
  class FakeDriver;
  class FakeMonitor;

  Time after_delay();

  std::mt19937 random_;
  std::vector<int> hosts_;
  std::vector<int> side_;  // Of the partition, for each host.
  std::vector<std::unique_ptr<Process>> processes_;
};

// Calls `test` with each seed, and names the one with which it fails.
void for_each_seed(unsigned seeds, const std::function<void(unsigned seed)>& test);
// The same, for a test that returns whether its schedule reached the case of interest. Returns the
// share of the seeds that did, so that the caller can tell that the test proved something.
double share_of_seeds(unsigned seeds, const std::function<bool(unsigned seed)>& test);

}  // namespace yoke::detail
