#include "collective/net/links.hpp"

namespace yoke::detail {

static_assert(kLongestRemoteMessage <= Packet::kLongestPayload);
// Less is quicker to copy into a packet than for the system to gather.
constexpr std::size_t kShortestUncopied = 4 * kKiB;
// More may not fit a socket's buffer.
constexpr std::size_t kSurelyTaken = 96 * kKiB;

Links::Links(Group& group, Vigil& vigil)
    : Fabric(group.topology(), group.rank()), group_(group), port_(*group.port()), vigil_(vigil) {
  const ShmSegment& board = group.board();
  for (int seat = 0; seat < group.seats(); ++seat) {
    mailboxes_.emplace_back(board.fabric_channel(group.own_seat(), seat),
                            board.fabric_channel(seat, group.own_seat()), board.channel_capacity());
  }
}

template <class Condition>
void Links::wait(int peer, const Condition& met) {
  if (met()) return;
  vigil_.wait(peer, [&] {
    port_.network().progress();
    send_held_back();
    return met();
  });
}

std::byte* Links::draft(int to, std::size_t bytes) {
  draft_to_ = to;
  draft_bytes_ = bytes;
  if (const int seat = group_.seat_of(to); seat >= 0 && to != rank && !held_back_.contains(to)) {
    if (std::byte* room = mailbox(seat).reserve(bytes)) return room;
  }
  draft_ = Packet(bytes);
  return draft_.payload().data();
}

void Links::send() {
  if (!draft_) return post(group_.seat_of(draft_to_), draft_bytes_);
  Packet packet = std::move(draft_);
  draft_ = {};
  if (draft_to_ == rank) return to_self_.push_back(std::move(packet));
  if (held_back_.contains(draft_to_) || !try_to_send(draft_to_, packet)) {
    held_back_[draft_to_].push_back({round_, std::move(packet)});
  }
}

void Links::send_joined(int to, std::span<const std::byte> head, std::span<const std::byte> data) {
  if (data.size() < kShortestUncopied || group_.seat_of(to) >= 0 || held_back_.contains(to) ||
      !port_.has_room(TrafficClass::collective, to)) {
    return Fabric::send_joined(to, head, data);
  }
  sent_far_ += data.size();
  port_.send(TrafficClass::collective, to, Packet::of(head), data);
}

void Links::post(int seat, std::size_t bytes) {
  mailbox(seat).send({.payload_bytes = static_cast<std::uint32_t>(bytes)});
  group_.board().seat(seat).bell.ring_if_needed();
}

bool Links::try_to_send(int to, Packet& packet) {
  const int seat = group_.seat_of(to);
  if (seat < 0) {
    if (!port_.has_room(TrafficClass::collective, to)) return false;
    sent_far_ += packet.payload().size();
    port_.send(TrafficClass::collective, to, std::exchange(packet, {}));
    return true;
  }
  std::byte* room = mailbox(seat).reserve(packet.payload().size());
  if (room == nullptr) return false;
  std::ranges::copy(packet.payload(), room);
  post(seat, packet.payload().size());
  return true;
}

void Links::send_held_back() {
  for (auto link = held_back_.begin(); link != held_back_.end();) {
    auto& [to, queue] = *link;
    while (!queue.empty() && try_to_send(to, queue.front().packet)) queue.pop_front();
    link = queue.empty() ? held_back_.erase(link) : std::next(link);
  }
}

std::span<const std::byte> Links::receive(int from) {
  const int seat = group_.seat_of(from);
  if (seat >= 0 && from != rank) {
    const MessageHeader* letter = nullptr;
    wait(from, [&] { return (letter = mailbox(seat).peek()) != nullptr; });
    peeked_ |= only(seat);
    return {mailbox(seat).payload_of(*letter), letter->payload_bytes};
  }
  Packet packet;
  if (from == rank) {
    packet = std::move(to_self_.at(0));
    to_self_.pop_front();
  } else {
    wait(from,
         [&] { return static_cast<bool>(packet = port_.take(TrafficClass::collective, from)); });
  }
  return taken_.emplace_back(std::move(packet)).payload();
}

void Links::consume(int from, std::size_t head_bytes, bool brief, const Use& use) {
  if (!brief || group_.seat_of(from) >= 0) return Fabric::consume(from, head_bytes, brief, use);
  bool used = false;
  const auto glance = [&](const Packet& start, std::span<const std::byte> rest) {
    if (start.payload().size() != head_bytes) return false;
    use(start.payload(), rest);
    return used = true;
  };
  Packet packet = port_.take(TrafficClass::collective, from);
  if (!packet) {
    vigil_.wait(from, [&] {
      port_.progress(from, std::cref(glance));
      send_held_back();
      return static_cast<bool>(packet = port_.take(TrafficClass::collective, from));
    });
  }
  const std::size_t cut = std::min(head_bytes, packet.payload().size());
  if (!used) use(packet.payload().first(cut), packet.payload().subspan(cut));
  release();
}

void Links::release() {
  taken_.clear();
  for_each_rank(std::exchange(peeked_, 0), [&](int seat) {
    mailbox(seat).discard(MessageHeader(*mailbox(seat).peek()));
    group_.board().seat(seat).bell.ring_if_needed();
  });
}

void Links::pace(std::size_t lag) {
  ++round_;
  if (!port_.all_sent()) port_.network().progress();
  send_held_back();
  for (;;) {
    const auto is_late = [&](const auto& link) { return link.second.front().round + lag < round_; };
    const auto late = std::ranges::find_if(held_back_, is_late);
    if (late == held_back_.end()) return;
    const int to = late->first;
    const std::size_t length = late->second.size();
    wait(to, [&] { return !held_back_.contains(to) || held_back_[to].size() < length; });
  }
}

void Links::flush() {
  pace(0);
  wait(Vigil::kAnyone, [this] { return port_.all_sent(); });
  // UCX calls a packet sent while it still holds the end of it, and this thread may not come back.
  if (std::exchange(sent_far_, 0) > kSurelyTaken) port_.network().wake_soon();
}

}  // namespace yoke::detail
