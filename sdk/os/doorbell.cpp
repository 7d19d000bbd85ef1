#include "os/doorbell.hpp"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>

namespace yoke::detail {

void Doorbell::sleep(std::uint32_t epoch, std::chrono::nanoseconds limit) {
  const timespec timeout{limit.count() / 1'000'000'000, limit.count() % 1'000'000'000};
  syscall(SYS_futex, &word_, FUTEX_WAIT, epoch, &timeout, nullptr, 0);
}

void Doorbell::wake_sleepers() {
  std::uint32_t seen = word_.load();
  // If the exchange fails, another thread has rung already.
  if ((seen & 1) != 0 && word_.compare_exchange_strong(seen, seen + 1)) {
    syscall(SYS_futex, &word_, FUTEX_WAKE, INT_MAX, nullptr, nullptr, 0);
  }
}

}  // namespace yoke::detail
