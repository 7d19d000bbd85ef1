// A generator's state as a file. docs/random.md has the format.
#pragma once

#include <cstdint>
#include <string>

namespace yoke::detail {

struct SavedState {
  std::uint64_t seed;
  std::uint64_t offset;
};

void save_state(const std::string& path, SavedState state);
// Throws `invalid_argument`, with the file and the cause, if the file is truncated or corrupt.
SavedState load_state(const std::string& path);

}  // namespace yoke::detail
