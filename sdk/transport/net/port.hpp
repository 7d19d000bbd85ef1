// Where one rank of one communicator sends and receives packets, with flow control by credits.
#pragma once

#include <functional>

#include "os/doorbell.hpp"
#include "transport/net/network.hpp"

namespace yoke::detail {

// Any thread may call any method, and none waits for a peer.
class Port {
 public:
  // Shorter data is quicker to copy than to send by rendezvous.
  static constexpr std::size_t kShortestInPlace = 16 * kKiB;

  // `connection_of(rank)` is null unless the rank is on another host. `bell` rings when there may
  // be a packet, or room for one. `keyed_receives` counts those of this rank's that are unmatched.
  Port(Network& network, PortName name, std::function<Connection*(int)> connection_of,
       Doorbell& bell, const std::atomic<std::uint32_t>& keyed_receives);
  ~Port() { close({}); }

  // Nothing arrives after this, and the network answers control packets with `final_report`.
  void close(Bytes final_report);

  Network& network() const { return network_; }
  Connection& connection(int rank) const { return *connection_of_(rank); }
  void fence(int rank) const { network_.monitor_->fence(connection(rank).process); }
  void unfence(int rank) const { network_.monitor_->unfence(connection(rank).process); }
  std::uint64_t ping(int rank) const { return network_.ping(connection(rank)); }
  Connection::Health health(int rank) const { return network_.health(connection(rank)); }

  // After `wake`, a control packet or a loss, the network's thread calls `tick`, and then every 20
  // ms until it returns false. The thread that ends the process calls it once more, with true. No
  // earlier `tick` runs after this returns.
  void on_tick(std::function<bool(bool exiting)> tick);
  void wake();

  // Whether `to` has taken enough of the earlier packets of that class.
  bool has_room(TrafficClass traffic, int to);
  // The packet is dropped if the connection is broken.
  void send(TrafficClass traffic, int to, Packet packet);
  // Sends one packet of `head` and then `data`, which are read only during the call. Returns false,
  // with nothing sent, if there is no room now.
  bool send_joined(TrafficClass traffic, int to, ByteSpan head, ByteSpan data);
  // Sends `head` and then `data`, which isn't empty, isn't copied, and stays in use while
  // `is_sending` it. Returns false, with nothing sent, if there is no room now.
  bool send_in_place(TrafficClass traffic, int to, ByteSpan head, ByteSpan data, Destination where);
  bool is_sending(int to, ByteSpan data);
  // Whether all packets of collectives have left this process.
  bool all_sent() const { return unsent_.load() == 0; }

  // Lets data that is sent to the region go straight to `memory(sender)`. Its packet then says
  // where it is `placed`. The region may be withdrawn once all that was sent to it has been taken.
  using Memory = std::function<std::span<std::byte>(int sender)>;
  void expose(TrafficClass traffic, std::uint32_t region, Memory memory);
  void withdraw(TrafficClass traffic, std::uint32_t region);
  // For a class that has failed: nothing touches its regions or the data of its sends after this.
  void revoke(TrafficClass traffic);

  // At least as many packets as `take` would give now.
  std::size_t waiting(TrafficClass traffic) const {
    return waiting_[static_cast<std::size_t>(traffic)].load();
  }
  // The next packet, if there is one. Only packets of collectives are taken by their sender.
  Packet take(TrafficClass traffic, int from = -1);
  // As Network::progress, with up to `attempts` polls. Packets that the consumer uses count as
  // taken.
  void consume(Consumer& consumer, int attempts);

  // `is_flushed` turns true once that rank has read the point-to-point packets that were sent
  // before `start_flush`, or has no keyed receive that could match one.
  void start_flush(int to);
  bool is_flushed(int to);

 private:
  friend class Network;
  using Route = std::pair<TrafficClass, int>;
  // The bytes that one rank may have on its way to another in one traffic class.
  static constexpr std::size_t kWindow = 4 * kMiB;
  // Shorter data is quicker to copy into a packet than to send in two parts.
  static constexpr std::size_t kShortestUncopied = 4 * kKiB;

