#include "transport/net/network.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "transport/net/port.hpp"

namespace yoke::detail {
namespace {

using State = Connection::State;

const std::optional<SessionKeys>& keys_of(Connection& connection) {
  if (!connection.keys) connection.keys = session_keys(connection.public_key);
  return connection.keys;
}

}  // namespace

Network::Network(std::unique_ptr<NetDriver> driver, std::unique_ptr<LivenessMonitor> monitor,
                 std::uint64_t incarnation)
    : driver_(std::move(driver)),
      monitor_(std::move(monitor)),
      incarnation_(incarnation),
      address_(driver_->address()),
      wakeup_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  if (!wakeup_ || !timer_) fail_system("make the descriptors that wake the network's thread");
  driver_->on_arrival = [this](ByteSpan start, ByteSpan rest) { return arrive(start, rest); };
}

std::shared_ptr<Connection> Network::admit(const PeerInfo& peer) {
  const Lock lock(mutex_);
  Connection& connection = connections_[peer.incarnation];
  connection.network = this;
  connection.process = peer.incarnation;
  connection.public_key = peer.public_key;
  ++connection.holders;
  unheld_.erase(peer.incarnation);
  return {&connection, [this](Connection* held) {
            const Lock releasing(mutex_);
            if (--held->holders == 0) unheld_.insert(held->process);
          }};
}

// Frees what it can of a connection that has no holder, and returns whether that is all for now.
// A process that may be alive keeps its packet numbers, since it may join another job.
bool Network::release(Connection& connection) {
  if (connection.watch == nullptr) return true;
  const LivenessMonitor::Status status = connection.watch->status;
  const bool is_dead = status == LivenessMonitor::Status::dead;
  if (!is_dead && connection.health.state == State::open) return false;
  if (connection.bulk.endpoint != nullptr) mark_broken(connection);
  if (connection.endpoint != nullptr) driver_->disconnect(std::exchange(connection.endpoint, {}));
  if (!is_dead && status != LivenessMonitor::Status::unreachable) return false;
  monitor_->unwatch(*std::exchange(connection.watch, nullptr));
  if (is_dead) {
    distrust(connection.public_key);
    connections_.erase(std::uint64_t{connection.process});
  }
  return true;
}

// It is the number of the monitor's addresses, those addresses, and then the driver's.
Bytes Network::address() const {
  const std::span own(monitor_->addresses());
  return concatenate(bytes_of(static_cast<std::uint32_t>(own.size())), std::as_bytes(own),
                     address_);
}

bool Network::set_address(Connection& connection, ByteSpan address) {
  const std::uint32_t count = take_record<std::uint32_t>(address).value_or(0);
  if (count == 0 || address.size() <= count * sizeof(IpAddress)) return false;
  const Lock lock(mutex_);
  connection.liveness_addresses.resize(count);
  for (IpAddress& one : connection.liveness_addresses) one = *take_record<IpAddress>(address);
  connection.address.assign(address.begin(), address.end());
  send_pong(connection);
  return true;
}

const LivenessMonitor::Watch& Network::watch(Connection& connection) {
  const Lock lock(mutex_);
  return start_watch(connection);
}

const LivenessMonitor::Watch& Network::start_watch(Connection& connection) {
  if (connection.watch == nullptr) {
    connection.watch = &monitor_->watch(connection.process, connection.liveness_addresses);
  }
  return *connection.watch;
}

void Network::drop(Connection& connection) {
  monitor_->fence(connection.process);
  const Lock lock(mutex_);
  connection.dropped = true;
  connection.last_data = 0;
  connection.last_user_data = 0;
}

void Network::readmit(Connection& connection) {
  monitor_->remove_all_fences(connection.process);
  const Lock lock(mutex_);
  connection.dropped = false;
}

void Network::allow_at_exit(Seconds timeout) {
  const Lock lock(mutex_);
  longest_exit_ = std::max(longest_exit_, timeout);
}

void Network::abandon_user_data(Connection& connection) {
  const Lock lock(mutex_);
  connection.last_user_data = 0;
}

std::uint64_t Network::ping(Connection& connection) {
  const Lock lock(mutex_);
  return send_ping(connection);
}

std::uint64_t Network::send_ping(Connection& connection) {
  Packet packet(0);
  packet.header().kind = PacketHeader::kPing;
  send(connection, std::move(packet));
  return connection.health.pinged = connection.sent;
}

