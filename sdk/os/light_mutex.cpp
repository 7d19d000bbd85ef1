#include "os/light_mutex.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

namespace yoke::detail {

void LightMutex::sleep_until_locked() {
  static constexpr timespec kLongestSleep{0, 1'000'000};
  ++waiters_;
  while (!try_lock())
    syscall(SYS_futex, &is_held_, FUTEX_WAIT_PRIVATE, 1, &kLongestSleep, nullptr, 0);
  --waiters_;
}

void LightMutex::wake_one() {
  syscall(SYS_futex, &is_held_, FUTEX_WAKE_PRIVATE, 1, nullptr, nullptr, 0);
}

}  // namespace yoke::detail
