// The part of joining that only a job on several hosts has.
#pragma once

#include "bootstrap/launcher.hpp"
#include "transport/net/network.hpp"

namespace yoke::detail {

// Starts the network, and returns the connection to each process, or null for those of this host.
// `peers` and `hosts` have an entry for each. Collective, and throws unless the hosts can reach
// each other.
std::vector<Connection*> connect_hosts(Launcher& launcher, std::span<const PeerInfo> peers,
                                       std::span<const int> hosts, Seconds timeout);

}  // namespace yoke::detail
