// The memory that a process has, with its share of what it shares.
#pragma once

#include <fstream>
#include <stdexcept>
#include <string>

inline double proportional_bytes() {
  std::ifstream totals("/proc/self/smaps_rollup");
  for (std::string word; totals >> word && word != "Pss:";) {
  }
  double kibibytes = 0;
  if (!(totals >> kibibytes)) throw std::runtime_error("/proc/self/smaps_rollup has no Pss");
  return kibibytes * 1024;
}
