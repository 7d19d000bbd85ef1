#include "transport/net/network.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "base/text.hpp"
#include "os/fork.hpp"
#include "os/thread.hpp"
#include "transport/identity/identity.hpp"
#include "transport/net/net_channel.hpp"

namespace yoke::detail {
namespace {

using State = Connection::State;

// For packets that hold no data of the user's.
constexpr Seconds kLongestLinger{2};
constexpr itimerspec kSoon{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 3'000'000}};
constexpr std::size_t kMostClosed = 1024;

ProcessMark network_started;
std::mutex starting_network;
std::atomic<Network*> started_network{nullptr};

void check_not_forked() {
  if (!network_started.inherited()) return;
  fail(ErrorCode::failed_precondition,
       "this process was forked from a rank, and can't use its network");
}

bool has_closed_standard_stream() {
  return std::ranges::any_of(std::array{STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO},
                             [](int number) { return fcntl(number, F_GETFD) < 0; });
}

template <class Part>
std::vector<Part> parts_of(std::span<const Interface> interfaces, Part Interface::*part) {
  std::vector<Part> parts;
  for (const Interface& interface : interfaces) parts.push_back(interface.*part);
  return parts;
}

const std::optional<SessionKeys>& keys_of(Connection& connection) {
  if (!connection.keys) connection.keys = session_keys(connection.public_key);
  return connection.keys;
}

}  // namespace

Network& Network::start(std::vector<Interface> interfaces) {
  check_not_forked();
  const Lock lock(starting_network);
  if (started_network == nullptr) started_network = new Network(std::move(interfaces));
  return *started_network;
}

Network& Network::instance() {
  check_not_forked();
  return *started_network;
}

std::vector<Interface> Network::interfaces_in_use() {
  const Network* network = started_network;
  return network != nullptr ? network->interfaces_ : std::vector<Interface>();
}

Network::Network(std::vector<Interface> interfaces)
    : interfaces_(std::move(interfaces)),
      wire_(open_wire(parts_of(interfaces_, &Interface::name))),
      address_(wire_->address()),
      monitor_(parts_of(interfaces_, &Interface::address)),
      alarm_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  if (!alarm_ || !timer_) fail_system("make the descriptors that wake the network's thread");
  start_thread("yoke-network", [this] { serve(); }).detach();
  network_started.set();
  monitor_.close_in_forks();
  log(Level::info, "other hosts are reached through {}",
      format_list(parts_of(interfaces_, &Interface::name)));
  std::atexit([] {
    if (!network_started.inherited()) instance().linger();
  });
}

Connection& Network::introduce(const PeerInfo& card) {
  const Lock lock(mutex_);
  Connection& connection = connections_[card.incarnation];
  connection.process = card.incarnation;
  connection.public_key = card.public_key;
  return connection;
}

// The number of the monitor's addresses, those, and then the wire's.
Bytes Network::address() const {
  Bytes bytes;
  append(bytes, bytes_of(static_cast<std::uint32_t>(monitor_.addresses().size())));
  append(bytes, std::as_bytes(std::span(monitor_.addresses())));
  append(bytes, address_);
  return bytes;
}

bool Network::set_address(Connection& connection, std::span<const std::byte> address) {
  const std::uint32_t count = take_record<std::uint32_t>(address).value_or(0);
  if (count == 0 || address.size() <= count * sizeof(IpAddress)) return false;
  const Lock lock(mutex_);
  connection.liveness_addresses.resize(count);
  for (IpAddress& one : connection.liveness_addresses) one = *take_record<IpAddress>(address);
  connection.address.assign(address.begin(), address.end());
  pong(connection);
  return true;
}

const LivenessMonitor::Watch& Network::watch(Connection& connection) {
  const Lock lock(mutex_);
  return start_watch(connection);
}

const LivenessMonitor::Watch& Network::start_watch(Connection& connection) {
  if (connection.watch == nullptr) {
    connection.watch = &monitor_.watch(connection.process, connection.liveness_addresses);
  }
  return *connection.watch;
}

void Network::drop(Connection& connection) {
  monitor_.shut_out(connection.process);
  const Lock lock(mutex_);
  connection.dropped = true;
  connection.last_data = 0;
  connection.last_user_data = 0;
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
  Packet packet(0);
  packet.header().kind = PacketHeader::kPing;
  const Lock lock(mutex_);
  send(connection, std::move(packet));
  return connection.health.pinged = connection.sent;
}

