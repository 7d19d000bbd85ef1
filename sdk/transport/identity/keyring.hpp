// The secrets by which the processes of a job know each other. Only public keys pass through the
// launcher, whose store others may read. Each pair of processes derives its secrets by X25519.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

namespace yoke::detail {

using PublicKey = std::array<unsigned char, 32>;
using Secret = std::array<std::uint64_t, 2>;

struct SessionKeys {
  Secret outgoing;  // It goes with each message to the peer.
  Secret incoming;

  // Takes the same time whatever `offered` is.
  bool admits(const Secret& offered) const;
};

// Any thread may call these.
const PublicKey& own_public_key();
// Accepts the key of a process that the launcher has vouched for.
void trust(const PublicKey& peer);
// Forgets the key of a process that has died.
void distrust(const PublicKey& peer);
bool is_trusted(const PublicKey& peer);
// Returns nothing for a key that isn't trusted, or isn't valid.
std::optional<SessionKeys> session_keys(const PublicKey& peer);

}  // namespace yoke::detail
