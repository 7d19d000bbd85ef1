// The state machine of one rank's transfers, which p2p/message_header.hpp outlines.
#pragma once

#include "p2p/keyed_rendezvous.hpp"
#include "p2p/sender.hpp"
#include "p2p/tag_matcher.hpp"

namespace yoke::detail {

// No method waits for another rank. Callers hold the engine's lock, and publish any exception.
class Protocol {
  std::pmr::unsynchronized_pool_resource memory_;  // With this, a steady flow allocates nothing.

 public:
  static std::size_t shared_bytes(GroupShape shape) {
    return ChannelSet::shared_bytes(shape) + KeyedRendezvous::shared_bytes(shape);
  }
  Protocol(Group& own_group, Driver& device) : group(own_group), device_(device) {}

  void post(Transfer& transfer);
  // Makes one pass over the channels, backlogs and copies. Returns whether anything moved.
  bool poll();
  // Reads all that those local ranks, and all remote ranks, have written so far.
  void drain(LocalRankSet local);

  // Goes on with a receive that has been matched with `send`.
  void accept(Transfer& receive, const P2pMessage& send);
  // If the other end has another count or type, this gives the transfer an error and returns false.
  bool agrees(Transfer& transfer, const MessageHeader& theirs) const;
  void complete(Transfer& transfer);
  void fail_all(const Error& error);
  std::string describe(const Transfer& transfer) const {
    return describe_transfer(transfer, group.name());
  }

  Group& group;
  TransferTable table;
  ChannelSet channels{group.transport, TrafficClass::p2p};
  Staging staging{group.job().tuning.is_amd};
  ProgressThread progress{group.transport.own_bell()};
  Sender sender{*this};
  TagMatcher tags{memory_};
  KeyedRendezvous keyed{*this};
  std::function<void(const P2pMessage&)> on_probe;

 private:
  bool read_local(LocalRank local);
  bool read_remote();
  bool check_remote(const P2pMessage& message);
  void read(const P2pMessage& message);
  void take_data(Transfer& receive, const P2pMessage& message);
  void read_sender_buffer(Transfer& receive);

  Driver& device_;
  std::pmr::deque<Transfer*> zero_copy_{&memory_};  // These read their senders' buffers, in turn.
};

}  // namespace yoke::detail
