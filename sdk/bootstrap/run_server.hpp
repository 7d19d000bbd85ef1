// The launcher's side of the meeting of ranks.
#pragma once

#include <poll.h>

#include <list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "bootstrap/run_protocol.hpp"

namespace yoke::detail {

// A rank opens one connection for each communicator, and its nth belongs to the job's nth meeting.
// So ranks may be scripts that run several programs in turn. Never blocks.
class RunServer {
 public:
  explicit RunServer(int size);

  // What `rank` needs in its environment.
  std::map<std::string, std::string> variables(int rank) const;

  // Adds the descriptors after whose readiness `serve` has work.
  void watch(std::vector<pollfd>& descriptors) const;
  void serve();

  // The rank's process has ended, as `how` says: "exited with status 3".
  void rank_ended(int rank, const std::string& how);
  // The rank whose failure `rank` said it had met.
  std::optional<int> blamed_by(int rank) const;

 private:
  struct Join {
    std::map<int, Bytes> contributions;  // To the current all-gather.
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
