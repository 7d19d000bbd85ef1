// What the two ends of a transfer tell each other. All of it runs under the courier's lock.
#include "base/fail.hpp"
#include "collective/net/fabric.hpp"
#include "collective/shm/peer_buffers.hpp"
#include "p2p/engine.hpp"

namespace yoke::detail {
namespace {

// Up to here a message travels in its first letter.
constexpr std::size_t kLargestMessage = 16 * kKiB;
constexpr std::size_t kLargestFarMessage = 64 * kKiB;

bool meets(const Transfer& receive, int from, const MessageHeader& letter) {
  return receive.tag == letter.tag && (receive.peer == from || receive.peer == any_source);
}

}  // namespace

void P2pEngine::post(Transfer& transfer) {
  guarded([&] {
    current_ = &transfer;
    if (group_->has_error()) return;
    enrol(transfer);
    if (transfer.sends && is_far(transfer.peer)) {
      if (transfer.keyed != nullptr) open_claim(*transfer.keyed);
      const bool fits = transfer.place.host_addressable && transfer.keyed == nullptr &&
                        transfer.bytes() <= kLargestFarMessage;
      return send(transfer.peer,
                  {fits ? MessageHeader::kMessage : MessageHeader::kOffer, &transfer});
    }
    if (transfer.sends) {
      const bool fits =
          transfer.place.host_addressable && transfer.bytes() <= std::min(kLargestMessage, chunk_);
      const bool apart =
          !contains(group_->memory().in_process().bits, group_->seat_of(transfer.peer));
      // An exposure of such memory would lend nothing, and would keep `write` from prefilling.
      const bool out_of_reach = apart && transfer.place.driver == nullptr;
      if (!fits && !out_of_reach && !suits_chunks(transfer)) {
        transfer.exposure.emplace(transfer.place, transfer.bytes(), apart, true, group_->timeout());
      }
      if (transfer.keyed != nullptr) open_claim(*transfer.keyed);
      if (fits && transfer.keyed == nullptr && link(transfer.peer).awaits_nod == nullptr) {
        link(transfer.peer).awaits_nod = &transfer;
        transfer.their_slot = MessageHeader::kNod;
      }
      return send(transfer.peer,
                  {fits ? MessageHeader::kMessage : MessageHeader::kOffer, &transfer});
    }
    if (transfer.keyed != nullptr) return post_keyed_receive(*transfer.keyed);

    const auto arrival = std::ranges::find_if(
        arrivals_, [&](const Arrival& one) { return meets(transfer, one.from, one.letter); });
    if (arrival == arrivals_.end()) return waiting_.push(transfer);
    spare_arrivals_.splice(spare_arrivals_.begin(), arrivals_, arrival);
    accept(transfer, arrival->from, arrival->letter, arrival->payload.data());
    if (spare_arrivals_.size() > kMaxRanks) spare_arrivals_.pop_back();
  });
  current_ = nullptr;
  if (!transfer.ended && !is_enrolled(transfer)) {
    transfer.error = group_->first_error();
    end(transfer);
  }
}

void P2pEngine::send(int peer, Outgoing outgoing) {
  if (const int seat = group_->seat_of(peer); seat >= 0 && !contains(called_, seat)) {
    called_ |= only(seat);
    seat_of(peer).callers.fetch_or(only(group_->own_seat()));
  }
  if (!is_backlogged(peer) && write(peer, outgoing)) return;
  unattended_ += outgoing.is_notice() ? 1 : 0;
  backlog_for(peer).push_back(std::move(outgoing));
}

// Returns whether the transfer had a letter that was still to be written.
bool P2pEngine::unsend(const Transfer& transfer) {
  std::list<Outgoing>& backlog = backlog_for(transfer.peer);
  const auto unsent = std::ranges::find(backlog, &transfer, &Outgoing::transfer);
  const bool found = unsent != backlog.end();
  if (found) backlog.erase(unsent);
  tidy_backlog(transfer.peer);
  return found;
}

// Whether a send is quicker in chunks than if its receiver reads it where it is.
bool P2pEngine::suits_chunks(const Transfer& transfer) {
  if (!transfer.place.host_addressable || group_->commons().crowded() || !is_amd()) return false;
  Link& to = link(transfer.peer);
  return to.mailbox.has_trays_for(transfer.bytes()) ||
         (board_suits_one_way(transfer.bytes(), 2) && chunk_ >= kWidestPiece &&
          !to.filler.is_needless_for(transfer.bytes()));
}

std::size_t P2pEngine::next_chunk(const Transfer& transfer) const {
  if (is_far(transfer.peer))
    return std::min(kQuickestRemoteMessage, transfer.bytes() - transfer.moved);
  const bool may_take_trays =
      transfer.bytes() <= ShmRing::kLargestCapacity && transfer.place.host_addressable;
  const std::size_t piece =
      may_take_trays ? Mailbox::kTrayBytes : piece_to_overlap(transfer.bytes());
  return std::min({chunk_, piece, transfer.bytes() - transfer.moved});
}

// The letter, and the text that its payload begins with.
std::pair<MessageHeader, std::string_view> P2pEngine::compose(const Outgoing& outgoing) {
  MessageHeader letter{.count = outgoing.number, .tag = outgoing.step, .kind = outgoing.kind};
  Transfer* transfer = outgoing.transfer;
  std::string_view text = outgoing.text;
  std::size_t bytes = 0;
  if (transfer != nullptr) {
    current_ = transfer;
    letter.count = transfer->count;
    letter.type = transfer->type;
    letter.tag = transfer->tag;
    letter.writer_slot = transfer->slot;
    letter.reader_slot = transfer->their_slot;
    if (letter.kind == MessageHeader::kMessage) bytes = transfer->bytes();
    if (letter.kind == MessageHeader::kOffer) bytes = sizeof(BufferDescriptor);
    if (letter.kind == MessageHeader::kChunk) bytes = next_chunk(*transfer);
    if (transfer->keyed != nullptr && letter.kind <= MessageHeader::kOffer) {
      text = transfer->keyed->key;
      letter.serial = transfer->keyed->serial;
    }
    if (transfer->keyed != nullptr && letter.kind == MessageHeader::kPull) {
      letter.serial = transfer->keyed->their_serial;
    }
  }
  letter.key_bytes = static_cast<std::uint16_t>(text.size());
  letter.payload_bytes = static_cast<std::uint32_t>(text.size() + bytes);
  return {letter, text};
}

// The next bytes of a send, where the host can read them.
const std::byte* P2pEngine::take_piece(Transfer& transfer, std::size_t bytes) {
  const PointerInfo from = transfer.place + transfer.moved;
  transfer.moved += bytes;
  transfer.since.reset();
  work_ += bytes;
  return from.host_addressable ? from.address : staging_.view(from, bytes, next_chunk(transfer));
}

// Returns false if the channel has no room.
bool P2pEngine::write(int peer, const Outgoing& outgoing) {
  if (is_far(peer)) return write_far(peer, outgoing);
  const auto [letter, text] = compose(outgoing);
  const std::size_t bytes = letter.payload_bytes - text.size();
  Transfer* transfer = outgoing.transfer;
  Link& to = link(peer);
  std::byte* payload = to.mailbox.reserve(letter.payload_bytes);
  if (payload == nullptr) return false;

  payload += text.copy(reinterpret_cast<char*>(payload), text.size());
  if (transfer != nullptr && letter.kind == MessageHeader::kOffer) {
    const BufferDescriptor location =
        transfer->exposure ? transfer->exposure->descriptor() : BufferDescriptor{};
    std::memcpy(payload, &location, sizeof location);
  } else if (transfer != nullptr && bytes != 0) {
    const std::byte* piece = take_piece(*transfer, bytes);
    if (letter.kind != MessageHeader::kChunk || to.prefilled != transfer ||
        to.prefilled_at != payload) {
      to.fill(payload, letter.payload_bytes, piece, bytes);
    }
  }
  to.prefilled = nullptr;
  to.mailbox.send(letter);
  seat_of(peer).bell.ring_if_needed();
  if (transfer != nullptr && letter.kind == MessageHeader::kOffer && !transfer->exposure) {
    prefill(*transfer);
  }
  // Not before, or the receiver might return and never write it.
  if (transfer != nullptr && letter.kind == MessageHeader::kReceived) end(*transfer);
  return true;
}

// Puts the first chunk where it will be if it is the next letter, while the offer is on its way.
void P2pEngine::prefill(const Transfer& transfer) {
  Link& to = link(transfer.peer);
  const std::size_t bytes = next_chunk(transfer);
  std::byte* payload = to.mailbox.reserve(bytes);
  if (payload == nullptr) return;
  to.fill(payload, bytes, transfer.place.address, bytes);
  to.prefilled_at = payload;
  to.prefilled = &transfer;
}

bool P2pEngine::write_backlog(int peer) {
  std::list<Outgoing>& backlog = backlog_for(peer);
  const Outgoing& first = backlog.front();
  if (!write(peer, first)) return false;
  if (first.kind == MessageHeader::kChunk && first.transfer->moved < first.transfer->bytes()) {
    // Others have their turn between the chunks of a long message.
    backlog.splice(backlog.end(), backlog, backlog.begin());
    return true;
  }
  if (first.is_notice()) {
    --unattended_;
    rouse_thread();
  }
  backlog.pop_front();
  tidy_backlog(peer);
  return true;
}

bool P2pEngine::read_nod(int peer) {
  Link& from = link(peer);
  if (from.awaits_nod == nullptr || !from.mailbox.take_nod()) return false;
  end(*from.awaits_nod);
  return true;
}

bool P2pEngine::read_letter(int peer) {
  Mailbox& in = link(peer).mailbox;
  const MessageHeader* next = in.peek();
  if (next == nullptr) return false;
  const MessageHeader letter = *next;
  read(peer, letter, in.payload_of(letter));
  in.discard(letter);
  seat_of(peer).bell.ring_if_needed();
  return true;
}

void P2pEngine::read(int peer, const MessageHeader& letter, const std::byte* payload) {
  // After an error, the transfer that it is about may have ended.
  Transfer* transfer = current_ = letter.is_reply() ? slots_[letter.reader_slot] : nullptr;
  if (transfer != nullptr) {
    transfer->since.reset();
    transfer->their_slot = letter.writer_slot;
    if (letter.kind == MessageHeader::kChunk) take_chunk(*transfer, letter, payload);
    if (letter.kind == MessageHeader::kPull)
      backlog_for(peer).push_back({MessageHeader::kChunk, transfer});
    if (letter.kind == MessageHeader::kReceived) {
      check_agreement(*transfer, letter);
      end(*transfer);
    }
  } else if (!letter.is_reply() && !group_->has_error()) {
    if (letter.kind == MessageHeader::kProbe) return read_probe(peer, letter, payload);
    const bool tagged = letter.kind <= MessageHeader::kOffer && letter.serial == 0;
    tagged ? match(peer, letter, payload) : read_keyed(peer, letter, payload);
  }
}

// Reads all that those seats, and all other hosts, had written by now.
void P2pEngine::drain(RankSet seats) {
  if (port_ != nullptr) {
    port_->network().progress();
    for (std::size_t letters = port_->waiting(TrafficClass::p2p);
         letters != 0 && read_far_letter();)
      --letters;
  }
  for_each_peer_in(seats & correspondents(), [&](int peer) {
    read_nod(peer);
    for (std::size_t letters = 0; letters < ShmRing::kCells && read_letter(peer);) ++letters;
  });
}

void P2pEngine::match(int peer, const MessageHeader& letter, const std::byte* payload) {
  Transfer* receive = waiting_.take([&](const Transfer& one) { return meets(one, peer, letter); });
  if (receive != nullptr) return accept(*receive, peer, letter, payload);
  if (spare_arrivals_.empty()) spare_arrivals_.emplace_back();
  Arrival& arrival = spare_arrivals_.front();
  arrival.from = peer;
  arrival.letter = letter;
  arrival.payload.assign(payload, payload + letter.payload_bytes);
  arrivals_.splice(arrivals_.end(), spare_arrivals_, spare_arrivals_.begin());
}

void P2pEngine::accept(Transfer& transfer, int peer, const MessageHeader& letter,
                       const std::byte* payload) {
  current_ = &transfer;
  transfer.peer = peer;
  transfer.their_slot = letter.writer_slot;
  transfer.since.reset();
  payload += letter.key_bytes;
  check_agreement(transfer, letter);
  if (transfer.error) return send(peer, {MessageHeader::kReceived, &transfer});
  if (letter.kind == MessageHeader::kMessage) return take_chunk(transfer, letter, payload);
  const Transfer* own = peer == group_->rank() ? slots_[letter.writer_slot] : nullptr;
  if (own != nullptr && own->range().overlaps(transfer.range())) {
    move_overlapping(transfer, *own);
    return send(peer, {MessageHeader::kReceived, &transfer});
  }

  const BufferDescriptor location =
      is_far(peer) ? BufferDescriptor{}
                   : *record_from<BufferDescriptor>({payload, sizeof(BufferDescriptor)});
  if (location.pointer == nullptr) return send(peer, {MessageHeader::kPull, &transfer});
  // Opening it may take a word with the sender, which is not for a call that returns at once.
  transfer.offer = location;
  reading_.push(transfer);
}

void P2pEngine::open_window(Transfer& transfer) {
  const BufferDescriptor location = *std::exchange(transfer.offer, std::nullopt);
  group_->read_buffers(only(group_->seat_of(transfer.peer)), [&] {
    transfer.window = group_->memory().open(LocalRank{group_->seat_of(transfer.peer)}, location,
                                            transfer.place, device_, group_->timeout());
  });
  if (!transfer.window) return send(transfer.peer, {MessageHeader::kPull, &transfer});
  reading_.push(transfer);
}

void P2pEngine::take_chunk(Transfer& transfer, const MessageHeader& letter,
                           const std::byte* payload) {
  const std::size_t bytes = letter.payload_bytes - letter.key_bytes;
  staging_.write(transfer.place + transfer.moved, payload, bytes, transfer.bytes());
  work_ += bytes;
  if ((transfer.moved += bytes) < transfer.bytes()) return;
  staging_.finish();
  if (letter.kind != MessageHeader::kMessage || letter.reader_slot != MessageHeader::kNod) {
    return send(transfer.peer, {MessageHeader::kReceived, &transfer});
  }
  link(transfer.peer).mailbox.nod();
  seat_of(transfer.peer).bell.ring_if_needed();
  end(transfer);
}

void P2pEngine::read_piece() {
  Transfer& transfer = *(current_ = &reading_.pop());
  if (transfer.offer) return open_window(transfer);
  const std::size_t bytes = std::min(kDirectPiece, transfer.bytes() - transfer.moved);
  const bool sound =
      transfer.window && group_->read_buffers(only(group_->seat_of(transfer.peer)), [&] {
        copy_directly(transfer.place + transfer.moved, transfer.window->pointer + transfer.moved,
                      bytes, transfer.bytes());
      });
  work_ += bytes;
  // Otherwise there is an error or the sender has left, which the next audit finds.
  if (!sound) return;
  transfer.since.reset();
  if ((transfer.moved += bytes) == transfer.bytes()) {
    // First, so that a sender who has returned can recall its segment.
    transfer.window.reset();
    return send(transfer.peer, {MessageHeader::kReceived, &transfer});
  }
  send(transfer.peer, {MessageHeader::kReading, &transfer});
  reading_.push(transfer);
}

// Gives `transfer` an error if the other end's letter has another count or type. Both ends get the
// same one.
void P2pEngine::check_agreement(Transfer& transfer, const MessageHeader& theirs) const {
  if (theirs.count == transfer.count && theirs.type == transfer.type) return;
  struct End {
    int rank;
    std::uint64_t count;
    DType type;
  };
  End sender{group_->rank(), transfer.count, transfer.type};
  End receiver{transfer.peer, theirs.count, theirs.type};
  if (!transfer.sends) std::swap(sender, receiver);
  transfer.error =
      Error(ErrorCode::mismatch,
            fmt::format("{}: the {} differs: rank {} sent {} of {}, but rank {} expected {} of {}",
                        describe(transfer), theirs.type != transfer.type ? "type" : "count",
                        sender.rank, sender.count, name_of(sender.type), receiver.rank,
                        receiver.count, name_of(receiver.type)),
            ranks_of_pair(sender.rank, receiver.rank));
}

}  // namespace yoke::detail
