// A word in shared memory that tells others whether a process is alive.
#pragma once

#include <pthread.h>

namespace yoke::detail {

// A robust mutex that a thread of the library's holds. The kernel marks it first thing when the
// process ends. A pidfd or a socket tells only once the process's memory is torn down, which takes
// most of a second for 8 GiB, and a forked child keeps a socket open.
class LivenessLock {
 public:
  void acquire();
  // This must come before the memory is unmapped.
  void release() noexcept;

  enum class State { alive, released, dead };
  State state() const;

 private:
  pthread_mutex_t mutex_;
};

}  // namespace yoke::detail
