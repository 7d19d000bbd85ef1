// What a trial's processes leave for the one that started them. It is shared memory, so it outlives
// a crash.
#pragma once

#include <array>
#include <atomic>

#include "conformance/trial.hpp"

namespace yoke::conformance {

struct Notebook {
  using Text = std::array<char, 2048>;

  std::atomic<bool> claimed;  // By the first process to give a verdict,
  std::atomic<bool> written;  // which has finished writing it.
  Verdict verdict;
  Text expected;
  Text happened;

  std::atomic<const char*> last_hook;  // A literal, so it is at the same address in every process.
  Text doing;

  // For the survey.
  bool unknown_name;
  Text name;
  std::array<char, 4096> path;
  int device_count;
  std::array<bool, 1024> first_of_kind;
};

}  // namespace yoke::conformance
