#include "backend/interrupts.hpp"

#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

namespace torch_yoke {
namespace {

void (*interrupt_check)() = nullptr;

std::atomic<void (*)(int)> outer_handler{nullptr};
std::atomic<int> relay_descriptor{-1};
std::atomic<pid_t> relaying_process{0};

void relay(int signal) {
  const int saved = errno;
  outer_handler.load()(signal);
  if (getpid() == relaying_process) {
    [[maybe_unused]] const auto written = write(relay_descriptor, "", 1);
  }
  errno = saved;
}

}  // namespace

void check_for_interrupt() {
  if (interrupt_check != nullptr && gettid() == getpid()) interrupt_check();
}

void set_interrupt_check(void (*check)()) { interrupt_check = check; }

void relay_interrupts_to(int descriptor) {
  relay_descriptor = descriptor;
  relaying_process = getpid();
  struct sigaction action {};
  sigaction(SIGINT, nullptr, &action);
  if ((action.sa_flags & SA_SIGINFO) != 0 || action.sa_handler == relay ||
      action.sa_handler == SIG_DFL || action.sa_handler == SIG_IGN) {
    return;
  }
  outer_handler = action.sa_handler;
  action.sa_handler = relay;
  sigaction(SIGINT, &action, nullptr);
}

}  // namespace torch_yoke
