// Joining through PMIx, which Open MPI's `mpirun` and `srun --mpi=pmix` serve.
#pragma once

#include "bootstrap/launcher.hpp"

namespace yoke::detail {

// Returns whether the PMIx library can be loaded.
bool has_pmix_library();

// Throws `unavailable` if there is no library, or no server answers it.
std::unique_ptr<Launcher> pmix_launcher(Seconds timeout);

}  // namespace yoke::detail
