// Settings from the environment.
#pragma once

#include <chrono>
#include <optional>
#include <string>

namespace yoke::detail {

using Seconds = std::chrono::duration<double>;

// The variable without surrounding white space. An empty one counts as unset.
std::optional<std::string> read_setting(const char* name);

// YOKE_TIMEOUT: how long a rank waits for another.
Seconds timeout_setting();

}  // namespace yoke::detail
