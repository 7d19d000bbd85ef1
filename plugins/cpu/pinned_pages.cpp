#include "cpu/pinned_pages.hpp"

#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <string>

namespace yoke::cpu {
namespace {

bool kernel_counts_any() {
  std::ifstream status("/proc/self/status");
  int zeros = 0;
  for (std::string word; status >> word;) {
    if ((word == "VmLck:" || word == "VmPin:") && status >> word && word == "0") ++zeros;
  }
  return zeros != 2;
}

// Terminals don't count, nor does the family of /dev/null.
bool is_driver(const std::filesystem::path& descriptor) {
  constexpr std::array<unsigned, 4> kHarmless = {MEM_MAJOR, TTY_MAJOR, TTYAUX_MAJOR,
                                                 UNIX98_PTY_SLAVE_MAJOR};
  struct stat file {};
  return stat(descriptor.c_str(), &file) == 0 && S_ISCHR(file.st_mode) &&
         std::ranges::count(kHarmless, major(file.st_rdev)) == 0;
}

}  // namespace

bool may_have_pinned_pages() {
  std::error_code error;
  for (std::filesystem::directory_iterator entry("/proc/self/fd", error);
       !error && entry != end(entry); entry.increment(error)) {
    if (is_driver(entry->path())) return true;
  }
  return error || kernel_counts_any();
}

}  // namespace yoke::cpu
