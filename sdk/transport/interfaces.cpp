// Processes that all share one network namespace use its loopback. Otherwise process 0 offers an
// address on each of its interfaces, and every other host takes the best that answers, with the
// interface that its own route there has. Process 0's host uses those that were taken.
#include "transport/interfaces.hpp"

#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <sstream>

#include "base/fail.hpp"
#include "base/text.hpp"

namespace yoke::detail {
namespace {

// This is enough for a lost SYN to be sent again.
constexpr Seconds kLongestProbe{2.5};
// How long a better address may take to answer after a worse one has.
constexpr Seconds kWaitForBetter{0.2};

using InterfaceName = std::array<char, IFNAMSIZ>;

struct OfferedAddress {
  InterfaceName interface;
  IpAddress address;
};

// The route from a host to process 0.
struct HostRoute {
  InterfaceName own_interface;
  OfferedAddress target;
};

bool is_loopback(const Interface& interface) { return interface.name == "lo"; }

bool is_usable(const ifaddrs& entry, int family) {
  constexpr unsigned kWorking = IFF_UP | IFF_RUNNING;
  if (entry.ifa_addr == nullptr || entry.ifa_addr->sa_family != family ||
      (entry.ifa_flags & kWorking) != kWorking || std::strchr(entry.ifa_name, ':') != nullptr) {
    return false;
  }
  return family == AF_INET ||
         !IN6_IS_ADDR_LINKLOCAL(&reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr)->sin6_addr);
}

// Lower is better. UCX leaves bridges out, and a host's default route tends to lead to the world.
std::tuple<bool, bool, long, bool> rank_of(const Interface& interface) {
  const auto folder = std::filesystem::path("/sys/class/net") / interface.name;
  long speed = 0;
  std::ifstream(folder / "speed") >> speed;
  std::ostringstream routes;
  routes << std::ifstream("/proc/net/route").rdbuf();
  std::error_code error;
  return {is_loopback(interface), exists(folder / "bridge", error), -speed,
          routes.str().find("\n" + interface.name + "\t00000000\t") != std::string::npos};
}

// The interface of `usable` by which the kernel would send to `target`. Null if there is none, or
// if the address is also this host's own, as that of a container engine's bridge is.
const Interface* interface_towards(const IpAddress& target, std::span<const Interface> usable) {
  // Connecting a datagram socket sends nothing.
  const Descriptor probe(socket(target.family(), SOCK_DGRAM | SOCK_CLOEXEC, 0));
  if (!probe || connect(probe.get(), target.get(), target.length()) != 0) return nullptr;
  const IpAddress source = IpAddress::local_end(probe).without_port();
  const auto found = std::ranges::find(usable, source, &Interface::address);
  return found != usable.end() && source != target.without_port() ? &*found : nullptr;
}

// Returns the first address that answers, or the first of all if none does: a firewall may admit
// only UCX's ports.
HostRoute best_of(std::span<const HostRoute> routes, std::uint64_t process) {
  using Status = LivenessMonitor::Status;
  if (routes.size() == 1) return routes[0];
  const auto monitor = start_liveness_monitor({});
  std::vector<const LivenessMonitor::Watch*> watches;
  for (const HostRoute& route : routes) {
    watches.push_back(&monitor->watch(process, {route.target.address}));
  }
  const auto is_alive = [](const auto* watch) { return watch->status == Status::alive; };
  const auto is_unknown = [](const auto* watch) { return watch->status == Status::unknown; };
  Seconds limit = kLongestProbe;
  for (Deadline deadline(limit);; poll(nullptr, 0, 1)) {
    const auto best = std::ranges::find_if(watches, is_alive);
    deadline.expired();
    if (best != watches.end()) limit = std::min(limit, deadline.elapsed() + kWaitForBetter);
    if (deadline.elapsed() < limit && std::any_of(watches.begin(), best, is_unknown)) continue;
    return routes[best == watches.end() ? 0 : static_cast<std::size_t>(best - watches.begin())];
  }
}

// Returns a blank route if there is none.
HostRoute find_route(ByteSpan offers, std::span<const Interface> usable, std::uint64_t process) {
  std::vector<HostRoute> routes;
  while (const auto offer = take_record<OfferedAddress>(offers)) {
    const Interface* interface = interface_towards(offer->address, usable);
    if (interface == nullptr) continue;
    store_text(routes.emplace_back(HostRoute{{}, *offer}).own_interface, interface->name);
  }
  return routes.empty() ? HostRoute{} : best_of(routes, process);
}

// Every process's route. Only the first process of each host looks for one, and only if it doesn't
// share process 0's network.
std::vector<Bytes> gather_routes(Launcher& launcher, std::span<const Interface> usable,
                                 std::uint64_t first_process, bool looks) {
  std::unique_ptr<LivenessMonitor> listener;
  Bytes offers;
  if (launcher.rank() == 0) {
    std::vector<IpAddress> addresses(usable.size());
    std::ranges::transform(usable, addresses.begin(), &Interface::address);
    listener = start_liveness_monitor(addresses);
    for (std::size_t index = 0; index < usable.size(); ++index) {
      OfferedAddress offer{{}, listener->addresses()[index]};
      store_text(offer.interface, usable[index].name);
      append(offers, bytes_of(offer));
    }
  }
  offers = launcher.all_gather(offers)[0];
  if (!looks) return launcher.all_gather({});
  return launcher.all_gather(bytes_of(find_route(offers, usable, first_process)));
}

// Returns the interfaces that are up, the fastest first. If the user has named any, it is only
// those.
std::vector<Interface> usable_interfaces() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) fail_system("list the network interfaces");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(first, freeifaddrs);
  std::vector<Interface> found;
  // Like UCX, this takes an interface's first address, and prefers IPv4.
  for (const int family : {AF_INET, AF_INET6}) {
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
      if (is_usable(*entry, family) &&
          std::ranges::count(found, entry->ifa_name, &Interface::name) == 0) {
        found.push_back({entry->ifa_name, IpAddress(*entry->ifa_addr)});
      }
    }
  }
  if (found.empty()) fail(ErrorCode::unavailable, "this host has no network interface that is up");
  const std::vector<std::string> named = split(device_setting().value_or(""), ',');
  const auto is_other = [&](const Interface& one) {
    return std::ranges::count(named, one.name) == 0;
  };
  if (!std::ranges::all_of(found, is_other)) std::erase_if(found, is_other);
  std::ranges::stable_sort(found, {}, rank_of);
  return found;
}

}  // namespace

