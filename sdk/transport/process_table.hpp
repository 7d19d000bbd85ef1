// The processes of a job, as one of them sees them once all have joined.
#pragma once

#include "transport/net/network.hpp"

namespace yoke::detail {

struct ProcessTable {
  int own = 0;
  // Each of these has an entry for every process.
  std::vector<PeerInfo> peers = {};
  std::vector<int> hosts = {};                // A host's number is that of its first process.
  std::vector<Connection*> connections = {};  // Null for a process on this host.

  const PeerInfo& peer(int process) const { return peers[process]; }
  int host_of(int process) const { return hosts[process]; }
  Connection* connection(int process) const { return connections[process]; }
  // The process of each rank of the job's first communicator.
  std::vector<int> of_ranks() const {
    std::vector<int> processes;
    for (int process = 0; process < std::ssize(peers); ++process) {
      processes.insert(processes.end(), static_cast<std::size_t>(peer(process).ranks), process);
    }
    return processes;
  }
};

}  // namespace yoke::detail
