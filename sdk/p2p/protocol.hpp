// The state machine of one rank's transfers, which p2p/message_header.hpp outlines.
#pragma once

#include <deque>
#include <memory_resource>

#include "p2p/keyed_rendezvous.hpp"
#include "p2p/path_timer.hpp"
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
  // Only enters the transfer in the table, for a caller that has begun it.
  void add(Transfer& transfer);
  // Gives the receive the remaining pieces of its eager send.
  void expect_more(Transfer& receive) { more_from(receive.peer).receive = &receive; }
  // Whether the rank has nothing to do but this blocking transfer, and has a processor for it.
  bool is_alone(const Transfer& transfer) const {
    return table.size() == 1 && transfer.async == nullptr && !group.job().is_oversubscribed();
  }
  // Makes one pass over the channels, backlogs and copies. Returns whether anything moved.
  bool poll();
  // Reads all that those local ranks, and all remote ranks, have written so far.
  void drain(LocalRankSet local);

  // The result lasts until the transfer is complete.
  ZeroCopy& begin_zero_copy(Transfer& transfer) {
    return *(transfer.zero_copy =
                 std::pmr::polymorphic_allocator<>(&memory_).new_object<ZeroCopy>());
  }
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
  TagMatcher tags{group.size()};
  KeyedRendezvous keyed{*this};
  std::function<void(const P2pMessage&)> on_probe;

 private:
  // The pieces after the first of a local rank's eager send.
  struct More {
    Transfer* receive = nullptr;
    Bytes unexpected;  // Those that came before the receive.
  };
  struct TimedReceive {
    const Transfer* receive = nullptr;
    PathTimer* timer = nullptr;
    Time since = {};
  };

  More& more_from(int rank) { return more_[index_of(group.ranks.topology.local_rank(rank))]; }
  bool read_local(LocalRank local);
  bool read_remote();
  bool check_remote(const P2pMessage& message);
  void read(const P2pMessage& message);
  void read_more(const P2pMessage& piece);
  void take_eager(Transfer& receive, const P2pMessage& send);
  void take_data(Transfer& receive, const P2pMessage& message);
  void read_sender_buffer(Transfer& receive);
  Path choose_path(const Transfer& receive);
  void finish(Transfer& receive);

  Driver& device_;
  std::vector<More> more_{group.ranks.shape.local_ranks};
  std::map<std::pair<int, int>, PathTimer> path_timers_;  // By sender and the size's logarithm.
  TimedReceive timed_;
  std::pmr::deque<Transfer*> zero_copy_{&memory_};  // These read their senders' buffers, in turn.
};

}  // namespace yoke::detail
