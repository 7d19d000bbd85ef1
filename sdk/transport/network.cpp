#include "transport/network.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/fail.hpp"
#include "base/fork.hpp"
#include "base/log.hpp"
#include "base/thread.hpp"
#include "transport/identity.hpp"
#include "transport/port.hpp"

namespace yoke::detail {
namespace {

using State = Connection::State;

// UCX reports a death and a cut alike, but takes far longer than this over a cut.
constexpr Seconds kPromptClose{5};
// An address that nobody has takes 3 s to fail.
constexpr Seconds kPromptRefusal{1};
constexpr Seconds kLongestLinger{2};
constexpr itimerspec kSoon{.it_interval = {}, .it_value = {.tv_sec = 0, .tv_nsec = 3'000'000}};
constexpr std::size_t kMostUnclaimed = 65536;
constexpr std::size_t kMostClosed = 1024;

struct NetworkCard {
  std::uint64_t process;
  Envelope::Key key;
};

ProcessMark network_started;

}  // namespace

Network& Network::instance() {
  if (network_started.inherited()) {
    fail(ErrorCode::failed_precondition,
         "this process was forked from a rank, and can't use its network");
  }
  static auto* const network = new Network;
  return *network;
}

Network::Network()
    : wire_(open_wire()),
      address_(wire_->address()),
      key_{random_word(), random_word()},
      alarm_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)),
      timer_(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK)) {
  if (!alarm_ || !timer_) fail_system("make the descriptors that wake the network's thread");
  start_thread("yoke-network", [this] { serve(); }).detach();
  network_started.set();
  std::atexit([] {
    if (!network_started.inherited()) instance().linger();
  });
}

Bytes Network::card() const {
  Bytes card;
  append(card, bytes_of(NetworkCard{own_incarnation(), key_}));
  append(card, address_);
  return card;
}

Connection* Network::introduce(std::span<const std::byte> card) {
  const auto head = take_record<NetworkCard>(card);
  if (!head || card.empty()) return nullptr;
  const Lock lock(mutex_);
  Connection& connection = connections_[head->process];
  connection.process = head->process;
  connection.key = head->key;
  connection.address.assign(card.begin(), card.end());
  pong(connection);
  return &connection;
}

std::uint64_t Network::ping(Connection& connection) {
  Packet packet(0);
  packet.envelope().kind = Envelope::kPing;
  const Lock lock(mutex_);
  send(connection, std::move(packet));
  return connection.health.pinged = connection.sent;
}

bool Network::await_pong(const Connection& connection, std::uint64_t number, Patience& patience) {
  for (rouse();; poll(nullptr, 0, 1)) {
    const Connection::Health now = health(connection);
    if (now.answered >= number) {
      const Lock lock(mutex_);
      if (wire_ && std::exchange(has_new_connection_, false)) wire_->keep_from_children();
      return true;
    }
    if (now.broken() || patience.spent()) return false;
  }
}

Connection::Health Network::health(const Connection& connection) {
  const Lock lock(mutex_);
  return connection.health;
}

std::string Network::interface_of(const Connection& connection) {
  const Lock lock(mutex_);
  return wire_ && connection.health.state == State::open ? wire_->describe(connection.line) : "";
}

