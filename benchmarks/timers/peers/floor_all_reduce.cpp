// What two cores can do for an in-place float32 all-reduce, with no library around it.
// Usage: floor_all_reduce BYTES...   Prints "bytes pull_us staged_us push_us", timed as
// mpi_collective.c is.
//   pull:   each rank maps the other's buffer, sums its half, then reads the other half back.
//   push:   as pull, but each writes its sum to both buffers, so a late rank can write after a
//           timeout.
//   staged: buffers are private, so data crosses through a shared ring.
#include <sys/wait.h>

#include <cstdio>

#include "floor.hpp"

void pull(float* __restrict mine, const float* __restrict theirs, long count) {
  constexpr long kPiece = 131072;
  meet();
  for (long at = 0; at < count; at += kPiece) {
    long end = std::min(at + kPiece, count), middle = at + (end - at) / 2;
    for (long i = me ? middle : at, stop = me ? end : middle; i < stop; ++i) mine[i] += theirs[i];
    meet();
    long from = me ? at : middle, to = me ? middle : end;
    std::memcpy(mine + from, theirs + from, (to - from) * 4);
  }
  meet();
}

void push(float* __restrict mine, float* __restrict theirs, long count) {
  meet();
  for (long i = me * (count / 2), end = me ? count : count / 2; i < end; ++i)
    mine[i] = theirs[i] = mine[i] + theirs[i];
  meet();
}

void staged(float* __restrict data, long count) {
  if (count <= 14) {  // the data rides in the flag's cache line
    std::memcpy(shared->line[me][(step + 1) & 1].payload, data, count * 4);
    meet();
    for (long i = 0; i < count; ++i) data[i] += shared->line[!me][step & 1].payload[i];
    return;
  }
  for (long at = 0; at < count; at += kChunk) {
    long n = std::min(kChunk, count - at), slot = step % kSlots;
    std::memcpy(shared->ring[me][slot], data + at, n * 4);
    meet();
    const float* __restrict theirs = shared->ring[!me][slot];
    for (long i = 0; i < n; ++i) data[at + i] += theirs[i];
  }
}

int main(int argc, char** argv) {
  start_ranks();
  float* own = map_buffer(MAP_PRIVATE);
  for (int arg = 1; arg < argc; ++arg) {
    long bytes = std::min(std::atol(argv[arg]), kLargest);
    double a =
        median_us(mapped[me], bytes, bytes, [&] { pull(mapped[me], mapped[!me], bytes / 4); });
    double b = median_us(own, bytes, bytes, [&] { staged(own, bytes / 4); });
    double c =
        median_us(mapped[me], bytes, bytes, [&] { push(mapped[me], mapped[!me], bytes / 4); });
    if (me == 0) std::printf("%ld %.3f %.3f %.3f\n", bytes, a, b, c);
  }
  if (me == 0) wait(nullptr);
}
