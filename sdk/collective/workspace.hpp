// What an algorithm works with.
#pragma once

#include <cstring>

#include "collective/team.hpp"
#include "runtime/copy.hpp"
#include "transport/borrower.hpp"

namespace yoke::detail {

class Workspace {
 public:
  // Collective.
  Workspace(std::unique_ptr<Launcher> launcher, Seconds timeout, Driver& device);

  // Copies between a user's memory and the board.
  static void read(std::byte* to, const Place& from, std::size_t bytes) {
    if (!from.host_addressable) {
      copy(Place{to}, from, bytes);
    } else if (bytes != 0) {
      std::memcpy(to, from.address, bytes);
    }
  }
  static void write(const Place& to, const std::byte* from, std::size_t bytes) {
    if (!to.host_addressable) {
      copy(to, Place{const_cast<std::byte*>(from)}, bytes);
    } else if (bytes != 0) {
      std::memcpy(to.address, from, bytes);
    }
  }

  // Host memory of a slot's size, for data that the host can't address where it is.
  std::byte* scratch();

  Team team;
  Borrower borrower;
  std::vector<Borrowed> borrowed;  // What the current call reads.
  Driver& driver;

 private:
  std::vector<std::byte> scratch_;
};

}  // namespace yoke::detail