bool Network::progress(const Wire::Glance& glance) {
  helped_.store(true, std::memory_order_relaxed);
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !glance) return lock && turn();
  return turn([&](const Packet& start, std::span<const std::byte> rest) {
    const Envelope& envelope = start.envelope();
    const auto known = connections_.find(envelope.sender);
    return knows_key(envelope) && known != connections_.end() &&
           envelope.number == known->second.received + 1 && glance(start, rest);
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
  for (;;) {
    std::array<pollfd, 3> watched{
        {{-1, POLLIN, 0}, {alarm_.get(), POLLIN, 0}, {timer_.get(), POLLIN, 0}}};
    bool busy = false;
    try {
      if (roused_.exchange(false) || Connection::Clock::now() >= next_tick) {
        next_tick = Connection::Clock::now() + Patience::kTick;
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
    poll(watched.data(), watched.size(), Patience::kTick.count());
    for (const pollfd& waker : std::span(watched).subspan(1)) {
      std::uint64_t times = 0;
      if (waker.revents != 0) std::ignore = read(waker.fd, &times, sizeof times);
    }
  }
}

// Returns false once the wire is closed.
bool Network::tend_ports(bool exiting) {
  const Lock tending(tending_);
  std::vector<Port*> ports;
  {
    const Lock lock(mutex_);
    if (!wire_) return false;
    if (std::exchange(has_new_connection_, false)) wire_->keep_from_children();
    for (const auto& [name, port] : ports_) ports.push_back(port);
  }
  for (Port* port : ports) {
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
    packet.envelope().kind = Envelope::kPing;
    send(connection, std::move(packet));
    connection.health.pinged = connection.sent;
    awaited.push_back(&connection);
  }
  for (Patience patience(kLongestLinger); !awaited.empty() && !patience.spent();) {
    if (!turn()) {
      pollfd events{wire_->arm(), POLLIN, 0};
      if (events.fd >= 0) poll(&events, 1, Patience::kTick.count());
    }
    std::erase_if(awaited, [](const Connection* one) {
      return one->health.broken() || one->health.answered >= one->health.pinged;
    });
  }
  wire_ = nullptr;
}

bool Network::turn(const Wire::Glance& glance) {
  news_.received.clear();
  news_.sent.clear();
  news_.broken.clear();
  if (!wire_ || !wire_->progress(news_, glance)) return false;
  for (Packet& packet : news_.received) receive(std::move(packet));
  for (const Packet& packet : news_.sent) {
    const auto port = ports_.find({packet.envelope().communicator, packet.envelope().from});
    if (port != ports_.end()) port->second->note_sent(packet.envelope());
  }
  news_.sent.clear();
  for (const std::uint64_t process : news_.broken) break_off(connections_[process]);
  return true;
}

// In the same time, however much of it is right.
bool Network::knows_key(const Envelope& envelope) const {
  return ((envelope.key[0] ^ key_[0]) | (envelope.key[1] ^ key_[1])) == 0;
}

void Network::receive(Packet packet) {
  const Envelope& envelope = packet.envelope();
  if (!knows_key(envelope)) return log(Level::warning, "turned away a packet from outside the job");
  Connection& connection = connections_[envelope.sender];
  connection.health.heard = Connection::Clock::now();
  // So that its failure is noticed here too.
  open(connection);
  has_new_connection_ |= connection.received == 0;
  // UCX promises no order.
  if (envelope.number != connection.received + 1) {
    if (envelope.number > connection.received)
      connection.early[envelope.number] = std::move(packet);
    return;
  }
  deliver(connection, std::move(packet));
  while (auto next = connection.early.extract(connection.received + 1)) {
    deliver(connection, std::move(next.mapped()));
  }
}

void Network::deliver(Connection& connection, Packet packet) {
  const Envelope& envelope = packet.envelope();
  connection.received = envelope.number;
  if (envelope.kind == Envelope::kPing) {
    connection.owes_pong = envelope.number;
    return pong(connection);
  }
  if (envelope.kind == Envelope::kPong) return void(connection.health.answered = envelope.value);

  const PortName name{envelope.communicator, envelope.to};
  if (const auto port = ports_.find(name); port != ports_.end()) {
    return port->second->accept(std::move(packet));
  }
  for (const auto& [closed, last_words] : closed_) {
    if (closed == name) return send_last_words(envelope, last_words);
  }
  unclaimed_.push_back(std::move(packet));
  if (unclaimed_.size() > kMostUnclaimed) unclaimed_.pop_front();
}

// A ping can come before its sender's card.
void Network::pong(Connection& connection) {
  if (connection.owes_pong == 0 || connection.address.empty()) return;
  Packet packet(0);
  packet.envelope().kind = Envelope::kPong;
  packet.envelope().value = std::exchange(connection.owes_pong, 0);
  send(connection, std::move(packet));
}

void Network::open(Connection& connection) {
  if (connection.health.state != State::unused || connection.address.empty()) return;
  connection.line = wire_ ? wire_->connect(connection.address, connection.process) : nullptr;
  connection.health.state = connection.line != nullptr ? State::open : State::lost;
  connection.health.since = Connection::Clock::now();
  if (connection.line == nullptr) ++breaks_;
  log(Level::debug, "opened a connection to process {:x}", connection.process);
}

bool Network::send(Connection& connection, Packet packet, std::span<const std::byte> rest) {
  open(connection);
  Envelope& envelope = packet.envelope();
  envelope.key = connection.key;
  envelope.sender = own_incarnation();
  envelope.number = ++connection.sent;
  if (envelope.kind == Envelope::kData) connection.last_data = envelope.number;
  if (!wire_ || connection.health.state != State::open) return true;
  return wire_->send(connection.line, std::move(packet), rest);
}

void Network::break_off(Connection& connection) {
  Connection::Health& health = connection.health;
  if (health.broken()) return;
  const auto now = Connection::Clock::now();
  if (connection.received != 0) {
    health.state = now - health.heard < kPromptClose ? State::closed : State::lost;
  } else {
    health.state = now - health.since < kPromptRefusal ? State::refused : State::lost;
  }
  health.since = now;
  ++breaks_;
  log(Level::debug, "the connection to process {:x} broke", connection.process);
}

void Network::attach(Port& port) {
  ports_[port.name_] = &port;
  for (Packet& packet : unclaimed_) {
    if (PortName(packet.envelope().communicator, packet.envelope().to) != port.name_) continue;
    port.accept(std::move(packet));
  }
  std::erase_if(unclaimed_, [](const Packet& packet) { return !packet; });
}

void Network::send_last_words(const Envelope& question, const Bytes& words) {
  if (question.kind != Envelope::kData || question.lane != Lane::council || question.value != 0 ||
      words.empty()) {
    return;
  }
  Packet packet = Packet::of(words);
  packet.envelope() = question;
  packet.envelope().value = 1;
  std::swap(packet.envelope().from, packet.envelope().to);
  send(connections_[question.sender], std::move(packet));
}

void Network::detach(Port& port, Bytes last_words) {
  if (ports_.erase(port.name_) == 0) return;
  for (const Packet& unread : port.inboxes_[{Lane::council, -1}]) {
    send_last_words(unread.envelope(), last_words);
  }
  closed_.emplace_back(port.name_, std::move(last_words));
  if (closed_.size() > kMostClosed) closed_.pop_front();
}

}  // namespace yoke::detail
