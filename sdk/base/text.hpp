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
// The pieces between separators, trimmed, without the empty ones.
std::vector<std::string> split(std::string_view text, char separator);

// A whole decimal number and nothing else.
std::optional<std::int64_t> parse_integer(std::string_view text);
// "4096", "64K", "1.5 GiB". Every unit is a power of 1024.
std::optional<std::uint64_t> parse_bytes(std::string_view text);

// "12 B", "1.5 MiB".
std::string format_bytes(std::uint64_t bytes);
// "a", "a and b", "a, b and c".
std::string format_list(std::span<const std::string> items);
// "rank 2", "ranks 0 and 1", "ranks 0-5 and 7", from ascending ranks.
std::string format_ranks(std::span<const int> ranks);

// At most `limit` bytes: the text's start and end, with "..." for the middle that doesn't fit. By
// default that suits a name within a message, which must leave room for the cause.
std::string abridge(std::string_view text, std::size_t limit = 160);
// Fills a fixed field, and abridges a text that doesn't fit. Allocates nothing.
void store_text(std::span<char> field, std::string_view text);
// Reads a fixed field, which needn't end with a NUL.
std::string load_text(std::span<const char> field);

}  // namespace yoke::detail
