// How long data crosses the network without being copied into packets.
//
// Over TCP the driver sends it at once or not at all, and it is copied or reduced straight from the
// driver's receive buffer. So the driver never keeps the user's memory.
//
// Elsewhere it goes by rendezvous, on the connection's bulk endpoint. It keeps its place among the
// connection's packets, and a pong ends it. A call that fails closes that endpoint, and each packet
// tells the peer how many its sender has closed. Both ends then send again, as ordinary packets
// with the same numbers, whatever other calls had under way. A receiver ignores a number that it
// has had.
#include "base/log.hpp"
#include "transport/net/port.hpp"

namespace yoke::detail {
namespace {

// Generations wrap round.
bool is_later(std::uint16_t generation, std::uint16_t other) {
  return static_cast<std::int16_t>(generation - other) > 0;
}

}  // namespace

// Returns whether the consumer has used the packet. One that is sent again may be here already, so
// none is used while others wait. Nor is one that may have to open the connection.
bool Network::consume(const PacketHeader& header, ByteSpan head, ByteSpan data) {
  Consumer& consumer = *consumer_;
  Connection& sender = *consumer.sender;
  const bool is_open = sender.received != 0 && sender.health.state == Connection::State::open;
  const bool is_next = header.sender == sender.process && sender.keys &&
                       sender.keys->admits(header.key) && header.number == sender.received + 1 &&
                       sender.out_of_order.empty() && sender.bulk.receives.empty();
  const bool is_wanted = PortName(header.communicator, header.to) == consumer.receiver &&
                         header.traffic == TrafficClass::collective &&
                         header.from == consumer.from && consumer.packets < consumer.most_packets;
  if (!is_open || !is_next || !is_wanted) return false;

  if (data.empty()) {
    data = head.subspan(std::min(consumer.head_bytes, head.size()));
    head = head.first(head.size() - data.size());
  } else if (head.size() != consumer.head_bytes) {
    return false;
  }
  consumer.use(head, data);
  ++consumer.packets;
  consumer.bytes += sizeof header + header.bytes;
  sender.received = header.number;
  return true;
}

Packet Network::arrive(ByteSpan start, ByteSpan rest) {
  const auto header = record_from<PacketHeader>(start).value_or(PacketHeader{});
  if (header.kind != PacketHeader::kData) return Packet::of_message(start, rest);
  if (consumer_ != nullptr && consume(header, start.subspan(sizeof header), rest)) return {};
  if (header.region == 0 || sender_of(header) == nullptr) return Packet::of_message(start, rest);

  const Port* port = port_of({header.communicator, header.to});
  const auto place =
      port != nullptr ? port->destination(header, rest.size()) : std::span<std::byte>();
  if (place.empty()) return Packet::of_message(start, rest);
  Packet packet = Packet::of_message(start);
  std::ranges::copy(rest, place.begin());
  packet.placed = place;
  return packet;
}

// With `too_long`, the data is still to leave. Unless a bulk endpoint is ready, it is copied.
NetDriver::Attempt Network::send_in_place(Connection& connection, Packet packet, ByteSpan data) {
  auto numbers = std::tie(connection.sent, connection.last_data, connection.last_user_data);
  const std::tuple<std::uint64_t, std::uint64_t, std::uint64_t> before = numbers;
  if (!stamp(connection, packet, data.size())) return NetDriver::Attempt::sent;
  const NetDriver::Attempt attempt = driver_->send_now(connection.endpoint, packet.whole(), data);
  if (attempt == NetDriver::Attempt::busy) numbers = before;
  if (attempt != NetDriver::Attempt::too_long) return attempt;

  if (!connection.bulk.is_ready) {
    if (driver_->has_rendezvous(connection.endpoint)) open_bulk(connection);
    const bool has_left = driver_->send(connection.endpoint, std::move(packet), data);
    return has_left ? NetDriver::Attempt::sent : attempt;
  }
  Packet offer = Packet::of_message(packet.whole());
  offer.header().kind = PacketHeader::kOffer;
  connection.bulk.sends.push_back({std::move(packet), data});
  driver_->offer(connection.bulk.endpoint, offer.whole(), data);
  return attempt;
}

void Network::finish_sends(Connection& connection) {
  auto& sends = connection.bulk.sends;
  for (; !sends.empty() && sends.front().start.header().number <= connection.health.answered;
       sends.pop_front()) {
    note_sent(sends.front().start.header());
  }
}

void Network::fetch(const NetDriver::Offer& offer) {
  const PacketHeader& header = offer.start.header();
  Connection* const sender = sender_of(header);
  if (sender == nullptr || sender->bulk.endpoint == nullptr ||
      header.generation != sender->bulk.generation || header.number <= sender->received ||
      sender->bulk.receives.contains(header.number)) {
    return driver_->fetch(nullptr, offer, {});
  }

  const std::size_t head_bytes = offer.start.payload().size();
  const Port* port = port_of({header.communicator, header.to});
  std::span<std::byte> place;
  if (port != nullptr) place = port->destination(header, header.bytes - head_bytes);
  Packet& packet = sender->bulk.receives[header.number] =
      Packet(place.empty() ? header.bytes : head_bytes);
  std::ranges::copy(offer.start.whole(), packet.whole().begin());
  packet.placed = place;
  driver_->fetch(sender->bulk.endpoint, offer,
                 place.empty() ? packet.payload().subspan(head_bytes) : place);
}

void Network::finish_fetch(const PacketHeader& header) {
  Connection* const sender = sender_of(header);
  if (sender == nullptr) return;
  auto fetched = sender->bulk.receives.extract(header.number);
  if (fetched) receive(std::move(fetched.mapped()));
}

void Network::open_bulk(Connection& connection) {
  Connection::Bulk& bulk = connection.bulk;
  if (bulk.endpoint != nullptr || connection.health.state != Connection::State::open) return;
  reserve_standard_descriptors();
  bulk.endpoint = driver_->connect(connection.address, ~connection.process);
  if (bulk.endpoint != nullptr) driver_->await_writable(bulk.endpoint);
}

void Network::send_ready(Connection& connection) {
  has_new_connection_ = true;
  Packet packet(0);
  packet.header().kind = PacketHeader::kReady;
  send(connection, std::move(packet));
}

void Network::follow_generation(Connection& connection, std::uint16_t generation) {
  while (is_later(generation, connection.bulk.generation)) close_bulk(connection);
}

void Network::close_bulk(Connection& connection) {
  // The two ends' endpoints pair up in the order in which they are opened, so none is left out.
  open_bulk(connection);
  if (connection.bulk.endpoint != nullptr) driver_->disconnect(connection.bulk.endpoint);
  replace_bulk(connection);
}

// The endpoint is closed. A send that has no data left is revoked.
void Network::replace_bulk(Connection& connection) {
  Connection::Bulk& bulk = connection.bulk;
  driver_->settle();
  bulk.endpoint = nullptr;
  bulk.is_ready = false;
  bulk.receives.clear();
  ++bulk.generation;
  log(Level::debug, "closed a bulk endpoint to process {:x}", connection.process);

  for (auto& [packet, data] : std::exchange(bulk.sends, {})) {
    PacketHeader& header = packet.header();
    const PacketHeader sent = header;
    header.generation = bulk.generation;
    // The region may have been exposed anew by the time that a second copy arrives.
    header.region = 0;
    if (data.empty()) {
      header.kind = PacketHeader::kRevoked;
      header.bytes = static_cast<std::uint32_t>(packet.payload().size());
    }
    const bool has_left =
        connection.health.broken() || driver_->send(connection.endpoint, std::move(packet), data);
    if (has_left || data.empty()) note_sent(sent);
  }
  send_ping(connection);
}

void Network::revoke(const PortName& name, TrafficClass traffic) {
  if (!driver_) return;
  std::vector<Connection*> in_use;
  for (auto& [process, connection] : connections_) {
    bool is_in_use = false;
    for (auto& [start, data] : connection.bulk.sends) {
      const PacketHeader& header = start.header();
      if (PortName(header.communicator, header.from) != name || header.traffic != traffic) continue;
      data = {};
      is_in_use = true;
    }
    for (const auto& [number, packet] : connection.bulk.receives) {
      const PacketHeader& header = packet.header();
      is_in_use |= PortName(header.communicator, header.to) == name && header.traffic == traffic &&
                   !packet.placed.empty();
    }
    if (is_in_use) in_use.push_back(&connection);
  }
  // The endpoints may share a registration, which the driver gives up only when all are closed.
  for (Connection* connection : in_use) driver_->disconnect(connection->bulk.endpoint);
  for (Connection* connection : in_use) replace_bulk(*connection);
  if (!in_use.empty()) wake();
}

}  // namespace yoke::detail
