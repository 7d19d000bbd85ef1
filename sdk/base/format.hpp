// Includes fmt::format from the lightest header that has it.
#pragma once

#include <fmt/core.h>

#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif

namespace yoke::detail {

template <class Checked>
fmt::string_view text_of(const Checked& format) {
#if FMT_VERSION >= 100000
  return format.get();
#else
  return format;
#endif
}

}  // namespace yoke::detail
