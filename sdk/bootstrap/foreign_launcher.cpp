#include "bootstrap/foreign_launcher.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <climits>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/pmi1_launcher.hpp"
#include "bootstrap/pmix_launcher.hpp"
#include "bootstrap/run_protocol.hpp"
#include "bootstrap/store_launcher.hpp"
#include "bootstrap/torchrun_store.hpp"

namespace yoke::detail {
namespace {

std::unique_ptr<Launcher> open_torchrun(Seconds timeout) {
  const int size = number_setting("WORLD_SIZE", 1, kLargestWorld);
  const int rank = number_setting("RANK", 0, size - 1);
  if (size == 1) return nullptr;
  if (read_setting("TORCHELASTIC_USE_AGENT_STORE") != "True") {
    fail(ErrorCode::unsupported,
         "this torchrun doesn't share its store (TORCHELASTIC_USE_AGENT_STORE is not True); start "
         "it with --rdzv-backend=static");
  }
  const auto host = read_setting("MASTER_ADDR");
  if (!host) fail(ErrorCode::invalid_argument, "MASTER_ADDR is not set, though torchrun sets it");
  const int port = number_setting("MASTER_PORT", 1, UINT16_MAX);
  const std::string server = fmt::format("torchrun's store at {}:{}", *host, port);
  auto store =
      torchrun_store(ByteStream::connect(*host, port, server, timeout),
                     fmt::format("/{}/", read_setting("TORCHELASTIC_RUN_ID").value_or("")));
  return store_launcher(std::move(store), rank, size, timeout);
}

bool has_started_mpi() {
  const auto ask = reinterpret_cast<int (*)(int*)>(dlsym(RTLD_DEFAULT, "MPI_Initialized"));
  int started = 0;
  return ask != nullptr && ask(&started) == 0 && started != 0;
}

std::unique_ptr<Launcher> open_pmi1(Seconds timeout) {
  const int size = number_setting("PMI_SIZE", 1, kLargestWorld);
  const int rank = number_setting("PMI_RANK", 0, size - 1);
  if (size == 1) return nullptr;
  if (has_started_mpi()) {
    fail(ErrorCode::failed_precondition,
         "MPI has taken this process's only line to the launcher (PMI_FD); use "
         "Communicator::from_all_gather with MPI_Allgather");
  }
  const int number = number_setting("PMI_FD", 0, INT_MAX);
  struct stat status {};
  if (fstat(number, &status) != 0 || !S_ISSOCK(status.st_mode)) {
    fail(ErrorCode::failed_precondition,
         "PMI_FD is {}, which is no open socket; a program between the launcher and this one must "
         "pass it on",
         number);
  }
  // The original stays open, so that the variable never names another file.
  Descriptor socket = Descriptor::duplicate(number);
  if (!socket) fail_system("duplicate PMI_FD");
  return pmi1_launcher(std::move(socket), rank, size, timeout);
}

// Each rank of such a job would otherwise be a world of one, and give wrong sums in silence.
void refuse_mute_launchers() {
  const auto refuse = [](const char* name, const char* reason) {
    const auto size = parse_integer(read_setting(name).value_or("")).value_or(1);
    if (size <= 1) return;
    fail(ErrorCode::unsupported, "{} says that this is one of {} ranks, but {}", name, size,
         reason);
  };
  if (read_setting("PMI_PORT")) {
    fail(ErrorCode::unsupported,
         "the launcher offers PMI_PORT, but Yoke needs PMI_FD; start mpiexec without -pmi-port");
  }
  for (const char* name : {run_protocol::kSizeVariable, "OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    refuse(name, "neither `yoke run`, PMIx nor PMI-1 is there to join them");
  }
  refuse("SLURM_STEP_NUM_TASKS",
         "srun offers neither PMIx nor PMI-1; start it with --mpi=pmi2 or --mpi=pmix");
  for (const char* name : {"WORLD_SIZE", "LOCAL_WORLD_SIZE"}) {
    refuse(name, "torchrun didn't start them; use it, or Communicator::from_store");
  }
}

}  // namespace

// Launchers pass on the variables of those that started them, so the usual inner ones come first.
std::unique_ptr<Launcher> find_foreign_launcher(Seconds timeout) {
  if (read_setting("TORCHELASTIC_RUN_ID")) return open_torchrun(timeout);
  const bool offers_pmi1 = read_setting("PMI_FD").has_value();
  // Only MPICH's and Intel's mpiexec set this. PMIx is then that of the srun which they went
  // through.
  if (offers_pmi1 && read_setting("MPI_LOCALNRANKS")) return open_pmi1(timeout);
  if (read_setting("PMIX_NAMESPACE") && (!offers_pmi1 || has_pmix_library())) {
    return pmix_launcher(timeout);
  }
  if (offers_pmi1) return open_pmi1(timeout);
  refuse_mute_launchers();
  return nullptr;
}

}  // namespace yoke::detail
