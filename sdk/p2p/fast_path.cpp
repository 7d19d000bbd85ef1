#include "p2p/fast_path.hpp"

#include "base/prefetch.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {
namespace {

// The rank's other threads can't have the engine's lock meanwhile.
template <class Done>
[[gnu::always_inline]] inline bool comes_soon(const Done& done) {
  return done() || spin_for_a_moment(done) || spin_briefly(done);
}

bool is_for(const Transfer& receive, const MessageHeader& send) {
  return send.kind == kEager && send.wants_ack() && send.tag == receive.tag &&
         send.count == receive.count && send.type == receive.type;
}

// Shortly before the end of the copy it asks for the next piece, which has been written by then.
void copy_and_prefetch(std::byte* to, ByteSpan piece, const Mailbox& mailbox) {
  const std::size_t head = piece.size() - std::min(piece.size(), 2 * kMostPrefetched);
  std::memcpy(to, piece.data(), head);
  mailbox.prefetch_in();
  const ByteSpan next = mailbox.likely_payload(1, 2 * kMostPrefetched);
  prefetch(next.data(), next.size());
  std::memcpy(to + head, piece.data() + head, piece.size() - head);
}

}  // namespace

// An oversubscribed rank doesn't spin, since it would delay the rank that it waits for.
FastPath::FastPath(Protocol& protocol)
    : protocol_(protocol), group_(protocol.group), is_enabled_(!group_.job().is_oversubscribed()) {}

bool FastPath::send(Transfer& send) {
  ShmChannel& channel = channel_of(send);
  if (!protocol_.sender.write_whole(send, protocol_.table.next_id(), channel)) {
    protocol_.post(send);
    return false;
  }
  // Polling the ring as well would take the reply's cache line from the peer as it writes there.
  if (comes_soon([&] { return channel.mailbox.take_ack(); })) return true;
  protocol_.add(send);
  protocol_.sender.awaiting_ack(channel.peer) = &send;
  return false;
}

bool FastPath::receive(Transfer& receive) {
  ShmChannel& channel = channel_of(receive);
  Mailbox& mailbox = channel.mailbox;
  const std::size_t bytes = receive.bytes();
  Channel::Message message{};
  mailbox.prefetch_reply();
  // The payload's lines then travel together with the cell's, and not after it. A long payload's
  // writer would be held up for longer than that saves.
  ByteSpan likely;
  if (bytes <= Sender::kLargestInOnePiece)
    likely = mailbox.likely_payload(0, std::min(bytes, kMostPrefetched));
  const auto has_come = [&] {
    prefetch(likely.data(), likely.size());
    message = channel.receive();
    return message.header != nullptr;
  };
  if (protocol_.tags.unexpected_from(receive.peer) != 0 || !comes_soon(has_come) ||
      !is_for(receive, std::bit_cast<MessageHeader>(*message.header)) || group_.errors.any()) {
    protocol_.post(receive);
    return false;
  }
  // The sender writes nothing between the pieces.
  while (receive.moved + message.payload.size() < bytes) {
    copy_and_prefetch(receive.buffer.address + receive.moved, message.payload, mailbox);
    receive.moved += message.payload.size();
    mailbox.release<std::memory_order_release>();
    if (comes_soon(has_come)) continue;
    protocol_.add(receive);
    protocol_.expect_more(receive);
    return false;
  }
  if (bytes != 0)
    std::memcpy(receive.buffer.address + receive.moved, message.payload.data(),
                message.payload.size());
  mailbox.release<std::memory_order_release>();
  // Without a fence, this can overlook a sender that is falling asleep at this very moment. That
  // one has waited long already, and wakes on its next tick.
  mailbox.ack<std::memory_order_release>();
  channel.bell.ring();
  return true;
}

}  // namespace yoke::detail
