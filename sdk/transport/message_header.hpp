// What two ranks tell each other about a transfer.
#pragma once

#include <yoke/view.hpp>

#include "base/bytes.hpp"
#include "base/error_record.hpp"
#include "base/types.hpp"

namespace yoke::detail {

// A payload may follow.
struct MessageHeader {
  enum Kind : std::uint8_t {
    kMessage,   // A send. The payload is its key and its data.
    kOffer,     // A send. The payload is its key and where its data is.
    kPull,      // The receiver can't read it there, and wants it in chunks.
    kChunk,     // The payload is the next piece of the data.
    kReading,   // The receiver is still at it.
    kReceived,  // With the receiver's count and type.
    kWithdraw,  // The send whose key is the payload no longer waits.
    kAbort,     // The step is aborted. The payload is the error's text, and the count its code.
    kProbe,     // For a deadlock. The payload is the ranks that it has passed, and the count is
                // that of the writer's sends.
  };

  // As the `reader_slot` of a kMessage: a nod will do in place of a receipt that agrees with it.
  static constexpr std::uint16_t kNod = 0xffff;

  std::uint64_t count = 0;
  std::int64_t tag = 0;  // Or the step.
  std::uint32_t payload_bytes = 0;
  std::uint32_t serial = 0;  // Of a keyed send, and otherwise 0.
  std::uint16_t key_bytes = 0;
  std::uint16_t writer_slot = 0;  // Each side's number for the transfer.
  std::uint16_t reader_slot = 0;
  Kind kind = kMessage;
  DType type = DType::u8;

  // Whether it is about a transfer that its reader has in `reader_slot`.
  bool is_reply() const { return kind >= kPull && kind <= kReceived; }
};

// Takes a letter from another host off the front of `bytes`, which are then its payload. Nothing if
// the two don't make sense together.
inline std::optional<MessageHeader> take_letter(std::span<const std::byte>& bytes) {
  const auto letter = take_record<MessageHeader>(bytes);
  if (!letter || letter->payload_bytes != bytes.size() || letter->key_bytes > bytes.size() ||
      !is_known(letter->type)) {
    return std::nullopt;
  }
  bool sound = false;
  switch (letter->kind) {
    case MessageHeader::kMessage:
      sound = letter->serial == 0 && letter->key_bytes == 0 &&
              letter->reader_slot != MessageHeader::kNod && letter->count <= bytes.size() &&
              letter->count * element_size(letter->type) == bytes.size();
      break;
    case MessageHeader::kAbort:
      sound = letter->count <= UINT8_MAX && is_known(static_cast<ErrorCode>(letter->count));
      break;
    case MessageHeader::kOffer:
    case MessageHeader::kProbe:
    case MessageHeader::kWithdraw: sound = true; break;
    case MessageHeader::kPull:
    case MessageHeader::kChunk:
    case MessageHeader::kReceived: sound = letter->key_bytes == 0; break;
    case MessageHeader::kReading: break;
  }
  return sound ? letter : std::nullopt;
}

}  // namespace yoke::detail
