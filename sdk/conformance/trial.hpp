// Runs a rule in a child process, so that a crash or a hang is only that rule's failure. The caller
// has one thread and has loaded no plugin.
#pragma once

#include <string>

#include "base/settings.hpp"
#include "conformance/rule.hpp"

namespace yoke::conformance {

// `skipped` is for a rule that this device or machine gives no way to try.
enum class Verdict { pass, fail, default_used, skipped };

struct Result {
  const Rule* rule;
  int device;
  Verdict verdict;
  std::string expected;  // Of a failure.
  std::string happened;  // Also why a rule was skipped or met a default.
  std::string output;    // The end of what the plugin printed.
  double seconds;
};

Result run_trial(const Rule& rule, const std::string& path, int device, detail::Seconds limit);

// What the first rule learns.
struct Survey {
  Result result;
  std::string name;
  std::string path;
  int device_count = 0;
  std::vector<int> devices;  // The first of each kind: of those with the same name and tables.
};

// `plugin` is a name or a path. Throws `invalid_argument` if no plugin has that name.
Survey survey(const std::string& plugin, detail::Seconds limit);

}  // namespace yoke::conformance
