// A packet that comes in pieces.
#pragma once

#include <cstring>
#include <utility>

#include "transport/net/packet.hpp"

namespace yoke::detail {

// The first piece has the header, with the packet's length. The others come in any order.
class Assembly {
 public:
  // After a piece that can't be part of a packet, there will be none.
  void add(std::size_t offset, ByteSpan piece) {
    if (offset == 0 && bytes_ == 0 && piece.size() >= sizeof(PacketHeader)) {
      const std::size_t payload_bytes = record_from<PacketHeader>(piece)->bytes;
      if (payload_bytes <= Packet::kLongestPayload) packet_ = Packet(payload_bytes);
    }
    bytes_ += piece.size();
    const std::span<std::byte> whole = packet_.whole();
    if (!packet_ || offset > whole.size() || piece.size() > whole.size() - offset) {
      packet_ = {};
      return;
    }
    std::memcpy(whole.data() + offset, piece.data(), piece.size());
  }

  // The packet, if all of it has come. Then this is as new.
  Packet take() {
    Packet packet = std::exchange(packet_, {});
    const std::size_t bytes = std::exchange(bytes_, 0);
    return packet && bytes == packet.whole().size() ? std::move(packet) : Packet();
  }

 private:
  Packet packet_;
  std::size_t bytes_ = 0;
};

}  // namespace yoke::detail
