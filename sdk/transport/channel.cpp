#include "transport/channel.hpp"

namespace yoke::detail {
namespace {

class NetChannel final : public Channel {
 public:
  NetChannel(Port& port, TrafficClass traffic, int peer)
      : port_(port),
        traffic_(traffic),
        peer_(peer),
        header_bytes_(traffic == TrafficClass::p2p ? sizeof(Header) : 0) {}

  std::byte* reserve(std::size_t bytes) override {
    if (!port_.has_room(traffic_, peer_)) return nullptr;
    reserved_ = Packet(header_bytes_ + bytes);
    return reserved_.payload().data() + header_bytes_;
  }
  void send(const Header& header) override {
    std::memcpy(reserved_.payload().data(), header.data(), header_bytes_);
    port_.send(traffic_, peer_, std::exchange(reserved_, {}));
  }
  Message receive() override {
    Packet packet = next ? std::exchange(next, {}) : port_.take(traffic_, peer_);
    if (!packet || packet.payload().size() < header_bytes_) return {};
    const Packet& held = held_.emplace_back(std::move(packet));
    return {reinterpret_cast<const Header*>(held.payload().data()),
            held.placed.empty() ? held.payload().subspan(header_bytes_) : held.placed};
  }
  void release() override { held_.clear(); }

  Packet next;  // One that has been taken from the port already.

 private:
  Port& port_;
  const TrafficClass traffic_;
  const int peer_;
  const std::size_t header_bytes_;
  Packet reserved_;
  std::vector<Packet> held_;
};

std::size_t ring_capacity(GroupShape shape) { return 4 * longest_local_message(shape.local_ranks); }

std::size_t all_rings_bytes(GroupShape shape) {
  return shape.local_ranks * shape.local_ranks * ShmRing::bytes_for(ring_capacity(shape));
}

}  // namespace

std::size_t ChannelSet::shared_bytes(GroupShape shape) {
  return ShmSegment::bytes_for<SharedLocalRankSet>(shape.local_ranks) + all_rings_bytes(shape);
}

ChannelSet::ChannelSet(Transport& transport, TrafficClass traffic)
    : transport_(transport),
      traffic_(traffic),
      open_(transport.segment.take<SharedLocalRankSet>(transport.ranks.shape.local_ranks)),
      rings_(transport.segment.take<std::byte>(all_rings_bytes(transport.ranks.shape))),
      channels_(transport.ranks.shape.ranks) {}

Channel& ChannelSet::open(int peer) {
  const RankTable& ranks = transport_.ranks;
  std::unique_ptr<Channel>& channel = channels_[peer];
  if (!ranks.is_local(peer)) {
    return *(channel = std::make_unique<NetChannel>(*transport_.port(), traffic_, peer));
  }
  const std::size_t capacity = ring_capacity(ranks.shape);
  const auto ring = [&](LocalRank writer, LocalRank reader) -> ShmRing& {
    const std::size_t index = index_of(writer) * ranks.shape.local_ranks + index_of(reader);
    return *reinterpret_cast<ShmRing*>(rings_ + index * ShmRing::bytes_for(capacity));
  };
  const LocalRank own = ranks.own_local;
  const LocalRank other = ranks.topology.local_rank(peer);
  channel = std::make_unique<ShmChannel>(transport_, other,
                                         Mailbox(ring(own, other), ring(other, own), capacity));
  open_[index_of(own)].insert(other);
  open_[index_of(other)].insert(own);
  return *channel;
}

std::optional<int> ChannelSet::next_remote_sender() {
  Packet packet = transport_.port()->take(traffic_);
  if (!packet) return std::nullopt;
  const int sender = packet.header().from;
  static_cast<NetChannel&>((*this)[sender]).next = std::move(packet);
  return sender;
}

}  // namespace yoke::detail
