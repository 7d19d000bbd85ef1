// Writes text as a JSON string.
#pragma once

#include <string>
#include <string_view>

namespace yoke::detail {

// The result includes the quotation marks. Bytes that aren't UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace yoke::detail
