#include "base/settings.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>

#include "base/fail.hpp"
#include "base/float_mode.hpp"
#include "base/text.hpp"

namespace yoke::detail {

std::optional<std::string> read_setting(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || trim(value).empty()) return std::nullopt;
  return std::string(trim(value));
}

int number_setting(const char* name, int least, int most) {
  const std::string text = read_setting(name).value_or("");
  const auto number = parse_integer(text);
  if (!number || *number < least || *number > most) {
    fail(ErrorCode::invalid_argument, "{} is \"{}\", but must be from {} to {}", name, text, least,
         most);
  }
  return static_cast<int>(*number);
}

Seconds timeout_setting() {
  const auto text = read_setting("YOKE_TIMEOUT");
  if (!text) return Seconds(600);
  const StandardFloatMode mode;
  double seconds = 0;
  const char* end = text->data() + text->size();
  const auto parsed = std::from_chars(text->data(), end, seconds);
  if (parsed.ec != std::errc() || parsed.ptr != end || !(seconds > 0)) {
    fail(ErrorCode::invalid_argument,
         "YOKE_TIMEOUT is \"{}\", but must be a positive number of seconds, such as 30 or 0.5",
         *text);
  }
  return Seconds(seconds);
}

std::size_t choice_setting(const char* name, std::span<const char* const> choices) {
  const std::string value = read_setting(name).value_or(choices.front());
  const auto found = std::find(choices.begin(), choices.end(), lower_case(value));
  if (found != choices.end()) return static_cast<std::size_t>(found - choices.begin());
  fail(ErrorCode::invalid_argument, "{} is \"{}\", but must be {} or {}", name, value,
       fmt::join(choices.first(choices.size() - 1), ", "), choices.back());
}

}  // namespace yoke::detail
