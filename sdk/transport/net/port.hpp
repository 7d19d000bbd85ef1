// Where one rank of one communicator sends and receives packets, with flow control by credits.
#pragma once

#include <functional>

#include "os/doorbell.hpp"
#include "transport/net/network.hpp"

namespace yoke::detail {

// Any thread may call any method, and none waits for a peer.
class Port {
 public:
  // `connection_of(rank)` is null unless the rank is on another host. `bell` rings when there may
  // be a packet, or room for one. `keyed_receives` counts those of this rank's that are unmatched.
  Port(Network& network, Network::PortName name, std::function<Connection*(int)> connection_of,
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

  // The network's thread calls `tick` every 20 ms and after a control packet. The thread that ends
  // the process calls it once more, with true. No earlier `tick` runs after this returns.
  void on_tick(std::function<void(bool exiting)> tick);

  // Whether `to` has taken enough of the earlier packets of that class.
  bool has_room(TrafficClass traffic, int to);
  // Sends the packet with a copy of `rest` appended. It is dropped if the connection is broken.
  void send(TrafficClass traffic, int to, Packet packet, ByteSpan rest = {});
  // Whether all packets of collectives have left this process.
  bool all_sent() const { return unsent_.load() == 0; }

  // At least as many packets as `take` would give now.
  std::size_t waiting(TrafficClass traffic) const {
    return waiting_[static_cast<std::size_t>(traffic)].load();
  }
  // The next packet, if there is one. Only packets of collectives are taken by their sender.
  Packet take(TrafficClass traffic, int from = -1);
  // Makes progress, and shows `peek` the next collective packet from that rank if it arrives now.
  void progress(int from, const NetDriver::Peek& peek);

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
  };

  // These need the network's lock.
  void accept(Packet packet);
  void note_sent(const PacketHeader& header);
  bool dispatch(PacketHeader::Kind kind, TrafficClass traffic, int to, Packet packet,
                std::uint64_t value = 0, ByteSpan rest = {});

  Network& network_;
  const Network::PortName name_;
  const std::function<Connection*(int)> connection_of_;
  Doorbell& bell_;
  const std::atomic<std::uint32_t>& keyed_receives_;
  std::function<void(bool)> tick_;

  std::map<Route, std::deque<Packet>> inboxes_;
  std::map<Route, Credits> credits_;
  std::array<std::atomic<std::size_t>, 3> waiting_{};  // The packets in each class's inboxes.
  std::atomic<std::size_t> unsent_{0};
};

}  // namespace yoke::detail
