// The log goes to standard error, and is silent unless YOKE_LOG names a level.
#pragma once

#include <string_view>

#include "base/format.hpp"

namespace yoke::detail {

enum class Level { trace, debug, info, warning, error };

bool log_enabled(Level level) noexcept;
void log_formatted(Level level, fmt::string_view format, fmt::format_args values) noexcept;

template <class... Values>
void log(Level level, fmt::format_string<Values...> format, Values&&... values) noexcept {
  if (log_enabled(level)) log_formatted(level, text_of(format), fmt::make_format_args(values...));
}

}  // namespace yoke::detail
