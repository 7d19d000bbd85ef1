#include "collective/workspace.hpp"

namespace yoke::detail {

Workspace::Workspace(std::unique_ptr<Launcher> launcher, Seconds timeout, Driver& device)
    : team(std::move(launcher), timeout),
      borrower(team.group().addresses(), timeout),
      driver(device) {
  borrowed.reserve(2 * static_cast<std::size_t>(team.size()));
}

std::byte* Workspace::scratch() {
  scratch_.resize(team.capacity());
  return scratch_.data();
}

}  // namespace yoke::detail
