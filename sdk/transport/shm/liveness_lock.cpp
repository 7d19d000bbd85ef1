#include "transport/shm/liveness_lock.hpp"

#include <linux/futex.h>

#include <atomic>

#include "base/fail.hpp"
#include "os/thread.hpp"

namespace yoke::detail {
namespace {

// The kernel marks no more than ROBUST_LIST_LIMIT mutexes of a dying thread.
constexpr int kMostLocks = 2000;
std::atomic<int> locks_held{0};

DedicatedThread& holder() {
  static auto* const thread = new DedicatedThread("yoke-alive");
  return *thread;
}

}  // namespace

void LivenessLock::acquire() {
  DedicatedThread& thread = holder();
  if (++locks_held > kMostLocks) {
    --locks_held;
    fail(ErrorCode::failed_precondition,
         "a process can have {} communicators from its environment at once", kMostLocks);
  }
  pthread_mutexattr_t attributes;
  pthread_mutexattr_init(&attributes);
  pthread_mutexattr_setpshared(&attributes, PTHREAD_PROCESS_SHARED);
  // Where this is refused, as under an emulator, a dead rank is found by its timeout.
  pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
  if (pthread_mutex_init(&mutex_, &attributes) != 0) {
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_STALLED);
    pthread_mutex_init(&mutex_, &attributes);
  }
  pthread_mutexattr_destroy(&attributes);
  // Nobody else ever locks it, so this succeeds.
  thread.run([this] { [[maybe_unused]] const int result = pthread_mutex_trylock(&mutex_); });
}

void LivenessLock::release() noexcept {
  holder().run([this] { pthread_mutex_unlock(&mutex_); });
  --locks_held;
}

LivenessLock::State LivenessLock::state() const {
  // Reading glibc's futex word, unlike trying the lock, leaves the mark for every other rank.
  const auto word = static_cast<unsigned>(__atomic_load_n(&mutex_.__data.__lock, __ATOMIC_SEQ_CST));
  if ((word & FUTEX_OWNER_DIED) != 0) return State::dead;
  return (word & FUTEX_TID_MASK) != 0 ? State::alive : State::released;
}

}  // namespace yoke::detail
