// Settings from the environment.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace yoke::detail {

using Seconds = std::chrono::duration<double>;

// The variable without surrounding white space. An empty one counts as unset.
std::optional<std::string> read_setting(const char* name);

// Throws `invalid_argument` unless the variable is a number from `least` to `most`.
int number_setting(const char* name, int least, int most);

// YOKE_TIMEOUT: how long a rank waits for another.
Seconds timeout_setting();

}  // namespace yoke::detail