bool Network::await_pong(const Connection& connection, std::uint64_t number, Deadline& deadline) {
  for (rouse();; poll(nullptr, 0, 1)) {
    const Connection::Health now = health(connection);
    if (now.answered >= number) {
      const Lock lock(mutex_);
      if (wire_ && std::exchange(has_new_connection_, false)) wire_->keep_from_children();
      return true;
    }
    if (now.broken() || deadline.expired()) return false;
  }
}

Connection::Health Network::health(const Connection& connection) {
  const Lock lock(mutex_);
  Connection::Health health = connection.health;
  if (connection.watch != nullptr && connection.watch->status() == LivenessMonitor::Status::dead) {
    health.time_of_death = connection.watch->time_of_death();
  }
  return health;
}

std::string Network::interface_of(const Connection& connection) {
  const Lock lock(mutex_);
  return wire_ && connection.health.state == State::open ? wire_->describe(connection.line) : "";
}

bool Network::progress(const NetDriver::Glance& glance) {
  helped_.store(true, std::memory_order_relaxed);
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !glance) return lock && turn();
  return turn([&](const Packet& start, std::span<const std::byte> rest) {
    const PacketHeader& header = start.header();
    const Connection* sender = sender_of(header);
    return sender != nullptr && header.number == sender->received + 1 && glance(start, rest);
  });
}

void Network::rouse() {
  helped_ = false;
  if (!roused_.exchange(true)) eventfd_write(alarm_.get(), 1);
}

void Network::rouse_soon() {
  helped_ = false;
  timerfd_settime(timer_.get(), 0, &kSoon, nullptr);
}

void Network::serve() {
  auto next_tick = Connection::Clock::now();
  // One that is closed only for a moment may be about to be opened again.
  bool had_closed_stream = false;
  for (;;) {
    std::array<pollfd, 3> watched{
        {{-1, POLLIN, 0}, {alarm_.get(), POLLIN, 0}, {timer_.get(), POLLIN, 0}}};
    bool busy = false;
    try {
      if (roused_.exchange(false) || Connection::Clock::now() >= next_tick) {
        next_tick = Connection::Clock::now() + Deadline::kTick;
        // UCX accepts connections at any time, on a thread of its own.
        if (std::exchange(had_closed_stream, has_closed_standard_stream()))
          reserve_standard_descriptors();
        if (!tend_ports(false)) return;
      }
      if (!helped_.exchange(false)) {
        const Lock lock(mutex_);
        busy = turn() || (wire_ && (watched[0].fd = wire_->arm()) < 0);
      }
    } catch (const std::exception& error) {
      log(Level::warning, "the network's thread: {}", error.what());
    }
    if (busy) continue;
    poll(watched.data(), watched.size(), Deadline::kTick.count());
    for (const pollfd& waker : std::span(watched).subspan(1)) {
      std::uint64_t times = 0;
      if (waker.revents != 0) std::ignore = read(waker.fd, &times, sizeof times);
    }
  }
}

// Returns false once the wire is closed.
bool Network::tend_ports(bool exiting) {
  const Lock tending(tending_);
  std::vector<NetChannel*> ports;
  {
    const Lock lock(mutex_);
    if (!wire_) return false;
    if (std::exchange(has_new_connection_, false)) wire_->keep_from_children();
    if (!ChannelsPending::any()) unclaimed_.clear();
    for (const auto& [name, port] : ports_) ports.push_back(port);
  }
  for (NetChannel* port : ports) {
    if (port->tend_) port->tend_(exiting);
  }
  return true;
}

// A rank may exit as soon as its own part is done, while the last of it is still on its way.
void Network::linger() {
  tend_ports(true);
  const Lock lock(mutex_);
  std::vector<const Connection*> awaited;
  for (auto& [process, connection] : connections_) {
    if (connection.health.answered >= connection.last_data) continue;
    Packet packet(0);
    packet.header().kind = PacketHeader::kPing;
    send(connection, std::move(packet));
    connection.health.pinged = connection.sent;
    awaited.push_back(&connection);
  }
  for (Deadline deadline(std::max(kLongestLinger, longest_exit_));
       !awaited.empty() && !deadline.expired();) {
    if (!turn()) {
      pollfd events{wire_->arm(), POLLIN, 0};
      if (events.fd >= 0) poll(&events, 1, Deadline::kTick.count());
    }
    std::erase_if(awaited, [&](const Connection* one) {
      const bool is_late = deadline.elapsed() > kLongestLinger;
      return one->health.broken() ||
             one->health.answered >= (is_late ? one->last_user_data : one->health.pinged);
    });
  }
  wire_ = nullptr;
}

