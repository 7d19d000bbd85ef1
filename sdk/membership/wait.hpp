// How a rank waits for other ranks: it spins, then yields, and then sleeps on a doorbell, from
// which it wakes on every tick to look for failure.
#pragma once

#include <sched.h>

#include "os/cpu_quota.hpp"
#include "transport/transport.hpp"

namespace yoke::detail {

// Polls for about as long as a rank takes to answer at once, and returns whether `done` became
// true. A delay of about 10 ns comes before each poll, where one `pause` takes up to 40.
template <class Done>
[[gnu::always_inline]] inline bool spin_for_a_moment(const Done& done) {
  for (int attempt = 0; attempt < 16; ++attempt) {
#if defined(__x86_64__)
    __builtin_ia32_lfence();
    __builtin_ia32_lfence();
#else
    asm volatile("isb");
#endif
    if (done()) return true;
  }
  return false;
}

// The same for a few microseconds, without reading the clock.
template <class Done>
[[gnu::always_inline]] inline bool spin_briefly(const Done& done) {
  for (int attempt = 0; attempt < 128; ++attempt) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#else
    asm volatile("yield");
#endif
    if (done()) return true;
  }
  return false;
}

// Returns false if it is time to sleep before `done` has returned true. An oversubscribed rank
// doesn't spin, since it would delay the rank that it waits for.
template <class Done>
bool spin_until(bool oversubscribed, const Done& done) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds kSpinFor{50};

  if (!oversubscribed && spin_briefly(done)) return true;
  const auto start = Clock::now();
  const std::chrono::microseconds limit = longest_busy_wait();
  while (!oversubscribed && Clock::now() - start < std::min(kSpinFor, limit)) {
    if (spin_briefly(done)) return true;
  }
  do {
    sched_yield();
    if (done()) return true;
  } while (Clock::now() - start < limit);
  return false;
}

// Calls `check(waited)` at once, after each ring of `bell` and on every tick, until it returns true
// or throws. `waited` leaves out the time in which this process was stopped.
template <class Check>
void sleep_until(const Transport& transport, Doorbell& bell, const Check& check) {
  // On one host the tick is all that delays the naming of a dead rank.
  constexpr std::chrono::milliseconds kTickOnOneHost{4};
  const auto tick = transport.port() != nullptr ? Deadline::kTick : kTickOnOneHost;
  for (Deadline clock(Seconds(0));;) {
    const std::uint32_t epoch = bell.prepare_wait();
    clock.expired();
    if (check(clock.elapsed())) return;
    if (Port* port = transport.port()) port->wake();
    bell.sleep(epoch, tick);
  }
}

// Waits for `done`, and returns whether it slept. In that case `check(waited)` looks for failure,
// and either throws the communicator's error or returns whether the wait is over after all.
template <class Done, class Check>
bool wait_until(const Transport& transport, Doorbell& bell, const Done& done, const Check& check) {
  if (spin_until(transport.job->is_oversubscribed(), done)) return false;
  sleep_until(transport, bell, [&](Seconds waited) { return done() || check(waited); });
  return true;
}

}  // namespace yoke::detail
