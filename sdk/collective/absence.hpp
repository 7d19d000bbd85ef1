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

// Publishes a loss or a timeout if there is one, and allocates nothing in a short wait. `describe`
// gives such as `all_reduce #12 on "world"`.
template <class Describe>
void judge_absence(Group& group, const Absence& absence, const Describe& describe) {
  if (absence.lost.empty() && absence.waited < absence.timeout / 2) return;
  const Ranks absent = group.ranks.ranks_of(absence.absent);
  if (!absence.lost.empty()) {
    group.errors.publish_loss(describe(), group.ranks.ranks_of(absence.lost));
  } else if (absence.waited >= absence.timeout) {
    group.errors.publish_timeout(describe(), absent);
  }
  group.view.note_wait(WaitingIn::collective, absent, absence.waited);
}

}  // namespace yoke::detail
