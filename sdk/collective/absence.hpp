// What a collective does when local ranks keep it waiting.
#pragma once

#include "membership/group.hpp"

namespace yoke::detail {

struct Absence {
  LocalRankSet absent;  // The ranks that it waits for.
  LocalRankSet lost;    // The ranks that have gone although it needs them.
  Seconds waited;
  Seconds timeout;
};

// Publishes a loss or a timeout if there is one. `call` is such as `all_reduce #12 on "world"`.
inline void judge_absence(Group& group, const std::string& call, const Absence& absence) {
  const Ranks absent = group.ranks.ranks_of(absence.absent);
  if (!absence.lost.empty()) {
    group.errors.publish_loss(call, group.ranks.ranks_of(absence.lost));
  } else if (absence.waited >= absence.timeout) {
    group.errors.publish_timeout(call, absent);
  }
  if (absence.waited >= absence.timeout / 2)
    group.view.note_wait(WaitingIn::collective, absent, absence.waited);
}

}  // namespace yoke::detail
