#include <mpi.h>

#include "peer_calls.h"

void peer_start(int rank, int ranks) { (void)rank, (void)ranks; }
void peer_stop(void) {}

void peer_call(int operation, int rank, float* input, float* output, int count, int block) {
  MPI_Comm world = MPI_COMM_WORLD;
  switch (operation) {
    case ALL_REDUCE: MPI_Allreduce(MPI_IN_PLACE, input, count, MPI_FLOAT, MPI_SUM, world); break;
    case ALL_GATHER: MPI_Allgather(input, block, MPI_FLOAT, output, block, MPI_FLOAT, world); break;
    case REDUCE_SCATTER:
      MPI_Reduce_scatter_block(input, output, block, MPI_FLOAT, MPI_SUM, world);
      break;
    case ALL_TO_ALL: MPI_Alltoall(input, block, MPI_FLOAT, output, block, MPI_FLOAT, world); break;
    case BROADCAST: MPI_Bcast(rank == 0 ? input : output, count, MPI_FLOAT, 0, world); break;
    case REDUCE: MPI_Reduce(input, output, count, MPI_FLOAT, MPI_SUM, 0, world); break;
    case GATHER: MPI_Gather(input, block, MPI_FLOAT, output, block, MPI_FLOAT, 0, world); break;
    case SCATTER: MPI_Scatter(input, block, MPI_FLOAT, output, block, MPI_FLOAT, 0, world); break;
    case BARRIER: MPI_Barrier(world); break;
    default:
      if (rank == 0) MPI_Send(input, count, MPI_FLOAT, 1, 0, world);
      MPI_Recv(output, count, MPI_FLOAT, 1 - rank, 0, world, MPI_STATUS_IGNORE);
      if (rank == 1) MPI_Send(input, count, MPI_FLOAT, 0, 0, world);
  }
}
