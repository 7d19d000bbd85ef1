#include "transport/introductions.hpp"

#include <map>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

constexpr Seconds kLongestFirstPing{60};

// Opens the control links, so that a wrong interface or a firewall shows now and not in some call.
void ping_hosts(int own, const std::map<int, Connection*>& firsts, Seconds limit) {
  Network& network = Network::instance();
  std::map<int, std::uint64_t> awaited;
  for (const auto& [process, connection] : firsts) awaited[process] = network.ping(*connection);
  Patience patience(limit);
  for (const auto& [process, connection] : firsts) {
    if (network.await_pong(*connection, awaited[process], patience)) continue;
    const std::string interface = network.interface_of(*connection);
    throw Error(network.health(*connection).broken() ? ErrorCode::peer_failed : ErrorCode::timeout,
                fmt::format("joining \"world\": rank {} cannot reach rank {}{}: it has ended, or "
                            "the hosts need another interface ({})",
                            own, process, interface.empty() ? "" : " over " + interface,
                            kInterfaceVariable),
                {process});
  }
}

}  // namespace

std::vector<Connection*> introduce_hosts(Launcher& launcher, const std::vector<int>& hosts,
                                         Seconds timeout) {
  Network& network = Network::instance();
  const std::vector<Bytes> cards = launcher.all_gather(network.card());
  const int own_host = hosts[static_cast<std::size_t>(launcher.rank())];
  std::vector<Connection*> connections(hosts.size());
  std::map<int, int> first_of_host;
  std::map<int, Connection*> firsts;
  for (std::size_t index = 0; index < hosts.size(); ++index) {
    const auto process = static_cast<int>(index);
    const bool is_first = first_of_host.emplace(hosts[index], process).second;
    if (hosts[index] == own_host) continue;
    connections[index] = network.introduce(cards[index]);
    if (connections[index] == nullptr) {
      fail(ErrorCode::system, "the network address of rank {} is malformed", process);
    }
    if (is_first) firsts[process] = connections[index];
  }
  // Well before the others would give up on this process.
  if (first_of_host[own_host] == launcher.rank()) {
    ping_hosts(launcher.rank(), firsts, std::min(timeout / 2, kLongestFirstPing));
  }
  return connections;
}

}  // namespace yoke::detail