bool Network::await_pong(Connection& connection, std::uint64_t number, Deadline& deadline) {
  for (wake();; poll(nullptr, 0, 1)) {
    const Connection::Health now = health(connection);
    if (now.answered >= number) {
      const Lock lock(mutex_);
      if (driver_ && std::exchange(has_new_connection_, false)) driver_->keep_from_children();
      return true;
    }
    if (now.broken() || deadline.expired()) return false;
  }
}

Connection::Health Network::health(Connection& connection) {
  const Lock lock(mutex_);
  if (std::exchange(connection.received_when_heard, connection.received) != connection.received)
    connection.health.heard = Connection::Clock::now();
  Connection::Health health = connection.health;
  if (connection.watch != nullptr && connection.watch->status == LivenessMonitor::Status::dead) {
    health.time_of_death = connection.watch->time_of_death;
  }
  return health;
}

std::string Network::interface_of(const Connection& to) {
  const Lock lock(mutex_);
  return driver_ && to.health.state == State::open ? driver_->describe(to.endpoint) : "";
}

void Network::on_period(const void* owner, std::function<void()> check) {
  const Lock ticking(tick_mutex_);
  periodic_.erase(owner);
  if (check) periodic_[owner] = std::move(check);
}

bool Network::tick(Tick cause) {
  const Lock ticking(tick_mutex_);
  if (cause == Tick::periodic) {
    for (const auto& [owner, check] : periodic_) check();
  }
  std::vector<Port*> ports;
  {
    const Lock lock(mutex_);
    if (!driver_) return false;
    if (std::exchange(has_new_connection_, false)) driver_->keep_from_children();
    if (!PortsPending::any()) undelivered_.clear();
    std::erase_if(unheld_,
                  [this](std::uint64_t process) { return release(connections_[process]); });
    if (const std::uint64_t seen = losses();
        std::exchange(losses_seen_, seen) != seen || cause == Tick::exiting) {
      for (const auto& [name, port] : ports_) awake_.insert(port);
    }
    ports.assign(awake_.begin(), awake_.end());
    for (Port* port : ports) port->was_woken_ = false;
  }
  for (Port* port : ports) {
    if (port->tick_ && port->tick_(cause == Tick::exiting)) continue;
    const Lock lock(mutex_);
    if (!port->was_woken_) awake_.erase(port);
  }
  return true;
}

void Network::handle_events() {
  const auto clear = [](NetDriver::Events* events) { events->clear(); };
  const std::unique_ptr<NetDriver::Events, decltype(clear)> handled(&events_);
  // A connection's id is its process, and that of its bulk endpoint is the complement.
  for (const std::uint64_t id : events_.writable) {
    if (connections_.contains(id)) unblock(connections_[id]);
    if (connections_.contains(~id) && connections_[~id].bulk.endpoint != nullptr)
      send_ready(connections_[~id]);
  }
  for (Packet& packet : events_.received) receive(std::move(packet));
  for (const PacketHeader& header : events_.fetched) finish_fetch(header);
  for (const NetDriver::Offer& offer : events_.offers) fetch(offer);
  for (const Packet& packet : events_.sent) note_sent(packet.header());
  for (const std::uint64_t id : events_.broken) {
    if (connections_.contains(id)) mark_broken(connections_[id]);
    if (connections_.contains(~id) && connections_[~id].bulk.endpoint != nullptr)
      close_bulk(connections_[~id]);
  }
}

Port* Network::port_of(const PortName& name) const {
  const auto port = ports_.find(name);
  return port != ports_.end() ? port->second : nullptr;
}

void Network::note_sent(const PacketHeader& header) {
  if (Port* port = port_of({header.communicator, header.from})) port->note_sent(header);
}

void Network::unblock(Connection& connection) {
  for (const PortName& name : std::exchange(connection.blocked, {})) {
    if (Port* port = port_of(name)) port->bell_.ring();
  }
}

Connection* Network::sender_of(const PacketHeader& header) {
  const auto known = connections_.find(header.sender);
  if (known == connections_.end()) return nullptr;
  const std::optional<SessionKeys>& keys = keys_of(known->second);
  return keys && keys->admits(header.key) ? &known->second : nullptr;
}

