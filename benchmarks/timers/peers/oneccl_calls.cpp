// On CPUs, oneCCL has no gather, scatter or messages.
#include <mpi.h>

#include <cstdlib>
#include <oneapi/ccl.hpp>
#include <optional>

#include "peer_calls.h"

namespace {

std::optional<ccl::communicator> world;

}  // namespace

void peer_start(int rank, int ranks) {
  ccl::init();
  ccl::shared_ptr_class<ccl::kvs> store;
  ccl::kvs::address_type address{};
  if (rank == 0) {
    store = ccl::create_main_kvs();
    address = store->get_address();
  }
  MPI_Bcast(address.data(), static_cast<int>(address.size()), MPI_BYTE, 0, MPI_COMM_WORLD);
  if (rank != 0) store = ccl::create_kvs(address);
  world.emplace(ccl::create_communicator(ranks, rank, store));
}

void peer_stop() { world.reset(); }

void peer_call(int operation, int rank, float* input, float* output, int count, int block) {
  constexpr ccl::reduction kSum = ccl::reduction::sum;
  switch (operation) {
    case ALL_REDUCE: return ccl::allreduce(input, input, count, kSum, *world).wait();
    case ALL_GATHER: return ccl::allgather(input, output, block, *world).wait();
    case REDUCE_SCATTER: return ccl::reduce_scatter(input, output, block, kSum, *world).wait();
    case ALL_TO_ALL: return ccl::alltoall(input, output, block, *world).wait();
    case BROADCAST: return ccl::broadcast(rank == 0 ? input : output, count, 0, *world).wait();
    case REDUCE: return ccl::reduce(input, output, count, kSum, 0, *world).wait();
    case BARRIER: return ccl::barrier(*world).wait();
    default: std::abort();
  }
}
