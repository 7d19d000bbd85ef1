// Writes a rank's point-to-point messages, and keeps those that their channels have no room for.
#pragma once

#include <list>

#include "membership/group.hpp"
#include "p2p/message_header.hpp"
#include "p2p/progress_thread.hpp"
#include "p2p/transfer_table.hpp"
#include "transport/channel.hpp"
#include "transport/staging.hpp"

namespace yoke::detail {

class Protocol;

// Callers hold the engine's lock.
class Sender {
 public:
  struct Outgoing {
    MessageKind kind;
    Transfer* transfer;
    // A notice is about no transfer of this rank's, and has these instead.
    std::int64_t tag = 0;
    std::uint64_t count = 0;
    std::string text = {};

    bool is_notice() const { return transfer == nullptr; }
  };

  // `protocol` completes a receive once its FIN is written.
  explicit Sender(Protocol& protocol);

  // Chooses the protocol of a send, and sends its first message.
  void start(Transfer& send);
  void send(int peer, Outgoing outgoing);
  // Queues the pieces of a send that has had its CTS.
  void send_data(Transfer& send) { backlogs_[send.peer].push_back({kData, &send}); }
  // Returns whether the transfer had a message that was still to be written.
  bool unsend(const Transfer& transfer);

  // Writes one waiting message to each peer, and returns whether there was room for any.
  bool write_backlogs();
  bool has_backlogs() const { return !backlogs_.empty(); }
  bool has_backlog(int peer) const { return backlogs_.contains(peer); }
  void drop_notices(int peer);
  void drop_all();

  // The eager send that waits for that rank's ack, or null. There is one at a time.
  Transfer*& awaiting_ack(LocalRank peer) { return local_peers_[index_of(peer)].awaiting_ack; }

 private:
  using Backlogs = std::map<int, std::list<Outgoing>>;  // No list is empty.
  struct LocalPeer {
    Transfer* awaiting_ack = nullptr;
    // The first piece of this send has been copied there ahead of its CTS.
    const Transfer* prefilled = nullptr;
    const std::byte* prefilled_at = nullptr;
  };

  bool prefers_pieces(const Transfer& send, ShmChannel& shm) const;
  std::size_t next_piece(const Transfer& send) const;
  static MessageHeader header_of(const Outgoing& outgoing);
  bool write(int peer, const Outgoing& outgoing);
  void expose(Transfer& receive, int peer);
  bool send_in_place(Transfer& send, const MessageHeader& header, std::size_t bytes);
  void write_data(Transfer& send, MessageKind kind, std::byte* to, std::size_t bytes);
  void prefill(const Transfer& send, ShmChannel& shm);
  Backlogs::iterator drop(Backlogs::iterator backlog);

  Protocol& protocol_;
  Group& group_;
  ChannelSet& channels_;
  const std::size_t longest_local_;
  std::vector<LocalPeer> local_peers_;
  Backlogs backlogs_;
};

}  // namespace yoke::detail
