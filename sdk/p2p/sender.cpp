#include "p2p/protocol.hpp"

namespace yoke::detail {

Sender::Sender(Protocol& protocol)
    : protocol_(protocol),
      group_(protocol.group),
      channels_(protocol.channels),
      longest_local_(longest_local_message(group_.ranks.shape.local_ranks)),
      awaiting_acks_(group_.ranks.shape.local_ranks) {}

void Sender::start(Transfer& send) {
  ShmChannel* const shm = channels_.shm(send.peer);
  if (shm != nullptr) return start_local(send, *shm);
  // A remote receiver has to ask for keyed data, since the sender decides whether the two match.
  const bool is_eager =
      send.buffer.host_addressable && send.bytes() <= kLargestRemoteEager && send.keyed == nullptr;
  this->send(send.peer, {is_eager ? kEager : kRts, &send});
}

void Sender::start_local(Transfer& send, ShmChannel& shm) {
  const bool on_host = send.buffer.host_addressable;
  const bool is_short = on_host && send.bytes() <= std::min(kLargestLocalEager, longest_local_);
  const bool other_process = !group_.transport.peer_memory.in_process().contains(shm.peer);
  const bool is_readable = !other_process || send.buffer.driver != nullptr;
  if (!is_short && is_readable && !prefers_pieces(send, shm)) {
    protocol_.begin_zero_copy(send).exported.emplace(send.buffer, send.bytes(), other_process, true,
                                                     group_.view.timeout());
    if (on_host && protocol_.is_alone(send)) send.peer_id = MessageHeader::kOffersPieces;
  } else if (on_host && send.keyed == nullptr && awaiting_ack(shm.peer) == nullptr) {
    const bool is_written = send.bytes() <= largest_staged() && !has_backlog(send.peer) &&
                            write_whole(send, send.id, shm);
    if (is_written || is_short) awaiting_ack(shm.peer) = &send;
    if (is_written) return;
    if (is_short) send.peer_id = MessageHeader::kWantsAck;
  }
  this->send(send.peer, {is_short ? kEager : kRts, &send});
}

// Whether a send is quicker in pieces than if its receiver reads it where it is.
bool Sender::prefers_pieces(const Transfer& send, const ShmChannel& shm) const {
  const Job& job = group_.job();
  if (!send.buffer.host_addressable || job.is_oversubscribed()) return false;
  return (send.bytes() <= largest_staged() && protocol_.is_alone(send)) ||
         (job.tuning.is_amd && shm.mailbox.has_bounce_buffers_for(send.bytes()));
}

bool Sender::write_whole(const Transfer& send, std::uint16_t id, ShmChannel& shm) const {
  const std::size_t bytes = send.bytes();
  const auto write_piece = [&]<std::memory_order kOrder>(std::size_t at, std::size_t length) {
    std::byte* const payload = shm.reserve(length);
    if (payload == nullptr) return false;
    if (length != 0) shm.fill(payload, send.buffer.address + at, length);
    shm.mailbox.send<kOrder>(MessageHeader{send.count, send.tag, 0, 0, id, MessageHeader::kWantsAck,
                                           at == 0 ? kEager : kMore, send.type},
                             length);
    return true;
  };
  std::size_t at = 0;
  if (bytes > kLargestInOnePiece) {
    const std::size_t piece = std::min(
        {round_up(divide_up(bytes, 2), kCacheLine), Mailbox::kBounceBytes, longest_local_});
    if (!shm.mailbox.has_room_for(divide_up(bytes, piece), piece)) return false;
    for (; bytes - at > piece; at += piece) {
      shm.mailbox.prefetch_out();
      write_piece.operator()<std::memory_order_release>(at, piece);
    }
  }
  if (!write_piece.operator()<std::memory_order_seq_cst>(at, bytes - at)) return false;
  shm.bell.ring();
  return true;
}

std::size_t Sender::next_piece(const Transfer& send) const {
  const std::size_t left = send.bytes() - send.moved;
  if (!group_.ranks.is_local(send.peer)) return std::min(kRemotePiece, left);
  const bool may_bounce = send.bytes() <= ShmRing::kLargestCapacity && send.buffer.host_addressable;
  return std::min(
      {longest_local_, may_bounce ? Mailbox::kBounceBytes : piece_to_overlap(send.bytes()), left});
}

void Sender::send(int peer, Outgoing outgoing) {
  if (!has_backlog(peer) && write(peer, outgoing)) return;
  if (outgoing.is_notice()) protocol_.progress.add_work(1);
  std::list<Outgoing>& backlog = backlogs_[peer];
  const auto queued = backlog.insert(backlog.end(), std::move(outgoing));
  if (queued->may_be_unsent()) unsent_[queued->transfer->id] = queued;
}

MessageHeader Sender::header_of(const Outgoing& outgoing) {
  const Transfer* transfer = outgoing.transfer;
  if (transfer == nullptr) return {outgoing.count, outgoing.tag, 0, 0, 0, 0, outgoing.kind};
  MessageHeader header{transfer->count, transfer->tag, 0, 0, transfer->id, transfer->peer_id,
                       outgoing.kind,   transfer->type};
  if (transfer->keyed == nullptr) return header;
  if (header.is_send()) header.serial = transfer->keyed->serial;
  if (header.kind == kCts) header.serial = transfer->keyed->peer_serial;
  return header;
}

// Returns false if the channel has no room.
bool Sender::write(int peer, const Outgoing& outgoing) {
  Transfer* const transfer = outgoing.transfer;
  MessageHeader header = header_of(outgoing);
  std::string_view text = outgoing.text;
  std::size_t bytes = 0;
  if (transfer != nullptr) {
    protocol_.table.current = transfer;
    if (transfer->keyed != nullptr && header.is_send()) text = transfer->keyed->key;
    if (header.kind == kEager) bytes = transfer->bytes();
    if (header.kind == kRts) bytes = sizeof(BufferDescriptor);
    if (header.kind == kData) bytes = next_piece(*transfer);
  }
  header.key_bytes = static_cast<std::uint16_t>(text.size());
  if (transfer != nullptr && transfer->buffer.host_addressable && !group_.ranks.is_local(peer)) {
    if (header.kind == kData && bytes >= Port::kShortestInPlace)
      return send_in_place(*transfer, header, bytes);
    if (header.kind == kCts && transfer->bytes() >= Port::kShortestInPlace) expose(*transfer, peer);
  }

  Channel& channel = channels_[peer];
  std::byte* payload = channel.reserve(text.size() + bytes);
  if (payload == nullptr) return false;
  payload += text.copy(reinterpret_cast<char*>(payload), text.size());
  const bool is_rts = transfer != nullptr && header.kind == kRts;
  const bool is_fin = transfer != nullptr && header.kind == kFin;
  if (is_rts) {
    const BufferDescriptor buffer = transfer->zero_copy != nullptr
                                        ? transfer->zero_copy->exported->descriptor()
                                        : BufferDescriptor{};
    std::memcpy(payload, &buffer, sizeof buffer);
  } else if (transfer != nullptr && bytes != 0) {
    write_data(*transfer, payload, bytes);
  }

  ShmChannel* const shm = channels_.shm(peer);
  // A FIN is often followed at once by a send, whose cache line the peer isn't watching yet.
  if (shm != nullptr && is_fin) shm->mailbox.prefetch_out();
  channel.send(std::bit_cast<Channel::Header>(header));
  if (shm != nullptr && transfer != nullptr && transfer->keyed != nullptr && header.is_send())
    transfer->keyed->written_as = shm->mailbox.sent();
  // If the receive completed any sooner, its thread might return and never write the FIN.
  if (is_fin) protocol_.complete(*transfer);
  return true;
}

// A remote sender's data goes straight to the receive's buffer, whose region is 1 + its id.
void Sender::expose(Transfer& receive, int peer) {
  const std::span memory(receive.buffer.address, receive.bytes());
  group_.transport.port()->expose(TrafficClass::p2p, receive.id + 1U, [=](int sender) {
    return sender == peer ? memory : std::span<std::byte>();
  });
  receive.is_exposed = true;
}

bool Sender::send_in_place(Transfer& send, const MessageHeader& header, std::size_t bytes) {
  const ByteSpan piece(send.buffer.address + send.moved, bytes);
  const bool is_sent = group_.transport.port()->send_in_place(
      TrafficClass::p2p, send.peer, bytes_of(header), piece, {send.peer_id + 1U, send.moved});
  if (is_sent) protocol_.table.advance(send, bytes);
  return is_sent;
}

void Sender::write_data(Transfer& send, std::byte* to, std::size_t bytes) {
  const PointerInfo piece = send.buffer + send.moved;
  protocol_.table.advance(send, bytes);
  const std::byte* from = piece.host_addressable
                              ? piece.address
                              : protocol_.staging.view(piece, bytes, next_piece(send));
  if (ShmChannel* const shm = channels_.shm(send.peer)) {
    shm->fill(to, from, bytes);
  } else {
    std::memcpy(to, from, bytes);
  }
}

bool Sender::write_backlogs() {
  bool wrote = false;
  for (auto entry = backlogs_.begin(); entry != backlogs_.end();) {
    auto& [peer, backlog] = *entry;
    const Outgoing& first = backlog.front();
    if (write(peer, first)) {
      wrote = true;
      if (first.may_be_unsent()) unsent_.erase(first.transfer->id);
      if (first.is_notice()) protocol_.progress.add_work(-1);
      if (first.kind == kData && first.transfer->moved < first.transfer->bytes()) {
        // Other messages have their turn between the pieces of a long one.
        backlog.splice(backlog.end(), backlog, backlog.begin());
      } else {
        backlog.pop_front();
      }
    }
    entry = backlog.empty() ? backlogs_.erase(entry) : std::next(entry);
  }
  return wrote;
}

bool Sender::unsend(const KeyedTransfer& transfer) {
  const auto unsent = unsent_.extract(transfer.id);
  if (!unsent) return false;
  const auto entry = backlogs_.find(transfer.peer);
  entry->second.erase(unsent.mapped());
  if (entry->second.empty()) backlogs_.erase(entry);
  return true;
}

Sender::Backlogs::iterator Sender::drop(Backlogs::iterator backlog) {
  protocol_.progress.add_work(
      -static_cast<int>(std::ranges::count_if(backlog->second, &Outgoing::is_notice)));
  return backlogs_.erase(backlog);
}

void Sender::drop_notices(int peer) {
  const auto entry = backlogs_.find(peer);
  if (entry != backlogs_.end() && std::ranges::all_of(entry->second, &Outgoing::is_notice))
    drop(entry);
}

void Sender::drop_all() {
  unsent_ = {};
  for (auto entry = backlogs_.begin(); entry != backlogs_.end();) entry = drop(entry);
}

}  // namespace yoke::detail
