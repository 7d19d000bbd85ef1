// How a collective across hosts waits, and when it gives up.
#pragma once

#include <functional>

#include "membership/group.hpp"
#include "membership/wait.hpp"

namespace yoke::detail {

// For one thread at a time.
class Vigil {
 public:
  static constexpr int kAnyone = -1;

  // `header` is that of the call under way, and outlives this.
  Vigil(Group& group, const Signature& header) : group_(group), header_(header) {}

  // Returns when `met` does true, which `rank` is to bring about. Otherwise throws the
  // communicator's error.
  template <class Condition>
  void wait(int rank, const Condition& met) {
    if (!wait_briefly(group_.commons().crowded(), met)) sleep(rank, std::cref(met));
  }

 private:
  void sleep(int rank, const std::function<bool()>& met);
  bool has_ended(int rank) const;
  void audit(int rank, bool ended, Seconds waited);

  Group& group_;
  const Signature& header_;
};

}  // namespace yoke::detail
