// Choosing the network interfaces that a job needs, so that it listens on no others.
#pragma once

#include <string>
#include <vector>

#include "bootstrap/launcher.hpp"
#include "os/ip_address.hpp"
#include "transport/identity/peer_info.hpp"

namespace yoke::detail {

struct Interface {
  std::string name;
  IpAddress address;
};

// Those that are up and have an address, the fastest first. If YOKE_INTERFACE or UCX_NET_DEVICES
// names any of them, only those. Never empty.
std::vector<Interface> usable_interfaces();

// The ones among `usable` that connect this process with the rest of the job: at least one. `cards`
// and `hosts` have an entry for each process. Collective.
std::vector<Interface> choose_interfaces(Launcher& launcher, std::vector<Interface> usable,
                                         std::span<const PeerInfo> cards,
                                         std::span<const int> hosts);

}  // namespace yoke::detail
