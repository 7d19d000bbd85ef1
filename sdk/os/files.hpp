// Small files of the user's.
#pragma once

#include <string>
#include <string_view>

namespace yoke::detail {

// The first `limit` bytes at most, as UTF-8 with no byte-order mark. A file that Windows saved as
// UTF-16 is converted if it holds only ASCII.
std::string read_text_file(const std::string& path, std::size_t limit);

// Afterwards the file holds `text`, or else what it held before.
void replace_file(const std::string& path, std::string_view text);

// Returns 0 or an errno. Waits if the descriptor is non-blocking.
int write_all(int descriptor, std::string_view text);

}  // namespace yoke::detail
