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
  std::string expected;  // This is set only for a failure.
  std::string happened;  // This also says why a rule was skipped or met a default.
  std::string output;    // This is the end of what the plugin printed.
  double seconds;
};

Result run_isolated(const Rule& rule, const std::string& path, int device, detail::Seconds limit);

// What the first rule learns about the plugin by loading it.
struct PluginInventory {
  Result result;
  std::string name;
  std::string path;
  int device_count = 0;
  std::vector<int> devices;  // Of devices with the same name and tables, only the first is listed.
};

// `plugin` is a name or a path. Throws `invalid_argument` if no plugin has that name.
PluginInventory inspect_plugin(const std::string& plugin, detail::Seconds limit);

}  // namespace yoke::conformance
