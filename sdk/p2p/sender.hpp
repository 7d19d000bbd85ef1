// Writes a rank's point-to-point messages, and keeps those that their channels have no room for.
#pragma once

#include <list>
#include <unordered_map>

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
    bool may_be_unsent() const { return kind <= kCts && transfer->keyed != nullptr; }
  };

  // The reader of a longer eager send starts on its first piece while the others are written.
  static constexpr std::size_t kLargestInOnePiece = 8 * kKiB;
  static_assert(kLargestInOnePiece <= longest_local_message(kMaxRanks));

  // `protocol` completes a receive once its FIN is written.
  explicit Sender(Protocol& protocol);

  // Chooses the protocol of a send, and sends its first message.
  void start(Transfer& send);
  // Writes all of an eager send of up to `largest_staged` bytes of host memory, which wants an ack
  // and has that id. Returns false, and writes nothing, if the channel has no room for it all.
  bool write_whole(const Transfer& send, std::uint16_t id, ShmChannel& shm) const;
  // This is as much as a ring holds, and so as all the bounce buffers of two ranks do.
  std::size_t largest_staged() const { return 4 * longest_local_; }
  void send(int peer, Outgoing outgoing);
  // Queues the pieces of a send that has had its CTS.
  void send_data(Transfer& send) { backlogs_[send.peer].push_back({kData, &send}); }
  // Returns whether the transfer's first message was still to be written.
  bool unsend(const KeyedTransfer& transfer);

  // Writes one waiting message to each peer, and returns whether there was room for any.
  bool write_backlogs();
  bool has_backlogs() const { return !backlogs_.empty(); }
  bool has_backlog(int peer) const { return backlogs_.contains(peer); }
  void drop_notices(int peer);
  void drop_all();

  // The eager send that waits for that rank's ack, or null. There is one at a time.
  Transfer*& awaiting_ack(LocalRank peer) { return awaiting_acks_[index_of(peer)]; }

 private:
  using Backlogs = std::map<int, std::list<Outgoing>>;  // No list is empty.

  void start_local(Transfer& send, ShmChannel& shm);
  bool prefers_pieces(const Transfer& send, const ShmChannel& shm) const;
  std::size_t next_piece(const Transfer& send) const;
  static MessageHeader header_of(const Outgoing& outgoing);
  bool write(int peer, const Outgoing& outgoing);
  void expose(Transfer& receive, int peer);
  bool send_in_place(Transfer& send, const MessageHeader& header, std::size_t bytes);
  void write_data(Transfer& send, std::byte* to, std::size_t bytes);
  Backlogs::iterator drop(Backlogs::iterator backlog);

  Protocol& protocol_;
  Group& group_;
  ChannelSet& channels_;
  const std::size_t longest_local_;
  std::vector<Transfer*> awaiting_acks_;
  Backlogs backlogs_;
  // Where the messages that may be unsent are in the backlogs, by the ids of their transfers.
  std::unordered_map<std::uint16_t, std::list<Outgoing>::iterator> unsent_;
};

}  // namespace yoke::detail
