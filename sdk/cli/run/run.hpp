// `yoke run`
#pragma once

#include <unistd.h>

#include <string>
#include <vector>

namespace yoke::cli {

struct RunOptions {
  int ranks = 1;
  bool keep_going = false;
  int respawns = 0;
  bool bind = true;
  std::vector<std::string> command;
  int output = STDOUT_FILENO;  // Where the ranks' standard output goes.
};

// Runs the job and returns the status to exit with. The caller has one thread, and exits next.
int run_job(const RunOptions& options);

// Returns the path of this program's executable.
std::string own_executable();

}  // namespace yoke::cli
