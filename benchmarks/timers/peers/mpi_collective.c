// Times a peer's operation on float32, in a job of MPI's. Usage: mpi_collective OPERATION BYTES...
// Prints "bytes microseconds" a size: the median of 9 batches, each the slowest rank's mean.
// BYTES is the size of the longer buffer. all_reduce is in place, and a ping_pong is a round trip.
// With REWRITE=1 each rank rewrites its input before every call, inside the timing, as training
// does. An all_reduce's result is checked.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core_latency.h"
#include "peer_calls.h"
#include "turns.h"

static const char* const kNames[OPERATIONS] = {
    "all_reduce", "all_gather", "reduce_scatter", "all_to_all", "broadcast",
    "reduce",     "gather",     "scatter",        "barrier",    "ping_pong"};

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

static float value(long index, int rank) { return (float)((index * 7 + rank) % 13 - 6); }

static int sum_is_right(float* data, long count, int rank, int ranks) {
  for (long i = 0; i < count; ++i) data[i] = value(i, rank);
  peer_call(ALL_REDUCE, rank, data, NULL, (int)count, 0);
  for (long i = 0; i < count; ++i) {
    float sum = 0;
    for (int other = 0; other < ranks; ++other) sum += value(i, other);
    if (data[i] != sum) return 0;
  }
  return 1;
}

int main(int argc, char** argv) {
  int operation = 0;
  while (operation < OPERATIONS && (argc < 2 || strcmp(argv[1], kNames[operation]) != 0)) {
    ++operation;
  }
  if (operation == OPERATIONS) return 2;
  MPI_Init(&argc, &argv);
  int rank, ranks, rewrite = getenv("REWRITE") != NULL;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  peer_start(rank, ranks);
  if (operation == BARRIER) rewrite = 0;
  if ((operation == BROADCAST || operation == SCATTER) && rank != 0) rewrite = 0;
  for (int arg = 2; arg < argc; ++arg) {
    long bytes = atol(argv[arg]), count = bytes / 4, block = count / ranks;
    long inputs = operation == ALL_GATHER || operation == GATHER ? block : count;
    long calls = (32L << 20) / (bytes + 8192) + 1;
    float* input = aligned_alloc(4096, (bytes + 4095) / 4096 * 4096);
    float* output = aligned_alloc(4096, (bytes + 4095) / 4096 * 4096);
    double batches[10];
    for (int batch = 0; batch < 10; ++batch) {  // batch 0 warms up
      await_turn();
      for (long i = 0; i < inputs; ++i) input[i] = value(i, rank);
      MPI_Barrier(MPI_COMM_WORLD);
      double start = MPI_Wtime();
      for (long call = 0; call < calls; ++call) {
        if (rewrite) memset(input, 0x3c, 4 * inputs);
        peer_call(operation, rank, input, output, (int)count, (int)block);
      }
      batches[batch] = (MPI_Wtime() - start) / calls * 1e6;
      print_core_latency(rank);
    }
    MPI_Allreduce(MPI_IN_PLACE, batches, 10, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    qsort(batches + 1, 9, sizeof(double), ascending);
    if (operation == ALL_REDUCE && !sum_is_right(input, count, rank, ranks)) {
      fprintf(stderr, "rank %d has a wrong result at %ld bytes\n", rank, bytes);
      MPI_Abort(MPI_COMM_WORLD, 1);
    }
    if (rank == 0) printf("%ld %.3f\n", bytes, batches[5]);
    free(input);
    free(output);
  }
  peer_stop();
  MPI_Finalize();
}
