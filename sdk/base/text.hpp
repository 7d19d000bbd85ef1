// Reading and writing the small pieces of text in settings and messages.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace yoke::detail {

std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
// Returns the pieces between separators, trimmed, and without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

// Accepts a decimal integer with nothing before or after it.
std::optional<std::int64_t> parse_integer(std::string_view text);
// Accepts sizes such as "4096", "64K" and "1.5 GiB". Every unit is a power of 1024.
std::optional<std::uint64_t> parse_bytes(std::string_view text);

// Returns a text such as "12 B" or "1.5 MiB".
std::string format_bytes(std::uint64_t bytes);
// Returns "a", "a and b" or "a, b and c".
std::string format_list(std::span<const std::string> items);
// Returns a text such as "rank 2" or "ranks 0-5 and 7". The ranks must ascend.
std::string format_ranks(std::span<const int> ranks);

// Shortens a text to at most `limit` bytes by replacing its middle with "...". The default suits a
// name within an error message, which must leave room for the cause.
std::string abridge(std::string_view text, std::size_t limit = 160);
// Fills a fixed field, and abridges a text that doesn't fit. Allocates nothing.
void store_text(std::span<char> field, std::string_view text);
// Reads a fixed field, which needn't end with a NUL.
std::string load_text(std::span<const char> field);

}  // namespace yoke::detail
