#include "random/state_file.hpp"

#include <yoke/random.h>

#include <algorithm>
#include <charconv>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "os/files.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kTitle = "yoke-generator";
constexpr std::uint64_t kVersion = 1;
constexpr std::size_t kLongestFile = 4096;

// The checksum uses a part of the Philox counter's range that no fill uses.
std::uint64_t checksum(SavedState state) {
  return yoke_philox(state.seed, state.offset, 1).word[0];
}

}  // namespace

void save_state(const std::string& path, SavedState state) {
  replace_file(path, fmt::format("{} {}\nseed {}\noffset {}\nchecksum {}\n", kTitle, kVersion,
                                 state.seed, state.offset, checksum(state)));
}

SavedState load_state(const std::string& path) {
  std::string text = read_text_file(path, kLongestFile);
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\r' || letter == '\n' || letter == '\t'; }, ' ');
  const std::vector<std::string> words = split(text, ' ');
  const auto refuse = [&](const std::string& cause) {
    fail(ErrorCode::invalid_argument, "cannot load a generator from {}: {}", path, cause);
  };
  std::size_t at = 0;
  const auto field = [&](const char* name) {
    if (at + 2 > words.size()) refuse(fmt::format("it is truncated: it has no {}", name));
    const std::string& digits = words[at + 1];
    std::uint64_t value = 0;
    const auto parsed = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (words[at] != name || parsed.ec != std::errc() || *parsed.ptr != '\0') {
      refuse(fmt::format("it is corrupt: `{} {}` stands where `{} NUMBER` should", words[at],
                         digits, name));
    }
    at += 2;
    return value;
  };

  if (words.empty() || words[0] != kTitle)
    refuse(fmt::format("it doesn't begin with `{}`", kTitle));
  if (const std::uint64_t version = field(kTitle); version != kVersion) {
    refuse(fmt::format("it has format version {}, and this Yoke reads only {}", version, kVersion));
  }
  SavedState state{};
  state.seed = field("seed");
  state.offset = field("offset");
  if (field("checksum") != checksum(state)) refuse("it is corrupt: the checksum is wrong");
  if (at != words.size()) refuse("it is corrupt: something follows the checksum");
  return state;
}

}  // namespace yoke::detail
