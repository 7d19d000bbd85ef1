#include "bootstrap/packing.hpp"

#include "base/format.hpp"

namespace yoke::detail {
namespace {

constexpr std::array kJoinMagic = {'y', 'o', 'k', 'e'};
constexpr std::uint32_t kJoinVersion = 1;

}  // namespace

std::string pack_text(std::string_view text) {
  return pack(static_cast<std::uint32_t>(text.size())).append(text);
}

std::string pack_error(const Error& error) {
  std::string bytes = pack(error.code()) + pack_text(error.what()) +
                      pack(static_cast<std::uint32_t>(error.ranks().size()));
  for (const int rank : error.ranks()) bytes += pack(rank);
  return bytes;
}

std::string pack_version() { return pack(kJoinMagic) + pack(kJoinVersion); }

std::string_view Unpacker::take_bytes(std::size_t count) {
  if (count > rest_.size()) {
    reject(fmt::format("it has {} bytes left where {} are due", rest_.size(), count));
  }
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::string_view Unpacker::take_text() { return take_bytes(take<std::uint32_t>()); }

Error Unpacker::take_error() {
  const auto code = take<ErrorCode>();
  if (name_of(code) == std::string_view("unknown")) {
    reject(fmt::format("{} is no error code", static_cast<int>(code)));
  }
  const std::string message(take_text());
  std::vector<int> ranks;
  for (auto count = take<std::uint32_t>(); count > 0; --count) {
    const int rank = take<int>();
    if (rank <= (ranks.empty() ? -1 : ranks.back())) reject("its ranks don't ascend from 0");
    ranks.push_back(rank);
  }
  return {code, message, std::move(ranks)};
}

void Unpacker::take_version() {
  if (take<std::array<char, 4>>() != kJoinMagic) reject("Yoke didn't write it");
  const auto version = take<std::uint32_t>();
  if (version == kJoinVersion) return;
  throw Error(
      ErrorCode::mismatch,
      fmt::format("joining \"world\": the Yoke of rank {} joins by protocol {}, and another "
                  "rank's by protocol {}",
                  author_, version, kJoinVersion),
      {author_});
}

void Unpacker::reject(std::string_view fault) const {
  throw Error(
      ErrorCode::mismatch,
      fmt::format("joining \"world\": a message from rank {} is malformed: {}", author_, fault),
      {author_});
}

}  // namespace yoke::detail
