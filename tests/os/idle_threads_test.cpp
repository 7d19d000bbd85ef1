// Which sleeping threads may yet do something, and so rule out a deadlock.
#include "os/idle_threads.hpp"

#include <pthread.h>
#include <semaphore.h>

#include <future>
#include <mutex>
#include <thread>

#include "support/catch.hpp"
#include "support/memory.hpp"

namespace yoke::detail {
namespace {

// Runs `sleep` on a thread of that name, looks at the process, and calls `wake`.
bool is_idle_beside(const char* name, const std::function<void()>& sleep,
                    const std::function<void()>& wake) {
  std::jthread thread(sleep);
  pthread_setname_np(thread.native_handle(), name);
  test::wait_until(test::other_threads_are_asleep);
  const bool idle = other_threads_are_idle({});
  wake();
  return idle;
}

}  // namespace

TEST_CASE("a thread is idle if it waits for another, but not for a mutex or a time") {
  test::skip_beside_tsans_thread();
  sem_t woken;
  sem_init(&woken, 0, 0);
  REQUIRE(is_idle_beside("worker", [&] { sem_wait(&woken); }, [&] { sem_post(&woken); }));

  std::mutex mutex;
  mutex.lock();
  REQUIRE_FALSE(is_idle_beside(
      "worker", [&] { const std::lock_guard lock(mutex); }, [&] { mutex.unlock(); }));

  for (const char* name : {"worker", "async", "async_loader", "yoke-networking"}) {
    INFO(name);
    std::promise<void> timed;
    REQUIRE_FALSE(is_idle_beside(
        name, [&] { timed.get_future().wait_for(std::chrono::hours(1)); },
        [&] { timed.set_value(); }));
  }
}

}  // namespace yoke::detail
