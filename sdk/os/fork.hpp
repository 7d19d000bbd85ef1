// Telling a forked child from the process that made an object.
#pragma once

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

}  // namespace yoke::detail
