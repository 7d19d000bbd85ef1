// Makes a communicator of an MPI program's ranks. Run it as: mpirun -n 2 inside_mpi [DEVICE]
#include <mpi.h>

#include <yoke/yoke.hpp>

#include <cstdio>

namespace {

yoke::Communicator join(const yoke::Device& device, MPI_Comm ranks) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(ranks, &rank);
  MPI_Comm_size(ranks, &size);
  return yoke::Communicator::from_all_gather(
      device, rank, size, [ranks](const void* mine, void* all, std::size_t bytes) {
        const auto count = static_cast<int>(bytes);
        MPI_Allgather(mine, count, MPI_BYTE, all, count, MPI_BYTE, ranks);
      });
}

bool sums_agree(const yoke::Device& device) {
  yoke::Communicator world = join(device, MPI_COMM_WORLD);
  int by_yoke = world.rank() + 1;
  int by_mpi = by_yoke;
  world.all_reduce(yoke::View{&by_yoke, 1, yoke::DType::i32}, yoke::Op::sum);
  MPI_Allreduce(MPI_IN_PLACE, &by_mpi, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  std::printf("rank %d of %d: Yoke's sum is %d, and MPI's is %d\n", world.rank(), world.size(),
              by_yoke, by_mpi);
  return by_yoke == by_mpi;
}

}  // namespace

int main(int argc, char** argv) try {
  // Yoke has threads of its own, but calls MPI only on this one.
  int provided = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  const bool agree = sums_agree(yoke::device(argc > 1 ? argv[1] : "cpu"));
  MPI_Finalize();
  return agree ? 0 : 1;
} catch (const yoke::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 1);
}
