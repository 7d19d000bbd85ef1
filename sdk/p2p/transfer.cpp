#include "p2p/transfer.hpp"

#include "base/format.hpp"
#include "base/text.hpp"
#include "runtime/copy.hpp"

namespace yoke::detail {

void move_overlapping(const Transfer& receive, const Transfer& send) {
  if (receive.buffer.address == send.buffer.address) return;
  const std::size_t bytes = send.bytes();
  const bool backward = receive.range().begin > send.range().begin;
  std::vector<std::byte> stage(std::min(bytes, kMiB));
  for (std::size_t done = 0; done < bytes; done += stage.size()) {
    const std::size_t length = std::min(stage.size(), bytes - done);
    const std::size_t at = backward ? bytes - done - length : done;
    copy(PointerInfo{stage.data()}, send.buffer + at, length);
    copy(receive.buffer + at, PointerInfo{stage.data()}, length);
  }
}

std::string describe_transfer(const Transfer& transfer, const std::string& communicator) {
  const std::string peer =
      transfer.peer == kAnySource ? "any rank" : fmt::format("rank {}", transfer.peer);
  if (transfer.keyed == nullptr) {
    return fmt::format("{} {} with tag {} on \"{}\"", transfer.sends ? "send to" : "recv from",
                       peer, transfer.tag, communicator);
  }
  return fmt::format("{} {} with key \"{}\" in step {} on \"{}\"",
                     transfer.sends ? "post to" : "recv from", peer, abridge(transfer.keyed->key),
                     transfer.tag, communicator);
}

}  // namespace yoke::detail