void Network::receive(Packet packet) {
  const PacketHeader& header = packet.header();
  Connection* sender = sender_of(header);
  if (sender == nullptr) return log(Level::warning, "turned away a packet from outside the job");
  Connection& connection = *sender;
  // This end connects too, so that it notices when the connection breaks.
  open(connection);
  has_new_connection_ |= connection.received == 0;
  follow_generation(connection, header.generation);
  if (header.number == connection.received + 1) {
    deliver(connection, std::move(packet));
  } else if (header.number > connection.received) {
    connection.out_of_order.try_emplace(header.number, std::move(packet));
  }
  while (auto next = connection.out_of_order.extract(connection.received + 1)) {
    deliver(connection, std::move(next.mapped()));
  }
}

void Network::deliver(Connection& connection, Packet packet) {
  PacketHeader& header = packet.header();
  connection.received = header.number;
  if (header.kind == PacketHeader::kPing || header.kind == PacketHeader::kOffer) {
    connection.owes_pong = header.number;
    send_pong(connection);
    if (header.kind == PacketHeader::kPing) return;
    header.kind = PacketHeader::kData;
  }
  if (header.kind == PacketHeader::kPong) {
    connection.health.answered = header.value;
    return finish_sends(connection);
  }
  if (header.kind == PacketHeader::kReady) {
    if (header.generation != connection.bulk.generation) return;
    open_bulk(connection);
    connection.bulk.is_ready = connection.bulk.endpoint != nullptr;
    return;
  }

  const PortName name{header.communicator, header.to};
  if (Port* port = port_of(name)) return port->accept(std::move(packet));
  for (const auto& [closed, final_report] : closed_) {
    if (closed == name) return send_final_report(header, final_report);
  }
  undelivered_[name].push_back(std::move(packet));
}

// A ping can come before its sender's address.
void Network::send_pong(Connection& connection) {
  if (connection.owes_pong == 0 || connection.address.empty()) return;
  Packet packet(0);
  packet.header().kind = PacketHeader::kPong;
  packet.header().value = std::exchange(connection.owes_pong, 0);
  send(connection, std::move(packet));
}

void Network::open(Connection& connection) {
  if (connection.health.state != State::unused || connection.address.empty()) return;
  reserve_standard_descriptors();
  start_watch(connection);
  if (driver_ && keys_of(connection)) {
    connection.endpoint = driver_->connect(connection.address, connection.process);
  }
  if (connection.endpoint == nullptr) return mark_broken(connection);
  connection.health.state = State::open;
  log(Level::debug, "opened a connection to process {:x}", connection.process);
}

// Gives the packet the connection's next number, and returns whether the connection can carry it.
bool Network::stamp(Connection& connection, Packet& packet, std::size_t rest_bytes) {
  open(connection);
  PacketHeader& header = packet.header();
  header.sender = incarnation_;
  header.number = ++connection.sent;
  header.bytes = static_cast<std::uint32_t>(packet.payload().size() + rest_bytes);
  header.generation = connection.bulk.generation;
  if (header.kind == PacketHeader::kData) {
    const bool is_users = header.traffic != TrafficClass::control;
    if (is_users) connection.last_user_data = header.number;
    if (is_users || !connection.dropped) connection.last_data = header.number;
  }
  if (!driver_ || connection.health.state != State::open || !connection.keys) return false;
  header.key = connection.keys->outgoing;
  return true;
}

void Network::mark_broken(Connection& connection) {
  Connection::Health& health = connection.health;
  if (health.broken()) return;
  health.state = State::broken;
  health.since = Connection::Clock::now();
  ++breaks_;
  if (connection.bulk.endpoint != nullptr) close_bulk(connection);
  unblock(connection);
  log(Level::debug, "the connection to process {:x} broke", connection.process);
}

void Network::send_final_report(const PacketHeader& request, const Bytes& report) {
  if (request.kind != PacketHeader::kData || request.traffic != TrafficClass::control ||
      request.value != 0 || report.empty() || !connections_.contains(request.sender)) {
    return;
  }
  Packet packet = Packet::of(report);
  packet.header() = request;
  packet.header().value = 1;
  std::swap(packet.header().from, packet.header().to);
  send(connections_[request.sender], std::move(packet));
}

}  // namespace yoke::detail
