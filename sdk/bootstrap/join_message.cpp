#include "bootstrap/join_message.hpp"

#include "base/error_record.hpp"
#include "base/format.hpp"

namespace yoke::detail {

std::span<const std::byte> JoinReader::take_bytes(std::size_t count) {
  if (count > rest_.size()) {
    fail_malformed(sender_,
                   fmt::format("it has {} bytes left where {} are due", rest_.size(), count));
  }
  const auto taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

Error JoinReader::take_error() {
  const auto record = take<ErrorRecord>();
  if (!is_known(record.code)) {
    fail_malformed(sender_, fmt::format("{} is no error code", static_cast<int>(record.code)));
  }
  return record.error();
}

void JoinReader::take_header() {
  constexpr JoinHeader kOwn;
  const auto header = take<JoinHeader>();
  if (header.magic != kOwn.magic) fail_malformed(sender_, "Yoke didn't write it");
  if (header.version == kOwn.version) return;
  throw Error(
      ErrorCode::mismatch,
      fmt::format("joining \"world\": the Yoke of rank {} joins by protocol {}, and another "
                  "rank's by protocol {}",
                  sender_, header.version, kOwn.version),
      {sender_});
}

void fail_malformed(int sender, std::string_view fault) {
  throw Error(
      ErrorCode::mismatch,
      fmt::format("joining \"world\": a message from rank {} is malformed: {}", sender, fault),
      {sender});
}

}  // namespace yoke::detail
