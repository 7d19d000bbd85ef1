#include "os/light_mutex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace yoke::detail {

void LightMutex::sleep_until_locked() {
  static constexpr timespec kLongestSleep{0, 1'000'000};
  for (;;) {
    // This stays set for a thread that gets the lock, which therefore wakes the next sleeper.
    has_sleepers_ = true;
    if (try_lock()) return;
    syscall(SYS_futex, &is_held_, FUTEX_WAIT_PRIVATE, 1, &kLongestSleep, nullptr, 0);
  }
}

void LightMutex::wake_one() {
  has_sleepers_ = false;
  syscall(SYS_futex, &is_held_, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

}  // namespace yoke::detail
