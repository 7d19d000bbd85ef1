// Asking the kernel whether any thread of this process can still do something.
#pragma once

#include <sys/types.h>

#include <set>

namespace yoke::detail {

// Returns whether all threads except the caller and `blocked` will stay asleep until another thread
// of this process wakes them. Threads that only serve a library's sockets don't count. Returns
// false if /proc doesn't say.
bool other_threads_are_idle(const std::set<pid_t>& blocked);

// Returns the kernel's id for the calling thread. Only the first call makes a system call.
pid_t own_thread_id();

}  // namespace yoke::detail
