// Settings from the environment.
#pragma once

#include <chrono>
#include <optional>
#include <span>
#include <string>

namespace yoke::detail {

using Seconds = std::chrono::duration<double>;

// Returns the variable without surrounding white space. An empty one counts as unset.
std::optional<std::string> read_setting(const char* name);

// Throws `invalid_argument` unless the variable is a number from `least` to `most`.
int number_setting(const char* name, int least, int most);

// Returns YOKE_TIMEOUT, which is how long a rank waits for another.
Seconds timeout_setting();

// Returns the index of the variable's value among `choices`, whatever its case, or 0 if it is
// unset. Throws `invalid_argument` for any other value.
std::size_t choice_setting(const char* name, std::span<const char* const> choices);

}  // namespace yoke::detail
