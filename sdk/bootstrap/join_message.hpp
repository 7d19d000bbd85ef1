// The header that starts every message of a join, and the checks on another rank's message.
#pragma once

#include <yoke/error.hpp>

#include <array>

#include "base/bytes.hpp"

namespace yoke::detail {

// Every version of Yoke starts with this, so that ranks of different versions can tell.
struct JoinHeader {
  std::array<char, 4> magic = {'y', 'o', 'k', 'e'};
  std::uint32_t version = 2;
};

// Takes values from the front of a message, which must outlive this. Every method throws `mismatch`
// and names the sender if the value is missing or invalid.
class JoinReader {
 public:
  JoinReader(std::span<const std::byte> message, int sender) : rest_(message), sender_(sender) {}

  template <class Record>
  Record take() {
    return *record_from<Record>(take_bytes(sizeof(Record)));
  }
  std::span<const std::byte> take_length_prefixed() { return take_bytes(take<std::uint32_t>()); }
  // Takes an ErrorRecord.
  Error take_error();
  void take_header();
  std::span<const std::byte> rest() const { return rest_; }

 private:
  std::span<const std::byte> take_bytes(std::size_t count);

  std::span<const std::byte> rest_;
  int sender_;
};

[[noreturn]] void fail_malformed(int sender, std::string_view fault);

}  // namespace yoke::detail
