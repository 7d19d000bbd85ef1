// What tells this process, and its machine, from others.
#pragma once

#include <cstdint>

namespace yoke::detail {

std::uint64_t random_word();
// Random, never 0, and the same for as long as the process runs.
std::uint64_t own_incarnation();
// The same for processes that one kernel runs, whatever their containers. 0 if that isn't known.
std::uint64_t own_machine();
// The same for processes that also share a network namespace. 0 if that isn't known.
std::uint64_t own_network();

}  // namespace yoke::detail
