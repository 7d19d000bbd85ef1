// Finds which of several nested launchers started this process. Each launcher passes on the
// variables of the ones outside it, so this process's environment alone doesn't say.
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

  // Reads the initial environments of this process and its ancestors, as far as permissions allow.
  Ancestry();

  // Counts the processes, from this one upwards, that started with the present values of all
  // `variables`. An inner launcher's distance is thus smaller than an outer one's, or equal if some
  // ancestors can't be read. The first variable must be one that the launcher always sets.
  int distance(std::initializer_list<const char*> variables) const;

 private:
  using Environment = std::map<std::string, std::string>;
  std::vector<Environment> environments_;
};

}  // namespace yoke::detail
