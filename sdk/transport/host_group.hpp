// The ranks of one communicator on one host, joined through a board.
#pragma once

#include <optional>
#include <vector>

#include "bootstrap/launcher.hpp"
#include "transport/board.hpp"
#include "transport/endpoint.hpp"

namespace yoke::detail {

class HostGroup {
 public:
  // Collective. When it returns, every rank has mapped the board and started its pulse. A failure
  // on one rank fails all.
  HostGroup(Launcher& launcher, Seconds timeout);
  HostGroup(const HostGroup&) = delete;
  HostGroup& operator=(const HostGroup&) = delete;
  ~HostGroup();

  int rank() const { return rank_; }
  int size() const { return static_cast<int>(addresses_.size()); }
  const Board& board() const { return *board_; }
  const std::vector<Address>& addresses() const { return addresses_; }
  // Whether this rank has to share its processor with others.
  bool crowded() const { return crowded_; }
  // Whether this is a forked child's copy, which must leave the board alone.
  bool inherited() const { return joined_.inherited(); }

 private:
  void join(Launcher& launcher, Seconds timeout);
  void leave() noexcept;

  int rank_;
  std::vector<Address> addresses_;
  std::optional<Board> board_;
  bool crowded_ = false;
  ProcessMark joined_;
};

}  // namespace yoke::detail
