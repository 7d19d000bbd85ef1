#include "os/fork.hpp"

#include <pthread.h>

namespace yoke::detail {

constinit std::atomic<unsigned> fork_generation{1};

namespace {

__attribute__((constructor)) void count_forks() {
  pthread_atfork(nullptr, nullptr, [] { ++fork_generation; });
}

}  // namespace
}  // namespace yoke::detail
