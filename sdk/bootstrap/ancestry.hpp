// Which of several nested launchers started this process. Each passes on the variables of those
// outside it, so the environment alone doesn't say.
#pragma once

#include <climits>
#include <initializer_list>
#include <map>
#include <string>
#include <vector>

namespace yoke::detail {

class Ancestry {
 public:
  // The distance of a variable that isn't set.
  static constexpr int kAbsent = INT_MAX;

  // Reads the environments with which this process and its ancestors began, as far as it may.
  Ancestry();

  // How many of those processes, from this one up, had the present values of all these variables.
  // So an inner launcher's distance is smaller than an outer one's, and never larger where some
  // ancestors can't be read. The first variable is the one that the launcher always sets.
  int distance(std::initializer_list<const char*> variables) const;

 private:
  using Environment = std::map<std::string, std::string>;
  std::vector<Environment> environments_;
};

}  // namespace yoke::detail
