#include "transport/net/port.hpp"

namespace yoke::detail {
namespace {

// The limits on the final reports that a process keeps. One with an error takes about 8 KiB.
constexpr std::size_t kMostClosed = 1024;
constexpr std::size_t kMostClosedBytes = kMiB;

std::size_t index_of(TrafficClass traffic) { return static_cast<std::size_t>(traffic); }

}  // namespace

Port::Port(Network& network, PortName name, std::function<Connection*(int)> connection_of,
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
  network_.awake_.erase(this);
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

void Port::on_tick(std::function<bool(bool)> tick) {
  const Network::Lock ticking(network_.tick_mutex_);
  tick_ = std::move(tick);
}

void Port::wake() {
  const Network::Lock lock(network_.mutex_);
  if (network_.port_of(name_) == this) keep_awake();
  network_.wake();
}

void Port::keep_awake() {
  was_woken_ = true;
  network_.awake_.insert(this);
}

bool Port::has_room(TrafficClass traffic, int to) {
  const Network::Lock lock(network_.mutex_);
  return link(traffic, to).unread < kWindow;
}

void Port::send(TrafficClass traffic, int to, Packet packet) {
  const Network::Lock lock(network_.mutex_);
  link(traffic, to).unread += packet.whole().size();
  if (!dispatch(PacketHeader::kData, traffic, to, std::move(packet))) note_unsent(traffic);
}

// A collective waits until its packets have left, but no thread may be waiting for the others.
void Port::note_unsent(TrafficClass traffic) {
  if (traffic != TrafficClass::collective) return network_.wake();
  ++unsent_;
}

bool Port::send_in_place(TrafficClass traffic, int to, ByteSpan head, ByteSpan data,
                         Destination where) {
  const Network::Lock lock(network_.mutex_);
  std::size_t& unread = link(traffic, to).unread;
  if (unread >= kWindow) return false;
  Packet packet = addressed(Packet::of(head), PacketHeader::kData, traffic, to, where.offset);
  packet.header().region = where.region;
  const auto attempt = network_.send_in_place(connection(to), std::move(packet), data);
  if (attempt == NetDriver::Attempt::busy) {
    connection(to).blocked.insert(name_);
    return false;
  }
  unread += sizeof(PacketHeader) + head.size() + data.size();
  if (attempt != NetDriver::Attempt::sent && traffic == TrafficClass::collective) ++unsent_;
  return true;
}

bool Port::is_sending(int to, ByteSpan data) {
  const Network::Lock lock(network_.mutex_);
  return std::ranges::any_of(connection(to).bulk.sends,
                             [&](const auto& send) { return send.data.data() == data.data(); });
}

void Port::expose(TrafficClass traffic, std::uint32_t region, Memory memory) {
  const Network::Lock lock(network_.mutex_);
  regions_[{traffic, region}] = std::move(memory);
}

void Port::withdraw(TrafficClass traffic, std::uint32_t region) {
  const Network::Lock lock(network_.mutex_);
  regions_.erase({traffic, region});
}

void Port::revoke(TrafficClass traffic) {
  const Network::Lock lock(network_.mutex_);
  std::erase_if(regions_, [&](const auto& region) { return region.first.first == traffic; });
  network_.revoke(name_, traffic);
}

// It is empty unless that many bytes fit in a region that is exposed to the packet's sender.
std::span<std::byte> Port::destination(const PacketHeader& header, std::size_t bytes) const {
  const auto region = regions_.find({header.traffic, header.region});
  if (region == regions_.end() || !is_for_this(header)) return {};
  const std::span<std::byte> memory = region->second(header.from);
  if (header.value > memory.size() || bytes > memory.size() - header.value) return {};
  return memory.subspan(header.value, bytes);
}

bool Port::dispatch(PacketHeader::Kind kind, TrafficClass traffic, int to, Packet packet,
                    std::uint64_t value) {
  return network_.send(connection(to), addressed(std::move(packet), kind, traffic, to, value));
}

void Port::note_sent(const PacketHeader& header) {
  if (header.kind != PacketHeader::kData || header.traffic != TrafficClass::collective) return;
  --unsent_;
  bell_.ring();
}

bool Port::is_for_this(const PacketHeader& header) const {
  const Connection* sender = connection_of_(header.from);
  return sender != nullptr && sender->process == header.sender &&
         header.traffic <= TrafficClass::collective;
}

void Port::send_credit(TrafficClass traffic, int to, Link& from_sender) {
  dispatch(PacketHeader::kCredit, traffic, to, Packet(0), std::exchange(from_sender.taken, 0));
}

void Port::accept(Packet packet) {
  const PacketHeader header = packet.header();
  if (!is_for_this(header)) return;
  Link& from_sender = link(header.traffic, header.from);
  from_sender.has_gap |= header.kind == PacketHeader::kRevoked;
  if (from_sender.has_gap && header.kind == PacketHeader::kData) return;
  if (header.kind == PacketHeader::kCredit) {
    from_sender.unread -= std::min<std::size_t>(header.value, from_sender.unread);
  } else if (header.kind == PacketHeader::kFlushed) {
    from_sender.flushes -= std::min<std::size_t>(1, from_sender.flushes);
  } else if (header.kind == PacketHeader::kFlush && keyed_receives_.load() == 0) {
    dispatch(PacketHeader::kFlushed, header.traffic, header.from, Packet(0));
  } else if (header.kind == PacketHeader::kData || header.kind == PacketHeader::kFlush) {
    const int from = header.traffic == TrafficClass::collective ? header.from : -1;
    inboxes_[{header.traffic, from}].push_back(std::move(packet));
    ++waiting_[index_of(header.traffic)];
    if (header.traffic == TrafficClass::control) {
      keep_awake();
      return network_.wake();
    }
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
    credit(traffic, sender, link(traffic, sender), sizeof(PacketHeader) + packet.header().bytes);
    return packet;
  }
  return {};
}

void Port::start_flush(int to) {
  const Network::Lock lock(network_.mutex_);
  ++link(TrafficClass::p2p, to).flushes;
  dispatch(PacketHeader::kFlush, TrafficClass::p2p, to, Packet(0));
}

bool Port::is_flushed(int from) {
  const Network::Lock lock(network_.mutex_);
  return link(TrafficClass::p2p, from).flushes == 0;
}

}  // namespace yoke::detail
