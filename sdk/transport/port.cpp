#include "transport/port.hpp"

namespace yoke::detail {
namespace {

// What one rank may have on its way to another in one lane.
constexpr std::size_t kWindow = 4 * kMiB;

std::size_t index_of(Lane lane) { return static_cast<std::size_t>(lane); }

}  // namespace

Port::Port(std::uint64_t communicator, int rank, std::function<Connection*(int)> connection_of,
           Doorbell& bell, const std::atomic<std::uint32_t>& listening)
    : network_(Network::instance()),
      name_(communicator, rank),
      connection_of_(std::move(connection_of)),
      bell_(bell),
      listening_(listening) {
  const Network::Lock lock(network_.mutex_);
  network_.attach(*this);
}

void Port::close(Bytes last_words) {
  const Network::Lock tending(network_.tending_);
  const Network::Lock lock(network_.mutex_);
  network_.detach(*this, std::move(last_words));
}

void Port::tend_with(std::function<void(bool)> tend) {
  const Network::Lock tending(network_.tending_);
  tend_ = std::move(tend);
}

bool Port::has_room(Lane lane, int to) {
  const Network::Lock lock(network_.mutex_);
  return accounts_[{lane, to}].unread < kWindow;
}

void Port::send(Lane lane, int to, Packet packet, std::span<const std::byte> rest) {
  const Network::Lock lock(network_.mutex_);
  accounts_[{lane, to}].unread += packet.whole().size() + rest.size();
  if (dispatch(Envelope::kData, lane, to, std::move(packet), 0, rest)) return;
  // A collective waits for its own. Nobody may be waiting for the others.
  lane == Lane::collective ? void(++unsent_) : network_.rouse();
}

bool Port::dispatch(Envelope::Kind kind, Lane lane, int to, Packet packet, std::uint64_t value,
                    std::span<const std::byte> rest) {
  Envelope& envelope = packet.envelope();
  std::tie(envelope.communicator, envelope.from) = name_;
  envelope.to = to;
  envelope.kind = kind;
  envelope.lane = lane;
  envelope.value = value;
  return network_.send(connection(to), std::move(packet), rest);
}

void Port::note_sent(const Envelope& envelope) {
  if (envelope.kind != Envelope::kData || envelope.lane != Lane::collective) return;
  if (--unsent_ == 0) bell_.ring_if_needed();
}

void Port::accept(Packet packet) {
  const Envelope envelope = packet.envelope();
  const Connection* sender = connection_of_(envelope.from);
  if (sender == nullptr || sender->process != envelope.sender || envelope.lane > Lane::collective) {
    return;
  }
  Account& account = accounts_[{envelope.lane, envelope.from}];
  if (envelope.kind == Envelope::kCredit) {
    account.unread -= std::min<std::size_t>(envelope.value, account.unread);
  } else if (envelope.kind == Envelope::kEcho) {
    account.knocks -= std::min<std::size_t>(1, account.knocks);
  } else if (envelope.kind == Envelope::kKnock && listening_.load() == 0) {
    dispatch(Envelope::kEcho, envelope.lane, envelope.from, Packet(0));
  } else if (envelope.kind == Envelope::kData || envelope.kind == Envelope::kKnock) {
    const int from = envelope.lane == Lane::collective ? envelope.from : -1;
    inboxes_[{envelope.lane, from}].push_back(std::move(packet));
    ++waiting_[index_of(envelope.lane)];
    if (envelope.lane == Lane::council) return network_.rouse();
  }
  bell_.ring_if_needed();
}

Packet Port::take(Lane lane, int from) {
  if (waiting(lane) == 0) return {};
  const Network::Lock lock(network_.mutex_);
  for (std::deque<Packet>& inbox = inboxes_[{lane, from}]; !inbox.empty();) {
    Packet packet = std::move(inbox.front());
    inbox.pop_front();
    --waiting_[index_of(lane)];
    const int sender = packet.envelope().from;
    if (packet.envelope().kind == Envelope::kKnock) {
      dispatch(Envelope::kEcho, lane, sender, Packet(0));
      continue;
    }
    std::size_t& taken = accounts_[{lane, sender}].taken;
    if ((taken += sizeof(Envelope) + packet.envelope().bytes) >= kWindow / 2) {
      dispatch(Envelope::kCredit, lane, sender, Packet(0), std::exchange(taken, 0));
    }
    return packet;
  }
  return {};
}

void Port::progress(int from, const Wire::Glance& glance) {
  const auto filtered = [&](const Packet& start, std::span<const std::byte> rest) {
    const Envelope& envelope = start.envelope();
    return Network::PortName(envelope.communicator, envelope.to) == name_ &&
           envelope.kind == Envelope::kData && envelope.lane == Lane::collective &&
           envelope.from == from && envelope.sender == connection(from).process &&
           inboxes_[{Lane::collective, from}].empty() && glance(start, rest);
  };
  network_.progress(std::cref(filtered));
}

void Port::knock(int to) {
  const Network::Lock lock(network_.mutex_);
  ++accounts_[{Lane::courier, to}].knocks;
  dispatch(Envelope::kKnock, Lane::courier, to, Packet(0));
}

bool Port::has_echoed(int from) {
  const Network::Lock lock(network_.mutex_);
  return accounts_[{Lane::courier, from}].knocks == 0;
}

}  // namespace yoke::detail
