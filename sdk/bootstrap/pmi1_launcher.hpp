// Joining through PMI-1, which MPICH's and Intel's `mpiexec` and `srun --mpi=pmi2` serve.
#pragma once

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// `socket` is connected to the launcher, which serves one join on it.
std::unique_ptr<Launcher> pmi1_launcher(Descriptor socket, int rank, int size, Seconds timeout);

}  // namespace yoke::detail
