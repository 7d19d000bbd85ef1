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

// What a rank gets as if the user had started it.
struct Inheritance {
  sigset_t signal_mask;
  pid_t group;  // The user's. 0 if it is outside this PID namespace, and is then the parent's too.
};

struct Launch {
  std::vector<std::string> command;
  std::map<std::string, std::string> variables;
  std::optional<cpu_set_t> processors;
  Inheritance inheritance;
  bool reads_input;
  bool leads_group;  // Otherwise it joins the user's.
  int output;
  int errors;
};

struct Started {
  pid_t pid;
  int error;  // The errno of a program that could not be run, or 0.
};
// The child is killed if this process dies. The caller has one thread.
Started start_process(const Launch& launch);

// From a wait status: the exit code, or 128 plus the signal, as in a shell.
int exit_status_of(int wait_status);

// Makes descendants whose parent has ended this process's children.
void adopt_orphans();
// Kills and reaps every descendant of a process that adopts orphans.
void end_descendants();

}  // namespace yoke::cli
