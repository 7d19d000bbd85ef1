// What is read from other hosts, damaged at random. ASan watches for a read beyond the bytes.
#include <random>

#include "collective/net/handshake.hpp"
#include "membership/status_report.hpp"
#include "p2p/message_header.hpp"
#include "support/catch.hpp"

namespace yoke::detail {
namespace {

// `accepts` checks whatever it accepts. It must take `valid`, and both take and refuse some others.
void fuzz_parser(const Bytes& valid, const std::function<bool(const Bytes&)>& accepts) {
  REQUIRE(accepts(valid));
  std::mt19937 random(1);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 20000; ++round) {
    Bytes bytes = valid;
    for (auto edits = 1 + random() % 3; edits != 0; --edits) {
      // Most lengths are near the front.
      const std::size_t at = random() % (random() % 2 == 0 ? bytes.size() : 100) % bytes.size();
      bytes[at] =
          static_cast<std::byte>(std::array<unsigned long, 3>{0, 255, random()}[random() % 3]);
    }
    if (random() % 4 == 0) bytes.resize(random() % (bytes.size() + 9));
    ++outcomes[accepts(Bytes(bytes)) ? 1 : 0];
  }
  REQUIRE(std::ranges::min(outcomes) > 1000);
}

}  // namespace

TEST_CASE(
    "a damaged message of signatures is refused, or has its parts in order and within its bytes",
    "[full under TSan]") {
  const Handshake valid{{}, {{{0, 2}, Bytes(8)}, {{2, 1}, Bytes(0)}, {{4, 3}, Bytes(24)}}};
  fuzz_parser(valid.pack(), [](const Bytes& bytes) {
    const auto message = Handshake::unpack(bytes, 7);
    if (!message) return false;
    int next = 0;
    for (const Handshake::Part& part : message->parts) {
      ENSURE(part.of.first >= next && part.of.ranks >= 1 && (next = part.of.end()) <= 7);
    }
    ENSURE(message->pack() == bytes);
    return true;
  });
}

TEST_CASE("a damaged report is refused, or is about ranks that exist", "[full under TSan]") {
  StatusReport valid;
  valid.statuses.emplace_back().refused = 1;
  valid.statuses.emplace_back().awaits = 5;
  valid.refusals.emplace_back();
  valid.error = {1, ErrorRecord::of({ErrorCode::timeout, "late", {4}})};
  valid.proposal = {1, 2, RankMask::of(std::array{0, 4})};
  valid.to_exclude = RankMask::of(std::array{3});
  fuzz_parser(valid.pack(), [](const Bytes& bytes) {
    const auto report = StatusReport::unpack(bytes, 2, 5);
    if (!report) return false;
    ENSURE(report->statuses.size() == 2 && report->pack().size() == bytes.size());
    ENSURE(std::ranges::count_if(report->statuses, &RankStatus::has_refusal) ==
           std::ssize(report->refusals));
    for (const RankStatus& entry : report->statuses) ENSURE(entry.awaits <= 5);
    if (report->error) {
      const Error error = report->error->error.error();
      for (const int rank : error.ranks()) ENSURE(rank < 5);
    }
    if (report->proposal) {
      for (const int rank : report->proposal->survivors.ranks()) ENSURE(rank < 5);
    }
    for (const int rank : report->to_exclude.value_or(RankMask{}).ranks()) ENSURE(rank < 5);
    return true;
  });
}

TEST_CASE("a damaged point-to-point message is refused, or has the payload that it claims",
          "[full under TSan]") {
  for (const MessageKind kind : {kEager, kRts, kData, kAbort}) {
    Bytes valid;
    append(valid, bytes_of(MessageHeader{.count = 4, .kind = kind, .type = DType::f32}));
    valid.resize(valid.size() + 16);
    fuzz_parser(valid, [](const Bytes& bytes) {
      std::span<const std::byte> payload = bytes;
      const auto header = take_record<MessageHeader>(payload);
      if (!header || !header->is_valid(payload.size())) return false;
      ENSURE(header->key_bytes <= payload.size());
      ENSURE(header->kind <= kProbe && is_known(header->type));
      ENSURE(header->kind != kEager ||
             header->count == payload.size() / element_size(header->type));
      return true;
    });
  }
}

}  // namespace yoke::detail