Network& start_network(Launcher& launcher, std::span<const PeerInfo> peers,
                       std::span<const int> hosts) {
  std::vector<Interface> usable = Network::interfaces_in_use();
  if (usable.empty()) usable = usable_interfaces();
  const auto shares_network = [&](const PeerInfo& peer) {
    return peer.network != 0 && peer.network == peers[0].network;
  };
  if (std::ranges::all_of(peers, shares_network)) {
    // A process that has just died looks like another host. This finds that out without UCX.
    launcher.all_gather({});
    return Network::start({is_loopback(usable.back()) ? usable.back() : usable.front()});
  }
  if (usable.size() > 1) std::erase_if(usable, is_loopback);

  const auto own = static_cast<std::size_t>(launcher.rank());
  const auto first_here = static_cast<std::size_t>(hosts[own]);
  const bool is_beside_first = first_here == 0 || shares_network(peers[own]);
  const std::vector<Bytes> routes =
      gather_routes(launcher, usable, peers[0].incarnation, own == first_here && !is_beside_first);
  std::set<std::string> names;
  for (std::size_t process = 0; process < routes.size(); ++process) {
    const auto route = record_from<HostRoute>(routes[process]);
    if (route && is_beside_first) names.insert(load_text(route->target.interface));
    if (route && process == first_here) names.insert(load_text(route->own_interface));
  }
  // Where no route was found, the first ping says so.
  const Interface fallback = usable.front();
  std::erase_if(usable, [&](const Interface& one) { return !names.contains(one.name); });
  return Network::start(usable.empty() ? std::vector{fallback} : usable);
}

}  // namespace yoke::detail
