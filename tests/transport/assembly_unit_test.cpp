#include "transport/net/assembly.hpp"

#include <random>

#include "support/catch.hpp"
#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;
using detail::Assembly;
using detail::Packet;
using detail::PacketHeader;

namespace {

Data message_of(std::size_t payload_bytes, std::uint32_t claimed_bytes) {
  Data message = random_elements(DType::u8, sizeof(PacketHeader) + payload_bytes, 1);
  std::memcpy(message.data() + offsetof(PacketHeader, bytes), &claimed_bytes, sizeof claimed_bytes);
  return message;
}

}  // namespace

TEST_CASE("a packet is put together from pieces in any order") {
  const Data message = message_of(1000, 1000);
  const std::span whole(message);
  Assembly assembly;
  for (const auto [offset, bytes] : {std::array{0, 64}, {564, 500}, {64, 500}}) {
    assembly.add(offset, whole.subspan(offset, bytes));
  }
  REQUIRE(std::ranges::equal(assembly.take().whole(), message));
  REQUIRE(!assembly.take());
}

TEST_CASE("pieces that aren't what their header says make no packet") {
  std::mt19937 random(1);
  Assembly assembly;
  for (int round = 0; round < 2000; ++round) {
    const std::size_t bytes = random() % 20;
    const std::uint32_t claimed = random() % 4 == 0 ? random() : random() % 20;
    const Data message = message_of(bytes, claimed);
    const std::size_t cut = random() % 2 == 0 ? random() % message.size() : sizeof(PacketHeader);
    const std::size_t slip = random() % 4 == 0 ? 1 + random() : 0;
    assembly.add(0, std::span(message).first(cut));
    assembly.add(cut + slip, std::span(message).subspan(cut));
    const bool sound = claimed == bytes && slip == 0 && (cut == 0 || cut >= sizeof(PacketHeader));
    REQUIRE(static_cast<bool>(assembly.take()) == sound);
  }
}
