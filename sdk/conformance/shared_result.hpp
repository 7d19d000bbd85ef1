// What the processes of an isolated run report to their parent. It lies in shared memory, so it
// survives a crash.
#pragma once

#include <array>
#include <atomic>

#include "conformance/isolated_run.hpp"

namespace yoke::conformance {

struct SharedResult {
  using Text = std::array<char, 2048>;

  std::atomic<bool> claimed;  // The first process to give a verdict sets this.
  std::atomic<bool> written;  // That process sets this when it has written the verdict.
  Verdict verdict;
  Text expected;
  Text happened;

  // This points to a literal, which has the same address in every process.
  std::atomic<const char*> last_hook;
  Text doing;

  // `inspect_plugin` reads the remaining fields.
  bool unknown_name;
  Text name;
  std::array<char, 4096> path;
  int device_count;
  std::array<bool, 1024> first_of_kind;
};

}  // namespace yoke::conformance
