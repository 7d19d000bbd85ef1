// What is read from other hosts, damaged at random. ASan watches for a read beyond the bytes.
#include <random>

#include "collective/net/signature_all_reduce.hpp"
#include "membership/status_report.hpp"
#include "support/catch.hpp"
#include "transport/message_header.hpp"

namespace yoke::detail {
namespace {

// `accepts` checks whatever it accepts. It must take `sound`, and both take and refuse some others.
void fuzz_parser(const Bytes& sound, const std::function<bool(const Bytes&)>& accepts) {
  REQUIRE(accepts(sound));
  std::mt19937 random(1);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 20000; ++round) {
    Bytes bytes = sound;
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

TEST_CASE("a damaged tally is refused, or has its parts in order and within its bytes") {
  const SignatureAllReduce sound{{}, {{{0, 2}, Bytes(8)}, {{2, 1}, Bytes(0)}, {{4, 3}, Bytes(24)}}};
  fuzz_parser(sound.pack(), [](const Bytes& bytes) {
    const auto tally = SignatureAllReduce::unpack(bytes, 7);
    if (!tally) return false;
    int next = 0;
    for (const SignatureAllReduce::Part& part : tally->parts) {
      ENSURE(part.of.first >= next && part.of.ranks >= 1 && (next = part.of.end()) <= 7);
    }
    ENSURE(tally->pack() == bytes);
    return true;
  });
}

TEST_CASE("a damaged report is refused, or is about ranks that exist") {
  StatusReport sound;
  sound.entries.emplace_back().refused = 1;
  sound.entries.emplace_back().awaits = 5;
  sound.excuses.emplace_back();
  sound.alarm = {1, ErrorRecord::of({ErrorCode::timeout, "late", {4}})};
  sound.motion = {1, 2, RankMask::of(std::array{0, 4})};
  fuzz_parser(sound.pack(), [](const Bytes& bytes) {
    const auto report = StatusReport::unpack(bytes, 2, 5);
    if (!report) return false;
    ENSURE(report->entries.size() == 2 && report->pack().size() == bytes.size());
    ENSURE(std::ranges::count_if(report->entries, &StatusReport::Entry::has_excuse) ==
           std::ssize(report->excuses));
    for (const StatusReport::Entry& entry : report->entries) ENSURE(entry.awaits <= 5);
    if (report->alarm) {
      const Error error = report->alarm->error.error();
      for (const int rank : error.ranks()) ENSURE(rank < 5);
    }
    if (report->motion) {
      for (const int rank : report->motion->survivors.ranks()) ENSURE(rank < 5);
    }
    return true;
  });
}

TEST_CASE("a damaged letter is refused, or has the payload that it claims") {
  for (const MessageHeader::Kind kind : {MessageHeader::kMessage, MessageHeader::kOffer,
                                         MessageHeader::kChunk, MessageHeader::kAbort}) {
    Bytes sound;
    append(sound, bytes_of(MessageHeader{
                      .count = 4, .payload_bytes = 16, .kind = kind, .type = DType::f32}));
    sound.resize(sound.size() + 16);
    fuzz_parser(sound, [](const Bytes& bytes) {
      std::span<const std::byte> payload = bytes;
      const auto letter = take_letter(payload);
      if (!letter) return false;
      ENSURE(letter->payload_bytes == payload.size() && letter->key_bytes <= payload.size());
      ENSURE(letter->kind <= MessageHeader::kProbe && is_known(letter->type));
      ENSURE(letter->kind != MessageHeader::kMessage ||
             letter->count == payload.size() / element_size(letter->type));
      return true;
    });
  }
}

}  // namespace yoke::detail
