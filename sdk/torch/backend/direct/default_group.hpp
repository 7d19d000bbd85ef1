// The group that a direct operator uses if its caller names none.
#pragma once

#include <optional>
#include <string>
#include <yoke/error.hpp>

namespace torch_yoke {

// Only PyTorch's Python knows which group is the default, so it passes each new one's name here.
YOKE_API void set_default_group_name(std::optional<std::string> name);
// Throws if there is no default group.
std::string default_group_name();

}  // namespace torch_yoke
