// As the user sees things, a keyed send whose receive was made first is matched. So before sends
// are withdrawn, their peers get a moment to read them.
#pragma once

#include "p2p/protocol.hpp"

namespace yoke::detail {

// A peer that has let that moment pass is stalled, and nobody waits for it again until it has read
// something. Callers hold the engine's lock, but may let go of it between calls.
class Flusher {
 public:
  // For each peer, the number of the last message that it has to read.
  using Targets = std::map<int, std::uint64_t>;

  explicit Flusher(Protocol& protocol) : protocol_(protocol), group_(protocol.group) {}

  // Leaves out the receives, and the peers that need not be waited for.
  Targets start(std::span<KeyedTransfer* const> transfers);
  // Whether the peer has read that far, or has no keyed receive that could match a send.
  bool is_done(int peer, std::uint64_t target);
  void give_up(int peer, std::uint64_t target);

 private:
  std::uint64_t progress_of(int peer);
  bool is_stalled(int peer);

  Protocol& protocol_;
  Group& group_;
  std::map<int, std::uint64_t> stalled_;  // Each has its progress at the time.
};

}  // namespace yoke::detail
