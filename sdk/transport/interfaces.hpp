// The part of joining that only a job on several hosts has. It chooses the network interfaces that
// the job needs, so that it listens on no others.
#pragma once

#include <string>
#include <vector>

#include "bootstrap/launcher.hpp"

#include "transport/net/network.hpp"

namespace yoke::detail {

// Returns the interfaces that are up and have an address, the fastest first. If YOKE_INTERFACE or
// UCX_NET_DEVICES names any of them, it returns only those. It never returns none.
std::vector<Interface> usable_interfaces();

// Returns those of `usable` that connect this process with the rest of the job: at least one.
// `peers` and `hosts` have an entry for each process. All processes call this together.
std::vector<Interface> choose_interfaces(Launcher& launcher, std::vector<Interface> usable,
                                         std::span<const PeerInfo> peers,
                                         std::span<const int> hosts);

// Starts the network, and returns the connection to each process, or null for those of this host.
// All processes call this together, and it throws unless the hosts can reach each other.
std::vector<Connection*> connect_hosts(Launcher& launcher, std::span<const PeerInfo> peers,
                                       std::span<const int> hosts, Seconds timeout);

}  // namespace yoke::detail
