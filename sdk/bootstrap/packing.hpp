// Values as bytes for another process, and back. Every host that Yoke runs on is little-endian.
#pragma once

#include <yoke/error.hpp>

#include <string>
#include <string_view>

#include "os/socket.hpp"

namespace yoke::detail {

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline Bytes as_byte_vector(std::string_view text) {
  const auto bytes = std::as_bytes(std::span(text));
  return {bytes.begin(), bytes.end()};
}

template <class Record>
std::string pack(const Record& record) {
  return std::string(as_text(bytes_of(record)));
}
// With its length in front.
std::string pack_text(std::string_view text);
std::string pack_error(const Error& error);
// What every message of a join starts with, in every version.
std::string pack_version();

// Takes values from the front of bytes that outlive it. Throws `mismatch` if they aren't there.
class Unpacker {
 public:
  // The bytes are said to come from the rank `author`.
  Unpacker(std::string_view bytes, int author) : rest_(bytes), author_(author) {}

  template <class Record>
  Record take() {
    return *record_from<Record>(std::as_bytes(std::span(take_bytes(sizeof(Record)))));
  }
  std::string_view take_text();
  Error take_error();
  void take_version();
  std::string_view rest() const { return rest_; }

  [[noreturn]] void reject(std::string_view fault) const;

 private:
  std::string_view take_bytes(std::size_t count);

  std::string_view rest_;
  int author_;
};

}  // namespace yoke::detail
