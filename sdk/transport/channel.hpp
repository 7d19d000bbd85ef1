// Ordered messages between two ranks, whether they share memory or only the network.
#pragma once

#include "transport/host_copy.hpp"
#include "transport/shm/mailbox.hpp"
#include "transport/transport.hpp"

namespace yoke::detail {

// One rank's end. No method waits, and one thread at a time may call them.
class Channel {
 public:
  // The caller defines what it holds. Remote messages of collectives omit it.
  using Header = ShmRing::Header;
  struct Message {
    const Header* header;  // Null if there is no message.
    ByteSpan payload;
  };

  virtual ~Channel() = default;

  // Returns room for the next message's payload, or null until the peer has taken earlier ones.
  virtual std::byte* reserve(std::size_t bytes) = 0;
  // Sends the payload that was reserved last.
  virtual void send(const Header& header) = 0;
  // The message lasts until `release`. A shared memory channel gives only one until then.
  virtual Message receive() = 0;
  virtual void release() = 0;
};

class ShmChannel final : public Channel {
 public:
  ShmChannel(const Transport& transport, LocalRank local, Mailbox ends)
      : peer(local),
        mailbox(ends),
        writer(transport.job->tuning.is_amd),
        bell(transport.bell(local)) {}

  std::byte* reserve(std::size_t bytes) override { return mailbox.reserve(reserved_ = bytes); }
  void send(const Header& header) override {
    mailbox.send(header, reserved_);
    bell.ring();
  }
  Message receive() override {
    const ShmRing::Cell* cell = mailbox.peek();
    if (cell == nullptr) return {};
    return {&cell->header, {mailbox.payload_of(*cell), cell->payload_bytes}};
  }
  void release() override {
    mailbox.release();
    bell.ring();
  }

  // Fills reserved room in the way that is fastest on this processor.
  void fill(std::byte* to, const std::byte* from, std::size_t bytes) {
    if (mailbox.takes_byte_ring(reserved_)) return writer.copy(to, from, bytes);
    std::memcpy(to, from, bytes);
  }

  const LocalRank peer;
  Mailbox mailbox;
  RingWriter writer;
  Doorbell& bell;  // The peer's.

 private:
  std::size_t reserved_ = 0;
};

// One rank's channels of one traffic class to all ranks. Each opens when it is first used.
class ChannelSet {
 public:
  static std::size_t shared_bytes(GroupShape shape);

  ChannelSet(Transport& transport, TrafficClass traffic);

  Channel& operator[](int peer) {
    const std::unique_ptr<Channel>& channel = channels_[peer];
    return channel ? *channel : open(peer);
  }
  // Null for a remote rank.
  ShmChannel* shm(int peer) {
    return transport_.ranks.is_local(peer) ? static_cast<ShmChannel*>(&(*this)[peer]) : nullptr;
  }

  // The local ranks whose channels with this one are open at either end.
  LocalRankSet open_local() const { return open_[index_of(transport_.ranks.own_local)].load(); }
  // Moves the next point-to-point packet from the port to its channel, and returns its sender.
  std::optional<int> next_remote_sender();

 private:
  Channel& open(int peer);

  Transport& transport_;
  const TrafficClass traffic_;
  SharedLocalRankSet* const open_;
  std::byte* const rings_;
  std::vector<std::unique_ptr<Channel>> channels_;
};

}  // namespace yoke::detail
