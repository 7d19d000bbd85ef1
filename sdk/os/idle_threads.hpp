// Asking the kernel whether any thread of this process can still do something.
#pragma once

#include <sys/types.h>

#include <set>

namespace yoke::detail {

// Whether all threads but the caller and `blocked` will stay asleep until another of this process
// wakes them. Threads that only serve a library's sockets don't count. False if it can't be told.
bool other_threads_are_idle(const std::set<pid_t>& blocked);

// The kernel's id for the calling thread, without a system call after the first.
pid_t own_thread_id();

}  // namespace yoke::detail
