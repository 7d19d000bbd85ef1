#include "transport/interfaces.hpp"

#include <map>
#include <thread>

#include "base/fail.hpp"
#include "base/rank_mask.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

constexpr Seconds kLongestFirstPing{60};
// A firewall may admit UCX's ports alone. Then no death can be observed, but the job runs.
constexpr Seconds kLongestFirstWatch{1.5};
// In a job this small, one host's ranks may be half of all, and `shrink` has to know that each of
// them is dead. In a larger one, a process watches only those that it talks to.
constexpr std::size_t kMostToWatchAll = 2 * kMaxRanks;

// Connects the hosts now, so that a wrong interface or a firewall doesn't first show in some call.
void ping_hosts(Network& network, int own, const std::map<int, Connection*>& hosts, Seconds limit) {
  std::map<int, std::uint64_t> awaited;
  for (const auto& [process, connection] : hosts) awaited[process] = network.ping(*connection);
  Deadline deadline(limit);
  for (const auto& [process, connection] : hosts) {
    if (network.await_pong(*connection, awaited[process], deadline)) continue;
    const std::string interface = network.interface_of(*connection);
    throw Error(network.health(*connection).broken() ? ErrorCode::peer_failed : ErrorCode::timeout,
                fmt::format("joining \"world\": rank {} cannot reach rank {}{}: it has ended, or "
                            "the hosts need another interface ({})",
                            own, process, interface.empty() ? "" : " over " + interface,
                            kInterfaceVariable),
                {process});
  }
}

// A death can be observed only once the watch is established.
void watch_all(Network& network, const std::vector<std::shared_ptr<Connection>>& connections,
               Seconds limit) {
  std::vector<const LivenessMonitor::Watch*> watches;
  for (const auto& connection : connections) {
    if (connection != nullptr) watches.push_back(&network.watch(*connection));
  }
  Deadline deadline(limit);
  for (const LivenessMonitor::Watch* watch : watches) {
    while (watch->status == LivenessMonitor::Status::unknown && !deadline.expired()) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
}

}  // namespace

std::vector<std::shared_ptr<Connection>> connect_hosts(Launcher& launcher,
                                                       std::span<const PeerInfo> peers,
                                                       std::span<const int> hosts, Seconds timeout,
                                                       Connection::Clock::time_point begun) {
  Network& network = start_network(launcher, peers, hosts);
  // This comes before any peer has this process's address, and so can send to it.
  const int own_host = hosts[launcher.rank()];
  std::vector<std::shared_ptr<Connection>> connections(hosts.size());
  for (int process = 0; process < std::ssize(hosts); ++process) {
    if (hosts[process] == own_host) continue;
    connections[process] = network.admit(peers[process]);
    // A later break is that process's death, which the launcher names.
    const Connection::Health health = network.health(*connections[process]);
    if (!health.broken() || health.since > begun) continue;
    throw Error(
        ErrorCode::failed_precondition,
        fmt::format("joining \"world\": the connection between the processes of ranks {} and "
                    "{} broke earlier, so one of them has to be restarted",
                    launcher.rank(), process),
        ranks_of_pair(launcher.rank(), process));
  }

  const std::vector<Bytes> addresses = launcher.all_gather(network.address());
  std::map<int, Connection*> firsts;
  for (int process = 0; process < std::ssize(hosts); ++process) {
    if (connections[process] == nullptr) continue;
    if (!network.set_address(*connections[process], addresses[process])) {
      fail(ErrorCode::system, "the network address of rank {} is malformed", process);
    }
    if (hosts[process] == process) firsts[process] = connections[process].get();
  }
  if (hosts.size() <= kMostToWatchAll) {
    watch_all(network, connections, std::min(timeout / 8, kLongestFirstWatch));
  }
  // The limit ends well before the others would give up on this process.
  if (own_host == launcher.rank()) {
    ping_hosts(network, launcher.rank(), firsts, std::min(timeout / 2, kLongestFirstPing));
  }
  return connections;
}

}  // namespace yoke::detail
