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

// Works like fork, but the child is killed when the calling thread ends.
pid_t fork_bound_child();

// Turns a wait status into a text such as "exited with status 3" or "was killed by SIGSEGV".
std::string describe_end(int wait_status);

}  // namespace yoke::detail
