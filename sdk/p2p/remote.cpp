// Letters to and from other hosts, each in a packet. All of it runs under the courier's lock.
//
// There is no claim to share with a far rank, so the sender of a keyed transfer decides. It always
// offers first. The receiver asks for the data but goes on waiting, until it has either the first
// chunk or the word that the send was withdrawn.
#include "collective/net/fabric.hpp"
#include "p2p/engine.hpp"

namespace yoke::detail {

// Returns false if the peer has yet to take earlier letters.
bool P2pEngine::write_far(int peer, const Outgoing& outgoing) {
  if (!port_->has_room(TrafficClass::p2p, peer)) return false;
  const auto [letter, text] = compose(outgoing);
  Packet packet(sizeof letter + letter.payload_bytes);
  std::byte* next = std::ranges::copy(bytes_of(letter), packet.payload().data()).out;
  next += text.copy(reinterpret_cast<char*>(next), text.size());
  Transfer* transfer = outgoing.transfer;
  if (const std::size_t bytes = letter.payload_bytes - text.size();
      letter.kind == MessageHeader::kOffer) {
    std::memset(next, 0, bytes);
  } else if (transfer != nullptr && bytes != 0) {
    std::memcpy(next, take_piece(*transfer, bytes), bytes);
  }
  port_->send(TrafficClass::p2p, peer, std::move(packet));
  if (transfer != nullptr && letter.kind == MessageHeader::kReceived) end(*transfer);
  return true;
}

bool P2pEngine::poll_far() {
  port_->network().progress();
  bool stirred = read_far_letter();
  for (auto entry = far_backlogs_.begin(); entry != far_backlogs_.end();) {
    const int peer = entry->first;
    stirred |= write_backlog(peer);
    entry = far_backlogs_.upper_bound(peer);
  }
  return stirred;
}

bool P2pEngine::read_far_letter() {
  const Packet packet = port_->take(TrafficClass::p2p);
  if (!packet) return false;
  const int peer = packet.header().from;
  std::span<const std::byte> payload = packet.payload();
  const std::optional<MessageHeader> letter = take_letter(payload);
  const auto refuse = [&] {
    group_->publish(malformed(peer));
    return true;
  };
  if (!letter) return refuse();
  if (!letter->is_reply()) {
    read(peer, *letter, payload.data());
    return true;
  }

  // A withdrawn send may have given up its slot, and after an error any transfer may have.
  Transfer* transfer = letter->reader_slot < slots_.size() ? slots_[letter->reader_slot] : nullptr;
  KeyedTransfer* keyed = transfer != nullptr ? transfer->keyed : nullptr;
  const bool is_bid = letter->kind == MessageHeader::kPull && letter->serial != 0;
  if (is_bid && (keyed == nullptr || keyed->serial != letter->serial)) return true;
  if (transfer == nullptr || transfer->peer != peer ||
      (letter->kind == MessageHeader::kPull && !transfer->sends) ||
      (letter->kind == MessageHeader::kChunk &&
       (transfer->sends || payload.size() > transfer->bytes() - transfer->moved))) {
    return refuse();
  }
  if (keyed != nullptr && std::exchange(keyed->bidding, false)) stop_waiting(*keyed);
  if (is_bid) {
    current_ = transfer;
    claim_of(*keyed) = 0;
    stop_waiting(*keyed);
    transfer->their_slot = letter->writer_slot;
    check_agreement(*transfer, *letter);
    if (transfer->error) {
      send(peer, {MessageHeader::kReceived, transfer});
      return true;
    }
  }
  read(peer, *letter, payload.data());
  return true;
}

// For a keyed receive that waits, and the far send that it would meet.
void P2pEngine::bid(KeyedTransfer& transfer, const MessageHeader& offer) {
  transfer.bidding = true;
  transfer.their_slot = offer.writer_slot;
  transfer.their_serial = offer.serial;
  send(transfer.peer, {MessageHeader::kPull, &transfer});
}

void P2pEngine::lose_bid(KeyedTransfer& transfer) {
  transfer.bidding = false;
  unsend(transfer);
  if (const auto error = std::exchange(transfer.taken_back, std::nullopt))
    withdraw(transfer, *error);
}

}  // namespace yoke::detail
