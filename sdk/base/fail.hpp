// Throwing errors with formatted messages.
#pragma once

#include <yoke/error.hpp>

#include <string_view>
#include <utility>

#include "base/format.hpp"

namespace yoke::detail {

[[noreturn]] void throw_formatted(ErrorCode code, fmt::string_view format, fmt::format_args values);

template <class... Values>
[[noreturn]] void fail(ErrorCode code, fmt::format_string<Values...> format, Values&&... values) {
  throw_formatted(code, text_of(format), fmt::make_format_args(values...));
}

// Throws "cannot <action>: <errno's text>".
[[noreturn]] void fail_system(std::string_view action);

// Returns the exception that is being handled, as an Error.
Error current_error();

}  // namespace yoke::detail
