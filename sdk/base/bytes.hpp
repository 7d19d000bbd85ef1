// Records as bytes, for messages between processes.
#pragma once

#include <cstring>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

namespace yoke::detail {

using Bytes = std::vector<std::byte>;

template <class Record>
std::span<const std::byte> bytes_of(const Record& record) {
  static_assert(std::is_trivially_copyable_v<Record>);
  return std::as_bytes(std::span(&record, 1));
}

inline void append(Bytes& message, std::span<const std::byte> more) {
  if (more.empty()) return;
  message.resize(message.size() + more.size());
  std::memcpy(&message[message.size() - more.size()], more.data(), more.size());
}

// The record at the start of `bytes`, if they are enough.
template <class Record>
std::optional<Record> record_from(std::span<const std::byte> bytes) {
  if (bytes.size() < sizeof(Record)) return std::nullopt;
  Record record;
  std::memcpy(&record, bytes.data(), sizeof record);
  return record;
}

// The same, and moves `bytes` past it.
template <class Record>
std::optional<Record> take_record(std::span<const std::byte>& bytes) {
  const auto record = record_from<Record>(bytes);
  if (record) bytes = bytes.subspan(sizeof(Record));
  return record;
}

}  // namespace yoke::detail
