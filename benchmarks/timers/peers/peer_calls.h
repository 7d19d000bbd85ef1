// The calls that mpi_collective.c times. mpi_calls.c has MPI's, and oneccl_calls.cpp has oneCCL's.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

enum {
  ALL_REDUCE,
  ALL_GATHER,
  REDUCE_SCATTER,
  ALL_TO_ALL,
  BROADCAST,
  REDUCE,
  GATHER,
  SCATTER,
  BARRIER,
  PING_PONG,
  OPERATIONS
};

// These follow MPI_Init and precede MPI_Finalize.
void peer_start(int rank, int ranks);
void peer_stop(void);
// `count` is the length of the longer buffer, and `block` one rank's share of it. The root is rank
// 0.
void peer_call(int operation, int rank, float* input, float* output, int count, int block);

#ifdef __cplusplus
}
#endif
