// `yoke conform`
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace yoke::cli {

struct ConformOptions {
  std::string plugin;              // A name or a path.
  std::vector<std::string> rules;  // Ids, or what comes before their dot. Empty for all.
  std::optional<int> device;
  int timeout = 60;  // Seconds for each rule.
  bool list = false;
  bool json = false;
  std::string junit;  // A file.
};

// Returns the status to exit with, which is 1 if a rule failed.
int conform(const ConformOptions& options);

}  // namespace yoke::cli
