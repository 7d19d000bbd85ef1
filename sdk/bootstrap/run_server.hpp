// The server in `yoke run` through which its ranks join.
#pragma once

#include <poll.h>

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bootstrap/run_protocol.hpp"

namespace yoke::detail {

// A rank opens one connection for each communicator, and its nth connection belongs to the job's
// nth join. So ranks may be scripts that run several programs in turn. No method blocks.
class RunServer {
 public:
  explicit RunServer(int size);

  // Returns the variables that `rank` needs in its environment.
  std::map<std::string, std::string> variables(int rank) const;

  // Appends the descriptors to poll. `serve` has work when one of them is ready.
  void watch(std::vector<pollfd>& descriptors) const;
  void serve();

  // Reports that the rank's process has ended. `how` is a text such as "exited with status 3".
  void rank_ended(int rank, const std::string& how);
  // Returns the rank that `rank` has named as the cause of its own failure, if any.
  std::optional<int> blamed_by(int rank) const;

 private:
  struct Join {
    std::map<int, Bytes> contributions;  // Each rank's bytes for the current all-gather.
    std::map<int, std::string> disconnected;
    std::optional<ErrorRecord> error;
    int disconnections = 0;
  };
  struct Client {
    Socket socket;
    int rank = -1;
    std::uint64_t join = 0;
    bool waiting = false;
  };

  bool serve(Client& client);
  bool handle(Client& client, const run_protocol::Request& request,
              std::span<const std::byte> body);
  void give_up(std::uint64_t number, double seconds);
  void answer_if_decided(std::uint64_t number);

  int size_;
  Address address_ = Address::random();
  Socket listener_;
  std::list<Client> clients_;
  std::map<std::uint64_t, Join> joins_;
  std::vector<std::uint64_t> next_join_;
  std::map<int, std::string> ended_;
  std::map<int, int> blamed_;
};

}  // namespace yoke::detail
