// The part of a wait that comes before sleeping.
#pragma once

#include <sched.h>

#include <chrono>

namespace yoke::detail {

// Spins and then yields until `met` returns true, or until it is time to sleep. A rank that is
// `crowded` doesn't spin, since it would delay the rank that it waits for.
template <class Condition>
bool wait_briefly(bool crowded, const Condition& met) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds kSpinFor{50};
  constexpr std::chrono::microseconds kYieldFor{2000};

  const auto spin = [&] {
    for (int turn = 0; turn < 128; ++turn) {
#if defined(__x86_64__)
      __builtin_ia32_pause();
#else
      asm volatile("yield");
#endif
      if (met()) return true;
    }
    return false;
  };
  if (!crowded && spin()) return true;
  const auto start = Clock::now();
  while (!crowded && Clock::now() - start < kSpinFor) {
    if (spin()) return true;
  }
  do {
    sched_yield();
    if (met()) return true;
  } while (Clock::now() - start < kYieldFor);
  return false;
}

}  // namespace yoke::detail
