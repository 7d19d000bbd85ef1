// What travels between hosts.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>

#include "base/bytes.hpp"
#include "base/numbers.hpp"
#include "transport/identity/keyring.hpp"

namespace yoke::detail {

// Packets keep their order within a connection, but each class has its own queue and credits.
enum class TrafficClass : std::uint8_t { control, p2p, collective };

struct PacketHeader {
  enum Kind : std::uint8_t {
    kData,    // With a `value` of 1, the payload is a closed port's final report.
    kCredit,  // The receiver has taken `value` more bytes of the traffic class.
    kPing,    // The process answers at once, with the packet's number as the `value` of a pong.
    kPong,
    kFlush,  // As a ping, but a rank with keyed receives answers only when it has read this far.
    kFlushed,
    kOffer,    // As kData, but sent by rendezvous. The process answers with a pong once it has it.
    kReady,    // The sender's endpoint for rendezvous is connected.
    kRevoked,  // It has the number of an offer whose call has failed.
  };

  Secret key;            // Known to the sender's and the receiver's process alone.
  std::uint64_t sender;  // Its process's incarnation.
  std::uint64_t number;  // From 1 up, in each connection.
  std::uint64_t communicator;
  std::uint64_t value;
  // Unless this is 0, the data belongs in that region of the receiver's, at the offset `value`.
  std::uint32_t region;
  std::uint32_t bytes;  // Of the payload, with the data that follows it.
  std::int16_t from;
  std::int16_t to;
  std::uint16_t generation;  // Of the sender's endpoint for rendezvous.
  Kind kind;
  TrafficClass traffic;
};
static_assert(sizeof(PacketHeader) == kCacheLine);

// Where the data of a packet belongs, in memory that its receiver has exposed.
struct Destination {
  std::uint32_t region = 0;  // With 0, the data stays in a packet.
  std::size_t offset = 0;
};

// A header and its payload in one block of Yoke's own. Any thread may make and drop one.
class Packet {
 public:
  static constexpr std::size_t kLongestPayload = 256 * kKiB;

  Packet() = default;
  // The header starts as zeros.
  explicit Packet(std::size_t payload_bytes);
  static Packet of(ByteSpan payload, ByteSpan more = {}) {
    Packet packet(payload.size() + more.size());
    std::ranges::copy(more, std::ranges::copy(payload, packet.payload().begin()).out);
    return packet;
  }

  // Copies a message that starts with a header.
  static Packet of_message(ByteSpan start, ByteSpan rest = {}) {
    Packet packet(start.size() - sizeof(PacketHeader) + rest.size());
    std::ranges::copy(rest, std::ranges::copy(start, packet.whole().begin()).out);
    return packet;
  }
  // The payloads of all packets that this process has made.
  static std::uint64_t bytes_made();

  explicit operator bool() const { return block_ != nullptr; }
  PacketHeader& header() const { return *reinterpret_cast<PacketHeader*>(block_.get()); }
  std::span<std::byte> payload() const { return whole().subspan(sizeof(PacketHeader)); }
  std::span<std::byte> whole() const { return {block_.get(), block_.get_deleter().bytes}; }

  // The data that followed the payload, if it has gone straight to its destination.
  ByteSpan placed;

 private:
  struct Recycle {
    std::size_t bytes;
    void operator()(std::byte* block) const noexcept;
  };
  std::unique_ptr<std::byte, Recycle> block_{nullptr, Recycle{0}};
};

}  // namespace yoke::detail
