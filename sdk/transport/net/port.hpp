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
  // Makes progress, and shows `peek` the next collective packets from that rank as they arrive. One
  // that it uses counts as taken.
  void progress(int from, const Network::Peek& peek);

  // `is_flushed` turns true once that rank has read the point-to-point packets that were sent
  // before `start_flush`, or has no keyed receive that could match one.
  void start_flush(int to);
  bool is_flushed(int to);

 private:
  friend class Network;
  using Route = std::pair<TrafficClass, int>;
  struct Credits {
    std::size_t unread = 0;   // Bytes that were sent to the peer, and that it has not credited.
    std::size_t taken = 0;    // Bytes that came from the peer, and that are not credited yet.
    std::size_t flushes = 0;  // Flushes that the peer has not answered.
    // Once the peer has revoked a packet, a later one would be taken for that.
    bool has_gap = false;
  };

  // These need the network's lock.
  void accept(Packet packet);
  bool is_for_this(const PacketHeader& header) const;
  std::span<std::byte> destination(const PacketHeader& header, std::size_t bytes) const;
  void credit(TrafficClass traffic, int from, std::size_t bytes);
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
  std::map<Route, Credits> credits_;
  std::map<std::pair<TrafficClass, std::uint32_t>, Memory> regions_;
  std::array<std::atomic<std::size_t>, 3> waiting_{};  // The packets in each class's inboxes.
  std::atomic<std::size_t> unsent_{0};
};

}  // namespace yoke::detail
