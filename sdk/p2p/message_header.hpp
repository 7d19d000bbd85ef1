// What two ranks tell each other about a transfer.
//
// A short send is eager: its data goes at once, in one message or on one host in several. A longer
// one sends an RTS (request to send). The receiver then reads the sender's buffer if it can, and
// otherwise answers with a CTS (clear to send) and gets the data in pieces. Its FIN completes both
// ends.
#pragma once

#include <yoke/view.hpp>

#include "base/bytes.hpp"
#include "base/error_record.hpp"
#include "base/types.hpp"

namespace yoke::detail {

enum MessageKind : std::uint8_t {
  kEager,  // The payload is the key and the data.
  kRts,    // The payload is the key and a BufferDescriptor.
  kCts,
  kData,      // The payload is the next piece of the data.
  kProgress,  // The receiver is still reading the sender's buffer.
  kFin,       // It has the receiver's count and type.
  kCancel,    // The keyed send whose key is the payload is withdrawn.
  kAbort,     // The step is aborted. The payload is the error's text, and the count its code.
  kProbe,     // DeadlockDetector describes this one.
  kMore,      // The payload is the next piece of the writer's last eager send that wants an ack.
};

struct MessageHeader {
  // As the `reader_id` of an eager send, this asks for an ack in place of a FIN if all is well.
  static constexpr std::uint16_t kWantsAck = 0xffff;
  // As that of an RTS, this says that the sender has nothing else to do than to write pieces.
  static constexpr std::uint16_t kOffersPieces = 0xfffe;

  std::uint64_t count = 0;
  std::int64_t tag = 0;      // A keyed transfer has its step here.
  std::uint64_t serial = 0;  // Each keyed send has a new one. Other sends have 0.
  std::uint16_t key_bytes = 0;
  std::uint16_t writer_id = 0;  // Each end's id for the transfer, in its TransferTable.
  std::uint16_t reader_id = 0;
  MessageKind kind = kEager;
  DType type = DType::u8;

  bool is_send() const { return kind <= kRts; }
  bool wants_ack() const { return (kind == kEager || kind == kMore) && reader_id == kWantsAck; }
  // Whether it is about the transfer that its reader has as `reader_id`.
  bool is_reply() const { return kind >= kCts && kind <= kFin; }

  // Whether a remote rank could have sent this with that much payload.
  bool is_valid(std::size_t payload_bytes) const {
    if (key_bytes > payload_bytes || !is_known(type)) return false;
    if (kind == kEager) {
      return serial == 0 && key_bytes == 0 && reader_id != kWantsAck && count <= payload_bytes &&
             count * element_size(type) == payload_bytes;
    }
    if (kind == kAbort) return count <= UINT8_MAX && is_known(static_cast<ErrorCode>(count));
    return is_reply() ? kind != kProgress && key_bytes == 0 : kind <= kProbe;
  }
};

struct P2pMessage {
  int from;
  MessageHeader header;
  ByteSpan payload;

  std::string_view key() const { return as_text(payload.first(header.key_bytes)); }
  ByteSpan data() const { return payload.subspan(header.key_bytes); }
};

// A send that arrived before its receive, with a copy of its payload.
struct UnexpectedMessage : P2pMessage {
  void assign(const P2pMessage& message) {
    copy.assign(message.payload.begin(), message.payload.end());
    static_cast<P2pMessage&>(*this) = {message.from, message.header, copy};
  }
  Bytes copy;
};

}  // namespace yoke::detail
