// Averages float32 gradients as a framework does over MPI: packs each bucket, scaling as it copies,
// and all-reduces it. Timed exactly as yoke_training.cpp times the reducer.
// Usage: mpi_buckets pack|unpack COUNT,COUNT,... ...
// Each list is a bucket. With unpack, the results are copied back too.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_GRADIENTS = 1024, RUNS = 11 };

static struct Gradient {
  float* own;
  float* packed;
  long count;
  float* bucket;  // If this is its last.
} gradients[MOST_GRADIENTS];
static int gradient_count;

static void add_bucket(char* counts) {
  const int first = gradient_count;
  long total = 0;
  for (char* word = strtok(counts, ","); word && gradient_count < MOST_GRADIENTS;
       word = strtok(NULL, ",")) {
    total += gradients[gradient_count++].count = atol(word);
  }
  if (total == 0) return;
  float* next = gradients[gradient_count - 1].bucket =
      aligned_alloc(4096, (4 * total + 4095) / 4096 * 4096);
  for (int i = first; i < gradient_count; next += gradients[i++].count) {
    gradients[i].own = malloc(sizeof(float) * gradients[i].count);
    gradients[i].packed = next;
  }
}

static void reduce(float scale, int unpack) {
  for (int i = 0, first = 0; i < gradient_count; ++i) {
    const struct Gradient one = gradients[i];
    for (long at = 0; at < one.count; ++at) one.packed[at] = one.own[at] * scale;
    if (one.bucket == NULL) continue;
    const int count = (int)(one.packed + one.count - one.bucket);
    MPI_Allreduce(MPI_IN_PLACE, one.bucket, count, MPI_FLOAT, MPI_SUM, MPI_COMM_WORLD);
    for (; unpack && first <= i; ++first)
      memcpy(gradients[first].own, gradients[first].packed, 4 * gradients[first].count);
  }
}

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  MPI_Init(&argc, &argv);
  int rank, ranks, unpack = strcmp(argv[1], "unpack") == 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  for (int arg = 2; arg < argc; ++arg) add_bucket(argv[arg]);

  double times[RUNS];
  for (int run = 0; run < RUNS; ++run) {
    for (int i = 0; i < gradient_count; ++i) {
      for (long at = 0; at < gradients[i].count; ++at) gradients[i].own[at] = (float)(2 * rank + 1);
    }
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    reduce(1.0F / (float)ranks, unpack);
    times[run] = MPI_Wtime() - start;
  }
  for (int i = 0; i < gradient_count; ++i) {
    for (long at = 0; at < gradients[i].count; ++at) {
      if ((unpack ? gradients[i].own : gradients[i].packed)[at] != (float)ranks)
        MPI_Abort(MPI_COMM_WORLD, 1);
    }
  }
  MPI_Allreduce(MPI_IN_PLACE, times, RUNS, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  qsort(times + 2, RUNS - 2, sizeof(double), ascending);
  if (rank == 0) printf("milliseconds %.4f\n", 1e3 * times[6]);
  MPI_Finalize();
}
