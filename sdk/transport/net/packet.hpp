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
  };

  Secret key;            // Known to the sender's and the receiver's process alone.
  std::uint64_t sender;  // Its process's incarnation.
  std::uint64_t number;  // From 1 up, in each connection.
  std::uint64_t communicator;
  std::uint64_t value;
  std::int32_t from;
  std::int32_t to;
  std::uint32_t bytes;  // Of the payload.
  Kind kind;
  TrafficClass traffic;
  std::array<std::uint8_t, 2> spare;
};
static_assert(sizeof(PacketHeader) == kCacheLine);

// A header and its payload in one block, which is Yoke's own: the network never keeps a user's
// memory, so a call that fails has nothing to cancel. Any thread may make and drop one.
class Packet {
 public:
  static constexpr std::size_t kLongestPayload = 256 * kKiB;

  Packet() = default;
  // The header starts as zeros.
  explicit Packet(std::size_t payload_bytes);
  static Packet of(ByteSpan payload) {
    Packet packet(payload.size());
    std::ranges::copy(payload, packet.payload().begin());
    return packet;
  }

  // A copy, with `rest` added to the payload.
  Packet followed_by(ByteSpan rest) const {
    Packet packet(payload().size() + rest.size());
    std::ranges::copy(rest, std::ranges::copy(whole(), packet.whole().begin()).out);
    return packet;
  }

  explicit operator bool() const { return block_ != nullptr; }
  PacketHeader& header() const { return *reinterpret_cast<PacketHeader*>(block_.get()); }
  std::span<std::byte> payload() const { return whole().subspan(sizeof(PacketHeader)); }
  std::span<std::byte> whole() const { return {block_.get(), block_.get_deleter().bytes}; }

 private:
  struct Recycle {
    std::size_t bytes;
    void operator()(std::byte* block) const noexcept;
  };
  std::unique_ptr<std::byte, Recycle> block_{nullptr, Recycle{0}};
};

}  // namespace yoke::detail
