#include "collective/net/fabric.hpp"

#include "base/fail.hpp"

namespace yoke::detail {

void Fabric::consume(int from, std::size_t head_bytes, bool /*brief*/, const Use& use) {
  const std::span<const std::byte> message = receive(from);
  const std::size_t cut = std::min(head_bytes, message.size());
  use(message.first(cut), message.subspan(cut));
  release();
}

const std::byte* Fabric::receive_exactly(int from, std::size_t bytes) {
  const std::span<const std::byte> message = receive(from);
  if (message.size() != bytes) throw malformed(from);
  return message.data();
}

Error malformed(int from) {
  return {ErrorCode::system, fmt::format("a message from rank {} is malformed", from), {from}};
}

}  // namespace yoke::detail
