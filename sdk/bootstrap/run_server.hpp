// The server in `yoke run` through which its ranks join.
#pragma once

#include <poll.h>

#include <list>

#include "bootstrap/respawner.hpp"

namespace yoke::detail {

// A rank opens one connection for each communicator, and its nth connection belongs to the job's
// nth join. So ranks may be scripts that run several programs in turn. A replacement counts from
// the first join again. No method blocks.
class RunServer {
 public:
  explicit RunServer(int size, int respawns = 0);

  // Returns the variables that `rank` needs in its environment.
  std::map<std::string, std::string> variables(int rank) const;

  // Appends the descriptors to poll. `serve` has work when one of them is ready.
  void watch(std::vector<pollfd>& descriptors) const;
  void serve();

  // As `Respawner::note_end`.
  bool rank_ended(int rank, const std::string& how, bool has_failed);
  // Returns the rank that `rank` has named as the cause of its own failure, if any.
  std::optional<int> blamed_by(int rank) const;
  Respawner& respawner() { return respawner_; }

 private:
  struct Join {
    std::map<int, Bytes> contributions;  // Each rank's bytes for the current all-gather.
    std::set<int> disconnected;
    std::optional<ErrorRecord> error;
  };
  struct Client {
    Socket socket;
    bool has_secret = false;
    int rank = -1;  // It is set while the connection takes part in a join.
    std::int64_t join = 0;
    bool waiting = false;
    bool must_join_again = false;
    // The join and the key of a `get` that has no answer yet.
    std::optional<std::pair<std::int64_t, std::string>> awaited_key = {};
  };

  bool serve(Client& client);
  bool handle(Client& client, const run_protocol::Request& request, ByteSpan body);

  bool take_part(Client& client, const run_protocol::Request& request, ByteSpan body);
  void give_up(std::int64_t number, double seconds);
  std::optional<Error> find_loss(std::int64_t number, const Join& join) const;
  void answer_if_decided(std::int64_t number);
  void answer_waiting(std::int64_t number, const Bytes& answer);
  void send_join_again(Client& client, int rank, std::int64_t number);
  void note_disconnection(int rank, std::int64_t number);

  bool help_to_grow(Client& client, const run_protocol::Request& request, ByteSpan body);
  void answer_get(Client& client, bool may_wait);
  void note_idle(int rank, std::int64_t number);
  void answer_replacement(Client& client, int rank, std::int64_t number);

  int size_;
  Address address_ = Address::random();
  Socket listener_;
  std::list<Client> clients_;
  std::map<std::int64_t, Join> joins_;
  std::map<int, std::int64_t> next_join_;
  std::map<int, int> blamed_;
  Respawner respawner_;
};

}  // namespace yoke::detail
