#include "transport/net/port.hpp"

namespace yoke::detail {
namespace {

// The bytes that one rank may have on its way to another in one traffic class.
constexpr std::size_t kWindow = 4 * kMiB;
// The limits on the final reports that a process keeps. One with an error takes about 8 KiB.
constexpr std::size_t kMostClosed = 1024;
constexpr std::size_t kMostClosedBytes = kMiB;

std::size_t index_of(TrafficClass traffic) { return static_cast<std::size_t>(traffic); }

}  // namespace

Port::Port(Network& network, Network::PortName name, std::function<Connection*(int)> connection_of,
           Doorbell& bell, const std::atomic<std::uint32_t>& keyed_receives)
    : network_(network),
      name_(std::move(name)),
      connection_of_(std::move(connection_of)),
      bell_(bell),
      keyed_receives_(keyed_receives) {
  const Network::Lock lock(network_.mutex_);
  network_.ports_[name_] = this;
  if (auto early = network_.undelivered_.extract(name_)) {
    for (Packet& packet : early.mapped()) accept(std::move(packet));
  }
}

void Port::close(Bytes final_report) {
  const Network::Lock ticking(network_.tick_mutex_);
  const Network::Lock lock(network_.mutex_);
  if (network_.ports_.erase(name_) == 0) return;
  for (const Packet& unread : inboxes_[{TrafficClass::control, -1}]) {
    network_.send_final_report(unread.header(), final_report);
  }
  auto& closed = network_.closed_;
  network_.closed_bytes_ += final_report.capacity();
  closed.emplace_back(name_, std::move(final_report));
  for (; closed.size() > kMostClosed || network_.closed_bytes_ > kMostClosedBytes;
       closed.pop_front())
    network_.closed_bytes_ -= closed.front().second.capacity();
}

void Port::on_tick(std::function<void(bool)> tick) {
  const Network::Lock ticking(network_.tick_mutex_);
  tick_ = std::move(tick);
}

bool Port::has_room(TrafficClass traffic, int to) {
  const Network::Lock lock(network_.mutex_);
  return credits_[{traffic, to}].unread < kWindow;
}

void Port::send(TrafficClass traffic, int to, Packet packet, ByteSpan rest) {
  const Network::Lock lock(network_.mutex_);
  credits_[{traffic, to}].unread += packet.whole().size() + rest.size();
  if (dispatch(PacketHeader::kData, traffic, to, std::move(packet), 0, rest)) return;
  // A collective waits until its packets have left, but no thread may be waiting for the others.
  if (traffic != TrafficClass::collective) return network_.wake();
  ++unsent_;
}

bool Port::dispatch(PacketHeader::Kind kind, TrafficClass traffic, int to, Packet packet,
                    std::uint64_t value, ByteSpan rest) {
  PacketHeader& header = packet.header();
  std::tie(header.communicator, header.from) = name_;
  header.to = to;
  header.kind = kind;
  header.traffic = traffic;
  header.value = value;
  return network_.send(connection(to), std::move(packet), rest);
}

void Port::note_sent(const PacketHeader& header) {
  if (header.kind != PacketHeader::kData || header.traffic != TrafficClass::collective) return;
  if (--unsent_ == 0) bell_.ring();
}

void Port::accept(Packet packet) {
  const PacketHeader header = packet.header();
  const Connection* sender = connection_of_(header.from);
  if (sender == nullptr || sender->process != header.sender ||
      header.traffic > TrafficClass::collective) {
    return;
  }
  Credits& credits = credits_[{header.traffic, header.from}];
  if (header.kind == PacketHeader::kCredit) {
    credits.unread -= std::min<std::size_t>(header.value, credits.unread);
  } else if (header.kind == PacketHeader::kFlushed) {
    credits.flushes -= std::min<std::size_t>(1, credits.flushes);
  } else if (header.kind == PacketHeader::kFlush && keyed_receives_.load() == 0) {
    dispatch(PacketHeader::kFlushed, header.traffic, header.from, Packet(0));
  } else if (header.kind == PacketHeader::kData || header.kind == PacketHeader::kFlush) {
    const int from = header.traffic == TrafficClass::collective ? header.from : -1;
    inboxes_[{header.traffic, from}].push_back(std::move(packet));
    ++waiting_[index_of(header.traffic)];
    if (header.traffic == TrafficClass::control) return network_.wake();
  }
  bell_.ring();
}

Packet Port::take(TrafficClass traffic, int from) {
  if (waiting(traffic) == 0) return {};
  const Network::Lock lock(network_.mutex_);
  for (std::deque<Packet>& inbox = inboxes_[{traffic, from}]; !inbox.empty();) {
    Packet packet = std::move(inbox.front());
    inbox.pop_front();
    --waiting_[index_of(traffic)];
    const int sender = packet.header().from;
    if (packet.header().kind == PacketHeader::kFlush) {
      dispatch(PacketHeader::kFlushed, traffic, sender, Packet(0));
      continue;
    }
    std::size_t& taken = credits_[{traffic, sender}].taken;
    if ((taken += sizeof(PacketHeader) + packet.header().bytes) >= kWindow / 2) {
      dispatch(PacketHeader::kCredit, traffic, sender, Packet(0), std::exchange(taken, 0));
    }
    return packet;
  }
  return {};
}

void Port::progress(int from, const NetDriver::Peek& peek) {
  const auto filtered = [&](const Packet& start, ByteSpan rest) {
    const PacketHeader& header = start.header();
    return Network::PortName(header.communicator, header.to) == name_ &&
           header.kind == PacketHeader::kData && header.traffic == TrafficClass::collective &&
           header.from == from && header.sender == connection(from).process &&
           inboxes_[{TrafficClass::collective, from}].empty() && peek(start, rest);
  };
  network_.progress(std::cref(filtered));
}

void Port::start_flush(int to) {
  const Network::Lock lock(network_.mutex_);
  ++credits_[{TrafficClass::p2p, to}].flushes;
  dispatch(PacketHeader::kFlush, TrafficClass::p2p, to, Packet(0));
}

bool Port::is_flushed(int from) {
  const Network::Lock lock(network_.mutex_);
  return credits_[{TrafficClass::p2p, from}].flushes == 0;
}

}  // namespace yoke::detail
