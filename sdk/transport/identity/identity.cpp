#include "transport/identity/identity.hpp"

#include <sys/stat.h>

#include <fstream>
#include <random>

#include "base/numbers.hpp"
#include "os/fork.hpp"

namespace yoke::detail {

std::uint64_t random_word() {
  std::random_device random;
  return std::uint64_t{random()} << 32 | random();
}

std::uint64_t own_incarnation() {
  static const std::uint64_t number = random_word();
  // A forked child is another incarnation.
  return (number + std::uint64_t{2} * fork_generation) | 1;
}

std::uint64_t own_machine() {
  std::ifstream file("/proc/sys/kernel/random/boot_id");
  std::uint64_t hash = 0;
  for (char character = 0; file.get(character);)
    hash = mix(hash, static_cast<unsigned char>(character));
  return hash;
}

std::uint64_t own_network() {
  struct stat status {};
  const std::uint64_t machine = own_machine();
  if (machine == 0 || stat("/proc/thread-self/ns/net", &status) != 0) return 0;
  return mix(machine, status.st_ino);
}

}  // namespace yoke::detail
