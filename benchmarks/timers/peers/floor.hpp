// What the floors share: two processes on two cores, with no library and no checks, timed as
// mpi_collective.c is.
#pragma once

#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>

#include "core_latency.h"
#include "turns.h"

constexpr long kLargest = 1L << 28;         // The bytes of a buffer.
constexpr long kChunk = 32768, kSlots = 4;  // The floats of a chunk, and the chunks in flight.
struct alignas(128) Line {
  std::atomic<long> step;
  float payload[14];
};
struct Shared {
  Line line[2][2];
  Line message[2][2];  // Each rank's data and acknowledgement.
  alignas(4096) float ring[2][kSlots][kChunk];
};
inline Shared* shared;
inline float* mapped[2];  // A buffer of each rank's, which the other can reach.
inline int me;
inline long step;

inline float* map_buffer(int kind) {
  return static_cast<float*>(
      mmap(nullptr, kLargest, PROT_READ | PROT_WRITE, kind | MAP_ANONYMOUS, -1, 0));
}

// Returns in both ranks.
inline void start_ranks() {
  shared = reinterpret_cast<Shared*>(map_buffer(MAP_SHARED));
  for (float*& buffer : mapped) buffer = map_buffer(MAP_SHARED);
  me = fork() == 0;
  cpu_set_t cpus;
  CPU_ZERO(&cpus);
  CPU_SET(me, &cpus);
  sched_setaffinity(0, sizeof cpus, &cpus);
}

inline void meet() {
  ++step;
  shared->line[me][step & 1].step.store(step, std::memory_order_release);
  while (shared->line[!me][step & 1].step.load(std::memory_order_acquire) < step) {
  }
}

// `input_bytes` of `data` are rewritten before each call.
template <class Call>
double median_us(float* data, long input_bytes, long bytes, Call call) {
  // Even a memset of no bytes can take longer than a short call, on a page that is untouched.
  const bool rewrite = std::getenv("REWRITE") != nullptr && input_bytes != 0;
  long calls = (32L << 20) / (bytes + 8192) + 1;
  double batches[10];
  for (double& batch : batches) {
    await_turn();
    for (long i = 0; i < input_bytes / 4; ++i) data[i] = float((i * 7 + me) % 13 - 6);
    meet();
    auto start = std::chrono::steady_clock::now();
    for (long c = 0; c < calls; ++c) {
      if (rewrite) std::memset(data, 0x3c, input_bytes);
      call();
    }
    batch = std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
                .count() /
            calls;
    print_core_latency(me);
  }
  std::sort(batches + 1, batches + 10);
  return batches[5];
}
