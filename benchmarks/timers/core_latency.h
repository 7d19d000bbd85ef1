// Measures how long a cache line takes from one rank's core to the other's. A hypervisor moves
// cores in and out of a shared cache, which changes that fivefold, and every library's time with
// it.
#pragma once

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

static inline double nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

// Both ranks of two call this, and rank 0 prints "latency NANOSECONDS". It does nothing unless
// CORE_LATENCY_FILE names a file of eight zeros that is new for this job.
static inline void print_core_latency(int rank) {
  const int batches = 8;
  const int hops_in_a_batch = 200;
  static long hops;
  const char* const path = getenv("CORE_LATENCY_FILE");
  if (!path) return;
  const int file = open(path, O_RDWR);
  long* const line = (long*)mmap(0, sizeof(long), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (line == MAP_FAILED) abort();
  double least = 1e9;
  for (int batch = 0; batch < batches; ++batch) {
    const double start = nanoseconds_now();
    for (const long end = hops + hops_in_a_batch; hops < end; hops += 2) {
      while (__atomic_load_n(line, __ATOMIC_ACQUIRE) != hops + rank) {
      }
      __atomic_store_n(line, hops + rank + 1, __ATOMIC_RELEASE);
    }
    const double each = (nanoseconds_now() - start) / hops_in_a_batch;
    if (each < least) least = each;
  }
  munmap(line, sizeof(long));
  close(file);
  if (rank == 0) printf("latency %.0f\n", least);
}
