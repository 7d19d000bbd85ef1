// Pipes and child processes.
#pragma once

#include <sys/types.h>

#include <string>

#include "os/handles.hpp"

namespace yoke::detail {

struct Pipe {
  Descriptor read_end;
  Descriptor write_end;
};
Pipe make_pipe();

// Like fork, for a child that is killed when the calling thread ends.
pid_t fork_bound_child();

// From a wait status: "exited with status 3", "was killed by SIGSEGV".
std::string describe_end(int wait_status);

}  // namespace yoke::detail
