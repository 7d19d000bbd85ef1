// Writes and reads the messages between processes. A record is any trivially copyable type, and is
// sent as it lies in memory, since every host that Yoke runs on is little-endian.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace yoke::detail {

using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

template <class Record>
std::span<const std::byte> bytes_of(const Record& record) {
  static_assert(std::is_trivially_copyable_v<Record>);
  return std::as_bytes(std::span(&record, 1));
}

inline std::span<const std::byte> bytes_of_text(std::string_view text) {
  return std::as_bytes(std::span(text));
}

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline void append(Bytes& message, std::span<const std::byte> more) {
  if (more.empty()) return;
  message.resize(message.size() + more.size());
  std::memcpy(&message[message.size() - more.size()], more.data(), more.size());
}

template <class... Parts>
Bytes concatenate(const Parts&... parts) {
  Bytes message;
  (append(message, parts), ...);
  return message;
}

// Returns `bytes` with their length in front.
template <class Length = std::uint32_t>
Bytes length_prefixed(std::span<const std::byte> bytes) {
  return concatenate(bytes_of(static_cast<Length>(bytes.size())), bytes);
}

// Returns the record at the start of `bytes`, or nothing if they are too few.
template <class Record>
std::optional<Record> record_from(std::span<const std::byte> bytes) {
  if (bytes.size() < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(static_cast<void*>(&record), bytes.data(), sizeof record);
  return record;
}

// Works like `record_from`, and moves `bytes` past the record.
template <class Record>
std::optional<Record> take_record(std::span<const std::byte>& bytes) {
  const auto record = record_from<Record>(bytes);
  if (record) bytes = bytes.subspan(sizeof(Record));
  return record;
}

}  // namespace yoke::detail
