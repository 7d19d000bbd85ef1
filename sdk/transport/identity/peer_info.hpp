// What each process tells the others as they join. Anyone who can read the launcher's store can
// read it, so it holds no secret.
#pragma once

#include <sched.h>

#include "transport/identity/keyring.hpp"

namespace yoke::detail {

// The version comes first in every version.
struct PeerInfo {
  std::uint32_t version;
  std::int32_t ranks;         // More than one if they are threads.
  std::uint64_t incarnation;  // Random, and the same for as long as the process runs.
  PublicKey public_key;
  std::uint64_t offer;  // How to fetch its file. 0 if it shares memory with nobody.
  std::uint64_t machine;
  std::uint64_t network;
  std::uint64_t nonce;  // Random.
  cpu_set_t processors;
};

}  // namespace yoke::detail
