// A newcomer's part in `grow`.
#pragma once

#include "membership/admission.hpp"

namespace yoke::detail {

// Takes part in one attempt after another, until the running ranks have admitted this process or
// its timeout has passed. `check` is called while no attempt is under way, and may throw.
std::shared_ptr<Group> await_admission(KeyValueStore& store, const Attempt::Member& member,
                                       const std::function<void()>& check = nullptr);

}  // namespace yoke::detail
