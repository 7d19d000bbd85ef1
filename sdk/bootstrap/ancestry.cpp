#include "bootstrap/ancestry.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>

#include "base/settings.hpp"

namespace yoke::detail {
namespace {

// Returns the parent's id, which is "0" for the init process, or an empty text if it can't be read.
std::string parent_of(const std::string& process) {
  std::ifstream status("/proc/" + process + "/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with("PPid:\t")) return line.substr(line.find('\t') + 1);
  }
  return {};
}

}  // namespace

Ancestry::Ancestry() {
  for (std::string process = "self"; !process.empty(); process = parent_of(process)) {
    std::ifstream file("/proc/" + process + "/environ");
    if (!file) break;
    Environment& environment = environments_.emplace_back();
    for (std::string entry; std::getline(file, entry, '\0');) {
      const std::size_t equals = entry.find('=');
      environment.emplace(entry.substr(0, equals), entry.substr(equals + 1));
    }
  }
}

int Ancestry::distance(std::initializer_list<const char*> variables) const {
  if (!read_setting(*variables.begin())) return kAbsent;
  const auto differs = [&](const Environment& environment) {
    return std::ranges::any_of(variables, [&](const char* name) {
      const char* value = std::getenv(name);
      const auto found = environment.find(name);
      return value != nullptr && (found == environment.end() || found->second != value);
    });
  };
  const auto count = std::ranges::find_if(environments_, differs) - environments_.begin();
  // A variable that this process has set itself, as MPI_Init does without a launcher, counts as
  // more distant than any launcher's.
  return count == 0 ? kAbsent - 1 : static_cast<int>(count);
}

}  // namespace yoke::detail
