// Checks that ranks have built the same thing. These are collective. An error of theirs comes to
// all ranks alike, and doesn't stick to the communicator.
#pragma once

#include <yoke/communicator.hpp>

#include <span>

namespace yoke::detail {

// Runs `work`, which makes no collective call. If it throws on any rank, all throw the first such
// error. `call` is such as "distribute".
void succeed_together(Communicator& communicator, const char* call,
                      const std::function<void()>& work);

// Throws `mismatch`, with the first item that differs, unless all ranks have the same list. Items
// are called `noun`, and counted from 0.
void require_same(Communicator& communicator, const char* call, const char* noun,
                  std::span<const std::string> items);

}  // namespace yoke::detail
