#include "transport/identity/peer_info.hpp"

#include <sys/stat.h>

#include <fstream>
#include <random>

#include "base/numbers.hpp"
#include "os/fork.hpp"

namespace yoke::detail {
namespace {

std::uint64_t own_machine() {
  std::string boot;
  return std::ifstream("/proc/sys/kernel/random/boot_id") >> boot ? mix_text(0, boot) : 0;
}

}  // namespace

std::uint64_t random_word() {
  std::random_device random;
  return std::uint64_t{random()} << 32 | random();
}

std::uint64_t own_network() {
  const std::uint64_t machine = own_machine();
  struct stat status {};
  const bool is_known = machine != 0 && stat("/proc/thread-self/ns/net", &status) == 0;
  return is_known ? mix(machine, status.st_ino) : 0;
}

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
  own.machine = own_machine();
  own.network = own_network();
  sched_getaffinity(0, sizeof own.processors, &own.processors);
  own.quota = own_cpu_quota();
  return own;
}

}  // namespace yoke::detail
