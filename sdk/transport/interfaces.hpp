// The part of joining that only a job on several hosts has. It chooses the network interfaces that
// the job needs, so that it listens on no others.
#pragma once

#include <string>
#include <vector>

#include "bootstrap/launcher.hpp"

#include "transport/net/network.hpp"

namespace yoke::detail {

// Starts the network on the interfaces that connect this process with the rest of the job. `peers`
// and `hosts` have an entry for each process. All processes call these two together.
Network& start_network(Launcher& launcher, std::span<const PeerInfo> peers,
                       std::span<const int> hosts);

// Returns the connection to each process, or null for those of this host. It throws unless the
// hosts can reach each other. The join had `begun` by that time.
std::vector<std::shared_ptr<Connection>> connect_hosts(Launcher& launcher,
                                                       std::span<const PeerInfo> peers,
                                                       std::span<const int> hosts, Seconds timeout,
                                                       Connection::Clock::time_point begun);

}  // namespace yoke::detail
