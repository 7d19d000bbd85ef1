#include "transport/net/net_channel.hpp"

namespace yoke::detail {
namespace {

// What one rank may have on its way to another in one lane.
constexpr std::size_t kWindow = 4 * kMiB;

std::size_t index_of(TrafficClass lane) { return static_cast<std::size_t>(lane); }

}  // namespace

NetChannel::NetChannel(std::uint64_t communicator, int rank,
                       std::function<Connection*(int)> connection_of, Doorbell& bell,
                       const std::atomic<std::uint32_t>& listening)
    : network_(Network::instance()),
      name_(communicator, rank),
      connection_of_(std::move(connection_of)),
      bell_(bell),
      listening_(listening) {
  const Network::Lock lock(network_.mutex_);
  network_.attach(*this);
}

void NetChannel::close(Bytes last_words) {
  const Network::Lock tending(network_.tending_);
  const Network::Lock lock(network_.mutex_);
  network_.detach(*this, std::move(last_words));
}

void NetChannel::tend_with(std::function<void(bool)> tend) {
  const Network::Lock tending(network_.tending_);
  tend_ = std::move(tend);
}

bool NetChannel::has_room(TrafficClass lane, int to) {
  const Network::Lock lock(network_.mutex_);
  return accounts_[{lane, to}].unread < kWindow;
}

void NetChannel::send(TrafficClass lane, int to, Packet packet, std::span<const std::byte> rest) {
  const Network::Lock lock(network_.mutex_);
  accounts_[{lane, to}].unread += packet.whole().size() + rest.size();
  if (dispatch(PacketHeader::kData, lane, to, std::move(packet), 0, rest)) return;
  // A collective waits for its own. Nobody may be waiting for the others.
  lane == TrafficClass::collective ? void(++unsent_) : network_.rouse();
}

bool NetChannel::dispatch(PacketHeader::Kind kind, TrafficClass lane, int to, Packet packet,
                          std::uint64_t value, std::span<const std::byte> rest) {
  PacketHeader& header = packet.header();
  std::tie(header.communicator, header.from) = name_;
  header.to = to;
  header.kind = kind;
  header.lane = lane;
  header.value = value;
  return network_.send(connection(to), std::move(packet), rest);
}

void NetChannel::note_sent(const PacketHeader& header) {
  if (header.kind != PacketHeader::kData || header.lane != TrafficClass::collective) return;
  if (--unsent_ == 0) bell_.ring_if_needed();
}

void NetChannel::accept(Packet packet) {
  const PacketHeader header = packet.header();
  const Connection* sender = connection_of_(header.from);
  if (sender == nullptr || sender->process != header.sender ||
      header.lane > TrafficClass::collective) {
    return;
  }
  Credits& account = accounts_[{header.lane, header.from}];
  if (header.kind == PacketHeader::kCredit) {
    account.unread -= std::min<std::size_t>(header.value, account.unread);
  } else if (header.kind == PacketHeader::kEcho) {
    account.knocks -= std::min<std::size_t>(1, account.knocks);
  } else if (header.kind == PacketHeader::kKnock && listening_.load() == 0) {
    dispatch(PacketHeader::kEcho, header.lane, header.from, Packet(0));
  } else if (header.kind == PacketHeader::kData || header.kind == PacketHeader::kKnock) {
    const int from = header.lane == TrafficClass::collective ? header.from : -1;
    inboxes_[{header.lane, from}].push_back(std::move(packet));
    ++waiting_[index_of(header.lane)];
    if (header.lane == TrafficClass::control) return network_.rouse();
  }
  bell_.ring_if_needed();
}

Packet NetChannel::take(TrafficClass lane, int from) {
  if (waiting(lane) == 0) return {};
  const Network::Lock lock(network_.mutex_);
  for (std::deque<Packet>& inbox = inboxes_[{lane, from}]; !inbox.empty();) {
    Packet packet = std::move(inbox.front());
    inbox.pop_front();
    --waiting_[index_of(lane)];
    const int sender = packet.header().from;
    if (packet.header().kind == PacketHeader::kKnock) {
      dispatch(PacketHeader::kEcho, lane, sender, Packet(0));
      continue;
    }
    std::size_t& taken = accounts_[{lane, sender}].taken;
    if ((taken += sizeof(PacketHeader) + packet.header().bytes) >= kWindow / 2) {
      dispatch(PacketHeader::kCredit, lane, sender, Packet(0), std::exchange(taken, 0));
    }
    return packet;
  }
  return {};
}

void NetChannel::progress(int from, const NetDriver::Glance& glance) {
  const auto filtered = [&](const Packet& start, std::span<const std::byte> rest) {
    const PacketHeader& header = start.header();
    return Network::PortName(header.communicator, header.to) == name_ &&
           header.kind == PacketHeader::kData && header.lane == TrafficClass::collective &&
           header.from == from && header.sender == connection(from).process &&
           inboxes_[{TrafficClass::collective, from}].empty() && glance(start, rest);
  };
  network_.progress(std::cref(filtered));
}

void NetChannel::knock(int to) {
  const Network::Lock lock(network_.mutex_);
  ++accounts_[{TrafficClass::p2p, to}].knocks;
  dispatch(PacketHeader::kKnock, TrafficClass::p2p, to, Packet(0));
}

bool NetChannel::has_echoed(int from) {
  const Network::Lock lock(network_.mutex_);
  return accounts_[{TrafficClass::p2p, from}].knocks == 0;
}

}  // namespace yoke::detail
