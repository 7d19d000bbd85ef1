#include "bootstrap/find_launcher.hpp"

#include <dlfcn.h>
#include <sys/stat.h>

#include <climits>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "bootstrap/ancestry.hpp"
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

std::int64_t size_in(const char* variable, std::int64_t otherwise = 1) {
  return parse_integer(read_setting(variable).value_or("")).value_or(otherwise);
}

enum class LauncherKind { none, yoke_run, torchrun, pmix, pmi1 };

struct Candidate {
  LauncherKind kind;
  int distance;
  bool has_several_ranks;
};

// Returns the launchers whose variables are set. Those that are usually the inner ones come first.
std::vector<Candidate> list_candidates(const Ancestry& ancestry) {
  const Candidate yoke_run{LauncherKind::yoke_run, ancestry.distance({run_protocol::kJobVariable}),
                           size_in(run_protocol::kSizeVariable, 0) != 1};
  const Candidate torchrun{LauncherKind::torchrun,
                           ancestry.distance({"TORCHELASTIC_RUN_ID", "TORCHELASTIC_ERROR_FILE"}),
                           size_in("WORLD_SIZE", 0) != 1};
  const Candidate pmix{LauncherKind::pmix, ancestry.distance({"PMIX_NAMESPACE", "PMIX_RANK"}),
                       size_in("OMPI_COMM_WORLD_SIZE", size_in("SLURM_STEP_NUM_TASKS", 0)) != 1};
  const Candidate pmi1{LauncherKind::pmi1, ancestry.distance({"PMI_FD", "PMI_RANK", "PMI_SIZE"}),
                       size_in("PMI_SIZE", 0) != 1};
  std::vector<Candidate> all = {yoke_run, torchrun, pmix, pmi1};
  // Only MPICH's and Intel's mpiexec set MPI_LOCALNRANKS. The PMIx variables then belong to the
  // srun through which that mpiexec started its processes.
  const bool offers_both = pmix.distance != Ancestry::kAbsent && pmi1.distance != Ancestry::kAbsent;
  if (offers_both && (read_setting("MPI_LOCALNRANKS") || !has_pmix_library())) {
    std::swap(all[2], all[3]);
  }
  std::erase_if(all, [](const Candidate& one) { return one.distance == Ancestry::kAbsent; });
  return all;
}

// Chooses the innermost launcher. One that lies outside a launcher of several ranks never counts.
Candidate choose_launcher(const Ancestry& ancestry) {
  const std::vector<Candidate> candidates = list_candidates(ancestry);
  int nearest = Ancestry::kAbsent;
  for (const Candidate& one : candidates) {
    if (one.has_several_ranks) nearest = std::min(nearest, one.distance);
  }
  for (const Candidate& one : candidates) {
    if (one.distance < nearest || (one.distance == nearest && one.has_several_ranks)) return one;
  }
  return {LauncherKind::none, Ancestry::kAbsent, false};
}

// Throws if a process that would be a world of one seems to be part of a larger job. Each rank of a
// job whose launcher Yoke can't talk to would otherwise compute wrong sums in silence.
void refuse_unsupported_launchers(const Ancestry& ancestry, const Candidate& chosen) {
  const auto is_inside = [&](const char* name) {
    return read_setting(name) && ancestry.distance({name}) <= chosen.distance;
  };
  const auto refuse = [&](const char* name, const char* reason) {
    const auto size = size_in(name);
    if (size <= 1 || !is_inside(name)) return;
    fail(ErrorCode::unsupported, "{} says that this is one of {} ranks, but {}", name, size,
         reason);
  };
  if (is_inside("PMI_PORT")) {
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

bool is_under_yoke_run() {
  if (!read_setting(run_protocol::kJobVariable)) return false;
  const Candidate chosen = choose_launcher(Ancestry());
  return chosen.kind == LauncherKind::yoke_run && chosen.has_several_ranks;
}

std::unique_ptr<Launcher> find_foreign_launcher(Seconds timeout) {
  const Ancestry ancestry;
  const Candidate chosen = choose_launcher(ancestry);
  std::unique_ptr<Launcher> launcher;
  if (chosen.kind == LauncherKind::torchrun) launcher = open_torchrun(timeout);
  if (chosen.kind == LauncherKind::pmix) launcher = pmix_launcher(timeout);
  if (chosen.kind == LauncherKind::pmi1) launcher = open_pmi1(timeout);
  if (!launcher || launcher->size() == 1) refuse_unsupported_launchers(ancestry, chosen);
  return launcher;
}

}  // namespace yoke::detail
