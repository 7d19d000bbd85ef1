// Letters to and from other hosts, each in a packet. All of it runs under the courier's lock.
//
// There is no claim to share with a far rank, so the sender of a keyed transfer decides. It always
// offers first. The receiver asks for the data but goes on waiting, until it has either the first
// chunk or the word that the send was withdrawn.
#include "cluster/fabric.hpp"
#include "collective/courier.hpp"

namespace yoke::detail {

// Returns false if the peer has yet to take earlier letters.
bool Courier::write_far(int peer, const Outgoing& outgoing) {
  if (!port_->has_room(Lane::courier, peer)) return false;
  const auto [letter, text] = compose(outgoing);
  Packet packet(sizeof letter + letter.payload_bytes);
  std::byte* next = std::ranges::copy(bytes_of(letter), packet.payload().data()).out;
  next += text.copy(reinterpret_cast<char*>(next), text.size());
  Transfer* transfer = outgoing.transfer;
  if (const std::size_t bytes = letter.payload_bytes - text.size(); letter.kind == Letter::kOffer) {
    std::memset(next, 0, bytes);
  } else if (transfer != nullptr && bytes != 0) {
    std::memcpy(next, take_piece(*transfer, bytes), bytes);
  }
  port_->send(Lane::courier, peer, std::move(packet));
  if (transfer != nullptr && letter.kind == Letter::kReceived) end(*transfer);
  return true;
}

bool Courier::poll_far() {
  port_->network().progress();
  bool stirred = read_far_letter();
  for (auto entry = far_backlogs_.begin(); entry != far_backlogs_.end();) {
    const int peer = entry->first;
    stirred |= write_backlog(peer);
    entry = far_backlogs_.upper_bound(peer);
  }
  return stirred;
}

bool Courier::read_far_letter() {
  const Packet packet = port_->take(Lane::courier);
  if (!packet) return false;
  const int peer = packet.envelope().from;
  std::span<const std::byte> payload = packet.payload();
  const std::optional<Letter> letter = take_letter(payload);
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
  const bool is_bid = letter->kind == Letter::kPull && letter->serial != 0;
  if (is_bid && (keyed == nullptr || keyed->serial != letter->serial)) return true;
  if (transfer == nullptr || transfer->peer != peer ||
      (letter->kind == Letter::kPull && !transfer->sends) ||
      (letter->kind == Letter::kChunk &&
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
      send(peer, {Letter::kReceived, transfer});
      return true;
    }
  }
  read(peer, *letter, payload.data());
  return true;
}

// For a keyed receive that waits, and the far send that it would meet.
void Courier::bid(KeyedTransfer& transfer, const Letter& offer) {
  transfer.bidding = true;
  transfer.their_slot = offer.writer_slot;
  transfer.their_serial = offer.serial;
  send(transfer.peer, {Letter::kPull, &transfer});
}

void Courier::lose_bid(KeyedTransfer& transfer) {
  transfer.bidding = false;
  unsend(transfer);
  if (const auto error = std::exchange(transfer.taken_back, std::nullopt))
    withdraw(transfer, *error);
}

}  // namespace yoke::detail
