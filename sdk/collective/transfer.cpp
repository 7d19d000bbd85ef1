#include "collective/transfer.hpp"

#include "base/format.hpp"

namespace yoke::detail {

std::string describe_transfer(const Transfer& transfer, const std::string& communicator) {
  const std::string peer =
      transfer.peer == any_source ? "any rank" : fmt::format("rank {}", transfer.peer);
  if (transfer.keyed == nullptr) {
    return fmt::format("{} {} with tag {} on \"{}\"", transfer.sends ? "send to" : "recv from",
                       peer, transfer.tag, communicator);
  }
  return fmt::format("{} {} with key \"{}\" in step {} on \"{}\"",
                     transfer.sends ? "post to" : "recv from", peer, transfer.keyed->key,
                     transfer.tag, communicator);
}

}  // namespace yoke::detail