  // The flow of one traffic class to and from one peer.
  struct Link {
    Connection* connection = nullptr;
    std::size_t unread = 0;   // Bytes that were sent to the peer, and that it has not credited.
    std::size_t taken = 0;    // Bytes that came from the peer, and that are not credited yet.
    std::size_t flushes = 0;  // Flushes that the peer has not answered.
    // Once the peer has revoked a packet, a later one would be taken for that.
    bool has_gap = false;
  };

  // These need the network's lock.
  Link& link(TrafficClass traffic, int peer) {
    Link& found = links_[{traffic, peer}];
    if (found.connection == nullptr) found.connection = connection_of_(peer);
    return found;
  }
  void accept(Packet packet);
  bool is_for_this(const PacketHeader& header) const;
  std::span<std::byte> destination(const PacketHeader& header, std::size_t bytes) const;
  void credit(TrafficClass traffic, int from, Link& from_sender, std::size_t bytes) {
    if ((from_sender.taken += bytes) >= kWindow / 2) send_credit(traffic, from, from_sender);
  }
  void send_credit(TrafficClass traffic, int to, Link& from_sender);
  void note_unsent(TrafficClass traffic);
  void note_sent(const PacketHeader& header);
  void keep_awake();
  Packet addressed(Packet packet, PacketHeader::Kind kind, TrafficClass traffic, int to,
                   std::uint64_t value) const;
  bool dispatch(PacketHeader::Kind kind, TrafficClass traffic, int to, Packet packet,
                std::uint64_t value = 0);

  Network& network_;
  const PortName name_;
  const std::function<Connection*(int)> connection_of_;
  Doorbell& bell_;
  const std::atomic<std::uint32_t>& keyed_receives_;
  std::function<bool(bool)> tick_;
  bool was_woken_ = false;  // Since the last tick began.

  std::map<Route, std::deque<Packet>> inboxes_;
  std::map<Route, Link> links_;
  std::map<std::pair<TrafficClass, std::uint32_t>, Memory> regions_;
  std::array<std::atomic<std::size_t>, 3> waiting_{};  // The packets in each class's inboxes.
  std::atomic<std::size_t> unsent_{0};
};

// The rest is the path of a short collective. It is inline for the reason given at
// Network::poll_driver.

inline Packet Port::addressed(Packet packet, PacketHeader::Kind kind, TrafficClass traffic, int to,
                              std::uint64_t value) const {
  PacketHeader& header = packet.header();
  header.communicator = name_.first;
  header.from = static_cast<std::int16_t>(name_.second);
  header.to = static_cast<std::int16_t>(to);
  header.kind = kind;
  header.traffic = traffic;
  header.value = value;
  return packet;
}

[[gnu::always_inline]] inline bool Port::send_joined(TrafficClass traffic, int to, ByteSpan head,
                                                     ByteSpan data) {
  const Network::Lock lock(network_.mutex_);
  Link& to_receiver = link(traffic, to);
  if (to_receiver.unread >= kWindow) return false;
  to_receiver.unread += sizeof(PacketHeader) + head.size() + data.size();
  const ByteSpan copied = data.size() < kShortestUncopied ? std::exchange(data, {}) : ByteSpan();
  Packet packet = addressed(Packet::of(head, copied), PacketHeader::kData, traffic, to, 0);
  if (!network_.send(*to_receiver.connection, std::move(packet), data)) note_unsent(traffic);
  return true;
}

[[gnu::always_inline]] inline void Port::consume(Consumer& consumer, int attempts) {
  constexpr TrafficClass kTraffic = TrafficClass::collective;
  const auto lock = network_.lock_for_progress();
  if (!lock) return;
  Link& from_sender = link(kTraffic, consumer.from);
  const bool has_earlier = waiting(kTraffic) != 0 && !inboxes_[{kTraffic, consumer.from}].empty();
  if (has_earlier) return;
  consumer.sender = from_sender.connection;
  consumer.receiver = name_;
  network_.poll_driver(attempts, from_sender.has_gap ? nullptr : &consumer);
  credit(kTraffic, consumer.from, from_sender, std::exchange(consumer.bytes, 0));
}

}  // namespace yoke::detail
