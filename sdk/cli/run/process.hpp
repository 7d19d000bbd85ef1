// Starting processes, and ending them.
#pragma once

#include <sched.h>
#include <sys/types.h>

#include <csignal>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "os/process.hpp"

namespace yoke::cli {

using detail::describe_end;
using detail::make_pipe;
using detail::Pipe;

// The state that a rank inherits, as if the user had started it directly.
struct InheritedState {
  sigset_t signal_mask;
  // This is the user's process group. It is 0 if that is outside this PID namespace, and the
  // supervisor then stays in it.
  pid_t group;
};

struct Launch {
  std::vector<std::string> command;
  std::map<std::string, std::string> variables;
  std::optional<cpu_set_t> processors;
  InheritedState inherited;
  bool reads_input;
  bool leads_group;  // If this is false, the process joins the user's process group.
  int output;
  int errors;
};

struct Started {
  pid_t pid;
  int error;  // This is the errno if the program could not be run, and otherwise 0.
};
// The child is killed if this process dies. No other thread of the caller may use the environment.
Started start_process(const Launch& launch);

// Returns the exit code, or 128 plus the signal, as a shell does.
int exit_status_of(int wait_status);

// Makes descendants whose parent has ended this process's children.
void adopt_orphans();
// Kills and reaps every descendant of a process that adopts orphans.
void end_descendants();
// Does the same for its children in that process group, and for theirs.
void end_children_in(pid_t group);

}  // namespace yoke::cli