bool Network::turn(const NetDriver::Glance& glance) {
  news_.received.clear();
  news_.sent.clear();
  news_.broken.clear();
  if (!wire_ || !wire_->progress(news_, glance)) return false;
  for (Packet& packet : news_.received) receive(std::move(packet));
  for (const Packet& packet : news_.sent) {
    const auto port = ports_.find({packet.header().communicator, packet.header().from});
    if (port != ports_.end()) port->second->note_sent(packet.header());
  }
  news_.sent.clear();
  for (const std::uint64_t process : news_.broken) break_off(connections_[process]);
  return true;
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
  connection.health.heard = Connection::Clock::now();
  // So that its failure is noticed here too.
  open(connection);
  has_new_connection_ |= connection.received == 0;
  // UCX promises no order.
  if (header.number != connection.received + 1) {
    if (header.number > connection.received) connection.early[header.number] = std::move(packet);
    return;
  }
  deliver(connection, std::move(packet));
  while (auto next = connection.early.extract(connection.received + 1)) {
    deliver(connection, std::move(next.mapped()));
  }
}

void Network::deliver(Connection& connection, Packet packet) {
  const PacketHeader& header = packet.header();
  connection.received = header.number;
  if (header.kind == PacketHeader::kPing) {
    connection.owes_pong = header.number;
    return pong(connection);
  }
  if (header.kind == PacketHeader::kPong) return void(connection.health.answered = header.value);

  const PortName name{header.communicator, header.to};
  if (const auto port = ports_.find(name); port != ports_.end()) {
    return port->second->accept(std::move(packet));
  }
  for (const auto& [closed, last_words] : closed_) {
    if (closed == name) return send_last_words(header, last_words);
  }
  unclaimed_[name].push_back(std::move(packet));
}

// A ping can come before its sender's address.
void Network::pong(Connection& connection) {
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
  if (wire_ && keys_of(connection)) {
    connection.line = wire_->connect(connection.address, connection.process);
  }
  connection.health.state = connection.line != nullptr ? State::open : State::broken;
  connection.health.since = Connection::Clock::now();
  if (connection.line == nullptr) ++breaks_;
  log(Level::debug, "opened a connection to process {:x}", connection.process);
}

bool Network::send(Connection& connection, Packet packet, std::span<const std::byte> rest) {
  open(connection);
  PacketHeader& header = packet.header();
  header.sender = own_incarnation();
  header.number = ++connection.sent;
  if (header.kind == PacketHeader::kData) {
    const bool is_users = header.lane != TrafficClass::control;
    if (is_users) connection.last_user_data = header.number;
    if (is_users || !connection.dropped) connection.last_data = header.number;
  }
  if (!wire_ || connection.health.state != State::open || !connection.keys) return true;
  header.key = connection.keys->outgoing;
  return wire_->send(connection.line, std::move(packet), rest);
}

void Network::break_off(Connection& connection) {
  Connection::Health& health = connection.health;
  if (health.broken()) return;
  health.state = State::broken;
  health.since = Connection::Clock::now();
  ++breaks_;
  log(Level::debug, "the connection to process {:x} broke", connection.process);
}

void Network::attach(NetChannel& port) {
  ports_[port.name_] = &port;
  if (auto early = unclaimed_.extract(port.name_)) {
    for (Packet& packet : early.mapped()) port.accept(std::move(packet));
  }
}

void Network::send_last_words(const PacketHeader& question, const Bytes& words) {
  if (question.kind != PacketHeader::kData || question.lane != TrafficClass::control ||
      question.value != 0 || words.empty()) {
    return;
  }
  Packet packet = Packet::of(words);
  packet.header() = question;
  packet.header().value = 1;
  std::swap(packet.header().from, packet.header().to);
  send(connections_[question.sender], std::move(packet));
}

void Network::detach(NetChannel& port, Bytes last_words) {
  if (ports_.erase(port.name_) == 0) return;
  for (const Packet& unread : port.inboxes_[{TrafficClass::control, -1}]) {
    send_last_words(unread.header(), last_words);
  }
  closed_.emplace_back(port.name_, std::move(last_words));
  if (closed_.size() > kMostClosed) closed_.pop_front();
}

}  // namespace yoke::detail
