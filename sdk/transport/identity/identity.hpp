// What tells this process, and its machine, from others.
#pragma once

#include <cstdint>

namespace yoke::detail {

std::uint64_t random_word();
// It is random, never 0, and the same for as long as the process runs.
std::uint64_t own_incarnation();
// It is the same for all processes of one kernel, whatever their containers, or 0 if unknown.
std::uint64_t own_machine();
// It is the same for processes that also share a network namespace, or 0 if unknown.
std::uint64_t own_network();

}  // namespace yoke::detail
