#include "p2p/protocol.hpp"

namespace yoke::detail {
namespace {

// Gives a rank's receive the data of its own send, whose memory it overlaps, as memmove would.
void move_overlapping(const Transfer& receive, const Transfer& send) {
  if (receive.buffer.address == send.buffer.address) return;
  const std::size_t bytes = send.bytes();
  const bool backward = receive.range().begin > send.range().begin;
  std::vector<std::byte> stage(std::min(bytes, kMiB));
  for (std::size_t done = 0; done < bytes; done += stage.size()) {
    const std::size_t length = std::min(stage.size(), bytes - done);
    const std::size_t at = backward ? bytes - done - length : done;
    copy(PointerInfo{stage.data()}, send.buffer + at, length);
    copy(receive.buffer + at, PointerInfo{stage.data()}, length);
  }
}

}  // namespace

std::string describe_transfer(const Transfer& transfer, const std::string& communicator) {
  const std::string peer =
      transfer.peer == kAnySource ? "any rank" : fmt::format("rank {}", transfer.peer);
  if (transfer.keyed == nullptr) {
    return fmt::format("{} {} with tag {} on \"{}\"", transfer.sends ? "send to" : "recv from",
                       peer, transfer.tag, communicator);
  }
  return fmt::format("{} {} with key \"{}\" in step {} on \"{}\"",
                     transfer.sends ? "post to" : "recv from", peer, abridge(transfer.keyed->key),
                     transfer.tag, communicator);
}

void Protocol::add(Transfer& transfer) {
  transfer.timeout = group.view.timeout();
  table.add(transfer);
}

void Protocol::post(Transfer& transfer) {
  table.current = &transfer;
  add(transfer);
  if (transfer.keyed != nullptr) {
    keyed.post(*transfer.keyed);
  } else if (transfer.sends) {
    sender.start(transfer);
  } else if (const P2pMessage* send = tags.match(transfer)) {
    accept(transfer, *send);
  }
  table.current = nullptr;
}

// It reads one message from each rank, since a second may be for a receive that is yet to be made.
bool Protocol::poll() {
  bool progressed = false;
  for (const LocalRank local : channels.open_local()) progressed |= read_local(local);
  if (const Port* port = group.transport.port()) {
    port->network().progress();
    progressed |= read_remote();
  }
  if (sender.has_backlogs()) progressed |= sender.write_backlogs();
  if (zero_copy_.empty()) return progressed;
  Transfer& receive = *zero_copy_.front();
  zero_copy_.pop_front();
  read_sender_buffer(receive);
  return true;
}

void Protocol::drain(LocalRankSet local) {
  if (Port* port = group.transport.port()) {
    port->network().progress();
    for (std::size_t left = port->waiting(TrafficClass::p2p); left != 0 && read_remote();) --left;
  }
  for (const LocalRank one : local& channels.open_local()) {
    // An ack may come before the ring's messages.
    for (std::size_t left = ShmRing::kCells + 1; left != 0 && read_local(one);) --left;
  }
}

// Reads an ack, or else a message.
bool Protocol::read_local(LocalRank local) {
  const int peer = group.ranks.rank_of(local);
  auto& channel = static_cast<ShmChannel&>(channels[peer]);
  if (Transfer* send = sender.awaiting_ack(local); send != nullptr && channel.mailbox.take_ack()) {
    complete(*send);
    return true;
  }
  const auto [header, payload] = channel.receive();
  if (header == nullptr) return false;
  const P2pMessage message{peer, std::bit_cast<MessageHeader>(*header), payload};
  read(message);
  if (message.header.kind == kFin) channel.mailbox.prefetch_in();
  channel.release();
  return true;
}

bool Protocol::read_remote() {
  const std::optional<int> peer = channels.next_remote_sender();
  if (!peer) return false;
  Channel& channel = channels[*peer];
  if (const auto [header, payload] = channel.receive(); header == nullptr) {
    group.errors.publish(malformed(*peer));
  } else if (const P2pMessage message{*peer, std::bit_cast<MessageHeader>(*header), payload};
             check_remote(message)) {
    read(message);
  }
  channel.release();
  return true;
}

// Returns whether the message is to be read. One that makes no sense fails the communicator.
bool Protocol::check_remote(const P2pMessage& message) {
  const MessageHeader& header = message.header;
  bool valid = header.is_valid(message.payload.size());
  if (valid && header.is_reply()) {
    Transfer* const transfer = table.find(header.reader_id);
    KeyedTransfer* const own_keyed = transfer != nullptr ? transfer->keyed : nullptr;
    const bool is_cts = header.kind == kCts;
    // A keyed send that was withdrawn has given up its id.
    if (is_cts && header.serial != (own_keyed != nullptr ? own_keyed->serial : 0)) return false;
    valid = transfer != nullptr && transfer->peer == message.from && (!is_cts || transfer->sends) &&
            (header.kind != kData ||
             (!transfer->sends && message.payload.size() <= transfer->bytes() - transfer->moved));
    if (valid && own_keyed != nullptr) return keyed.read_remote_reply(*own_keyed, header);
  }
  if (!valid) group.errors.publish(malformed(message.from));
  return valid;
}

void Protocol::read(const P2pMessage& message) {
  const MessageHeader& header = message.header;
  // After an error, the transfer that a reply is about may have completed.
  Transfer* const transfer = table.current =
      header.is_reply() ? table.find(header.reader_id) : nullptr;
  if (transfer != nullptr) {
    transfer->idle_since.reset();
    transfer->peer_id = header.writer_id;
    if (header.kind == kData) take_data(*transfer, message);
    if (header.kind == kCts) sender.send_data(*transfer);
    if (header.kind == kFin) {
      agrees(*transfer, header);
      complete(*transfer);
    }
  } else if (!header.is_reply() && !group.errors.any()) {
    if (header.kind == kProbe) return on_probe(message);
    if (header.kind == kMore) return read_more(message);
    if (header.wants_ack()) more_from(message.from).unexpected.clear();
    if (!header.is_send() || header.serial != 0) return keyed.read(message);
    if (Transfer* receive = tags.match(message)) accept(*receive, message);
  }
}

void Protocol::accept(Transfer& receive, const P2pMessage& send) {
  table.current = &receive;
  receive.peer = send.from;
  receive.peer_id = send.header.writer_id;
  receive.idle_since.reset();
  if (!agrees(receive, send.header)) return sender.send(send.from, {kFin, &receive});
  if (send.header.kind == kEager) return take_eager(receive, send);

  const Transfer* own = send.from == group.rank() ? table.find(send.header.writer_id) : nullptr;
  if (own != nullptr && own->range().overlaps(receive.range())) {
    move_overlapping(receive, *own);
    return sender.send(send.from, {kFin, &receive});
  }
  const auto buffer = record_from<BufferDescriptor>(send.data());
  if (!group.ranks.is_local(send.from) || !buffer || buffer->pointer == nullptr) {
    return sender.send(send.from, {kCts, &receive});
  }
  if (send.header.reader_id == MessageHeader::kOffersPieces && receive.buffer.host_addressable &&
      is_alone(receive) && choose_path(receive) == Path::pieces) {
    return sender.send(send.from, {kCts, &receive});
  }
  // An import may block, so it is left to `poll`.
  begin_zero_copy(receive).to_import = buffer;
  zero_copy_.push_back(&receive);
}

// The pieces of a send whose receive differs from it stay until that rank's next.
void Protocol::read_more(const P2pMessage& piece) {
  More& more = more_from(piece.from);
  if (more.receive != nullptr) return take_data(*(table.current = more.receive), piece);
  more.unexpected.insert(more.unexpected.end(), piece.payload.begin(), piece.payload.end());
}

void Protocol::take_eager(Transfer& receive, const P2pMessage& send) {
  const bool is_whole = send.data().size() == receive.bytes();
  take_data(receive, send);
  if (is_whole) return;
  expect_more(receive);
  take_data(receive, {send.from, send.header, more_from(send.from).unexpected});
}

void Protocol::take_data(Transfer& receive, const P2pMessage& message) {
  const ByteSpan data = message.data();
  const PointerInfo to = receive.buffer + receive.moved;
  if (!receive.is_exposed || data.data() != to.address)
    staging.write(to, data.data(), data.size(), receive.bytes());
  table.advance(receive, data.size());
  if (receive.moved < receive.bytes()) return;
  staging.finish();
  if (!message.header.wants_ack()) return finish(receive);
  auto& channel = static_cast<ShmChannel&>(channels[receive.peer]);
  channel.mailbox.ack();
  channel.bell.ring();
  complete(receive);
}

// Imports the sender's buffer the first time, and then copies one piece of it each time.
void Protocol::read_sender_buffer(Transfer& receive) {
  table.current = &receive;
  const LocalRank owner = group.ranks.topology.local_rank(receive.peer);
  std::optional<ImportedBuffer>& imported = receive.zero_copy->imported;
  const auto buffer = std::exchange(receive.zero_copy->to_import, std::nullopt);
  const std::size_t bytes = buffer ? 0 : std::min(kZeroCopyPiece, receive.bytes() - receive.moved);
  const bool valid = group.errors.read_buffers(LocalRankSet::of(owner), [&] {
    if (buffer) {
      imported = group.transport.peer_memory.open(owner, *buffer, receive.buffer, device_,
                                                  group.view.timeout());
    } else if (imported) {
      staging.copy(receive.buffer + receive.moved, imported->pointer + receive.moved, bytes,
                   receive.bytes());
    }
  });
  // Otherwise there is an error or the sender has left, which the watchdog finds.
  if (!valid) return;
  if (!imported) return sender.send(receive.peer, {kCts, &receive});
  table.advance(receive, bytes);
  if (receive.moved == receive.bytes()) {
    // The import goes first, so that a sender who has returned can recall its segment.
    imported.reset();
    return finish(receive);
  }
  if (bytes != 0) sender.send(receive.peer, {kProgress, &receive});
  zero_copy_.push_back(&receive);
}

// Returns the path that has lately been faster, or now and then the other, and starts to time it.
Path Protocol::choose_path(const Transfer& receive) {
  PathTimer& timer = path_timers_[{receive.peer, std::bit_width(receive.bytes())}];
  timed_ = {&receive, &timer, now()};
  return timer.next();
}

// Ends a receive that has all its data.
void Protocol::finish(Transfer& receive) {
  if (timed_.receive == &receive) timed_.timer->record(age_of(timed_.since), receive.bytes());
  sender.send(receive.peer, {kFin, &receive});
}

bool Protocol::agrees(Transfer& transfer, const MessageHeader& theirs) const {
  if (theirs.count == transfer.count && theirs.type == transfer.type) return true;
  struct End {
    int rank;
    std::uint64_t count;
    DType type;
  };
  End from{group.rank(), transfer.count, transfer.type};
  End to{transfer.peer, theirs.count, theirs.type};
  if (!transfer.sends) std::swap(from, to);
  transfer.error = Error(
      ErrorCode::mismatch,
      fmt::format("{}: the {} differs: rank {} sent {} of {}, but rank {} expected {} of {}",
                  describe(transfer), theirs.type != transfer.type ? "type" : "count", from.rank,
                  from.count, name_of(from.type), to.rank, to.count, name_of(to.type)),
      ranks_of_pair(from.rank, to.rank));
  return false;
}

void Protocol::complete(Transfer& transfer) {
  if (transfer.is_exposed) group.transport.port()->withdraw(TrafficClass::p2p, transfer.id + 1U);
  table.remove(transfer);
  tags.remove(transfer);
  if (timed_.receive == &transfer) timed_ = {};
  if (transfer.peer != kAnySource && group.ranks.is_local(transfer.peer)) {
    Transfer*& awaiting_ack = sender.awaiting_ack(group.ranks.topology.local_rank(transfer.peer));
    if (awaiting_ack == &transfer) awaiting_ack = nullptr;
    if (More& more = more_from(transfer.peer); more.receive == &transfer) more.receive = nullptr;
  }
  if (ZeroCopy* const zero_copy = std::exchange(transfer.zero_copy, nullptr))
    std::pmr::polymorphic_allocator<>(&memory_).delete_object(zero_copy);
  group.view.end_wait(WaitingIn::transfer);
  if (transfer.keyed != nullptr) keyed.remove_unmatched(*transfer.keyed);
  if (transfer.async != nullptr) progress.complete(*transfer.async);
  transfer.is_complete = true;
  group.transport.own_bell().ring();
}

void Protocol::fail_all(const Error& error) {
  staging.abandon();
  if (Port* port = group.transport.port()) port->revoke(TrafficClass::p2p);
  zero_copy_.clear();
  sender.drop_all();
  for (Transfer* transfer : table.all()) {
    if (transfer == nullptr) continue;
    transfer->error = error;
    complete(*transfer);
  }
  group.transport.peer_memory.close_idle();
}

}  // namespace yoke::detail
