// A newcomer's part in `grow`.
#pragma once

#include "membership/admission.hpp"

namespace yoke::detail {

// Throws if no rank is left to admit this process. It `is_idle` between attempts.
using CheckRunning = std::function<void(bool is_idle)>;

// Takes part in one attempt after another, until the running ranks have admitted this process. With
// a `check` it waits for as long as that passes, and otherwise for the member's timeout.
std::shared_ptr<Group> await_admission(KeyValueStore& store, const Attempt::Member& member,
                                       const CheckRunning& check = nullptr);

}  // namespace yoke::detail
