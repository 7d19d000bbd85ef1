// Where one rank of one communicator sends and receives packets.
#pragma once

#include <functional>

#include "os/doorbell.hpp"
#include "transport/net/network.hpp"

namespace yoke::detail {

// Any thread may call any method, and none waits for a peer.
class NetChannel {
 public:
  // `connection_of(rank)` is null for all but ranks of other hosts. `bell` rings when there may be
  // a packet, or room for one. The rank is `listening` while that is not 0.
  NetChannel(std::uint64_t communicator, int rank, std::function<Connection*(int)> connection_of,
             Doorbell& bell, const std::atomic<std::uint32_t>& listening);
  NetChannel(const NetChannel&) = delete;
  NetChannel& operator=(const NetChannel&) = delete;
  ~NetChannel() { close({}); }

  // Nothing arrives any more, and packets in the council's lane are answered with `last_words`.
  void close(Bytes last_words);

  Network& network() const { return network_; }
  Connection& connection(int rank) const { return *connection_of_(rank); }

  // The network's thread calls `tend` on every tick and after a packet in the council's lane, and
  // the thread that ends the process does so once more, with true. An earlier one is over when this
  // returns.
  void tend_with(std::function<void(bool exiting)> tend);

  // Whether `to` has taken enough of the lane's earlier packets.
  bool has_room(TrafficClass lane, int to);
  // To a rank that can't be reached, it vanishes. Its payload goes on with a copy of `rest`.
  void send(TrafficClass lane, int to, Packet packet, std::span<const std::byte> rest = {});
  // Whether all packets of collectives have left this process.
  bool all_sent() const { return unsent_.load() == 0; }

  // At least as many as `take` would give now.
  std::size_t waiting(TrafficClass lane) const {
    return waiting_[static_cast<std::size_t>(lane)].load();
  }
  // The next packet, if there is one. Only the lane of collectives is read rank by rank.
  Packet take(TrafficClass lane, int from = -1);
  // Makes progress, with a glance at no packet but the one that `take` would give next from that
  // rank in the lane of collectives.
  void progress(int from, const NetDriver::Glance& glance);

  // Asks `to` whether it has read the courier's lane up to here, or isn't listening.
  void knock(int to);
  bool has_echoed(int from);

 private:
  friend class Network;
  using Route = std::pair<TrafficClass, int>;
  struct Credits {
    std::size_t unread = 0;  // Bytes that went there.
    std::size_t taken = 0;   // Bytes that came from there, and aren't credited yet.
    std::size_t knocks = 0;  // Unanswered.
  };

  // These need the network's lock.
  void accept(Packet packet);
  void note_sent(const PacketHeader& header);
  bool dispatch(PacketHeader::Kind kind, TrafficClass lane, int to, Packet packet,
                std::uint64_t value = 0, std::span<const std::byte> rest = {});

  Network& network_;
  const Network::PortName name_;
  const std::function<Connection*(int)> connection_of_;
  Doorbell& bell_;
  const std::atomic<std::uint32_t>& listening_;
  std::function<void(bool)> tend_;

  std::map<Route, std::deque<Packet>> inboxes_;
  std::map<Route, Credits> accounts_;
  std::array<std::atomic<std::size_t>, 3> waiting_{};  // Packets in each lane's inboxes.
  std::atomic<std::size_t> unsent_{0};
};

}  // namespace yoke::detail
