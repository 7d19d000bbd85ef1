// Telling a forked child from the process that made an object, and keeping its mutexes usable.
#pragma once

#include <pthread.h>

#include <atomic>

namespace yoke::detail {

// This counter starts at 1, and rises in the child of every fork.
extern std::atomic<unsigned> fork_generation;

// Remembers which process called `set`.
class ProcessMark {
 public:
  void set() { generation_.store(fork_generation.load(std::memory_order_relaxed)); }
  bool is_set() const { return generation_.load(std::memory_order_acquire) != 0; }
  // Returns whether `set` was called by an ancestor, before the fork that made this process.
  bool inherited() const {
    const unsigned generation = generation_.load(std::memory_order_relaxed);
    return generation != 0 && generation != fork_generation.load(std::memory_order_relaxed);
  }

 private:
  std::atomic<unsigned> generation_{0};
};

// Makes every fork hold a mutex, so that no child inherits it from another thread locked. The
// argument is a lambda without captures that returns the mutex's address. Call it once for each.
template <class FindMutex>
void lock_during_forks(FindMutex /*find*/) {
  const auto unlock = [] { FindMutex()()->unlock(); };
  pthread_atfork([] { FindMutex()()->lock(); }, unlock, unlock);
}

}  // namespace yoke::detail
