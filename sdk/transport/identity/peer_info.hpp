// What each process tells the others as they join. Anyone who can read the launcher's store can
// read it, so it holds no secret.
#pragma once

#include <sched.h>

#include "os/cpu_quota.hpp"
#include "transport/identity/keyring.hpp"

namespace yoke::detail {

// It rises with any change to what ranks write for each other, and comes first in every version.
inline constexpr std::uint32_t kWireVersion = 3;

// What a process's ranks can offer to a backend other than the host's.
enum class DeviceUse : std::uint32_t {
  never,     // The communicator is internal, and YOKE_BACKEND doesn't apply to it.
  unfit,     // None of their devices has the hooks.
  fit,       // Some device has them.
  deferred,  // They take their devices from the first call on device memory.
};

struct PeerInfo {
  std::uint32_t version;
  std::int32_t ranks;         // A process has several ranks if they are threads.
  std::uint64_t incarnation;  // It is random, and the same for as long as the process runs.
  PublicKey public_key;
  std::uint64_t arena;    // The id by which others fetch its arena, or 0 if it shares no memory.
  std::uint64_t machine;  // Processes of one kernel share this, whatever their containers.
  std::uint64_t network;  // So do those of one network namespace. Either is 0 if it is unknown.
  std::uint64_t nonce;    // It is random, and that of process 0 is the job's id.
  std::uint32_t tuning;
  std::uint32_t algorithm;
  std::uint32_t backend;  // YOKE_BACKEND.
  DeviceUse device_use;
  cpu_set_t processors;
  CpuQuota quota;
};

std::uint64_t random_word();
// These two are as in a PeerInfo.
std::uint64_t own_incarnation();
std::uint64_t own_network();
// It leaves the key, the arena and the settings blank.
PeerInfo own_peer_info(int ranks);

}  // namespace yoke::detail
