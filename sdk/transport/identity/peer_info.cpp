#include "transport/identity/peer_info.hpp"

#include <sys/stat.h>

#include <fstream>
#include <random>

#include "base/numbers.hpp"
#include "os/fork.hpp"

namespace yoke::detail {
namespace {

std::uint64_t random_word() {
  std::random_device random;
  return std::uint64_t{random()} << 32 | random();
}

}  // namespace

std::uint64_t own_incarnation() {
  static const std::uint64_t number = random_word();
  // A forked child is another incarnation.
  return (number + std::uint64_t{2} * fork_generation) | 1;
}

PeerInfo own_peer_info(int ranks) {
  PeerInfo own{};
  own.version = kWireVersion;
  own.ranks = ranks;
  own.incarnation = own_incarnation();
  own.nonce = random_word();
  std::string boot;
  if (std::ifstream("/proc/sys/kernel/random/boot_id") >> boot) own.machine = mix_text(0, boot);
  struct stat status {};
  if (own.machine != 0 && stat("/proc/thread-self/ns/net", &status) == 0)
    own.network = mix(own.machine, status.st_ino);
  sched_getaffinity(0, sizeof own.processors, &own.processors);
  return own;
}

}  // namespace yoke::detail
