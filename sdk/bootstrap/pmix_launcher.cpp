#include "bootstrap/pmix_launcher.hpp"

#include <dlfcn.h>
#include <pmix.h>

#include <future>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "bootstrap/exchange_launcher.hpp"
#include "bootstrap/join_errors.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kPmixLibraryVariable = "YOKE_PMIX_LIBRARY";

// The library is never unloaded, since its thread outlives a join that fails.
void* load_pmix() {
  const std::string name = read_setting(kPmixLibraryVariable).value_or("libpmix.so.2");
  return dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
}

// The library is opened at run time, so that it is the launcher's own and other jobs need none. The
// header's helper macros are avoided, since they call functions that only some versions have.
struct PmixLibrary {
  static void* open() {
    if (void* loaded = load_pmix()) return loaded;
    fail(ErrorCode::unavailable,
         "this job's launcher speaks PMIx, but its library cannot be loaded: {}; install it, or "
         "name its file in {}",
         dlerror(), kPmixLibraryVariable);
  }

  template <class Function>
  Function* find(const char* name) const {
    if (void* symbol = dlsym(library, name)) return reinterpret_cast<Function*>(symbol);
    fail(ErrorCode::unavailable, "the PMIx library has no {}; name another in {}", name,
         kPmixLibraryVariable);
  }

  void check(pmix_status_t status, std::string_view action) const {
    if (status == PMIX_SUCCESS) return;
    fail(ErrorCode::unavailable, "PMIx cannot {}: {}", action, error_string(status));
  }

  void* library = open();
  decltype(PMIx_Init)* init = find<decltype(PMIx_Init)>("PMIx_Init");
  decltype(PMIx_Finalize)* finalize = find<decltype(PMIx_Finalize)>("PMIx_Finalize");
  decltype(PMIx_Put)* put = find<decltype(PMIx_Put)>("PMIx_Put");
  decltype(PMIx_Commit)* commit = find<decltype(PMIx_Commit)>("PMIx_Commit");
  decltype(PMIx_Fence_nb)* start_fence = find<decltype(PMIx_Fence_nb)>("PMIx_Fence_nb");
  decltype(PMIx_Get)* get = find<decltype(PMIx_Get)>("PMIx_Get");
  decltype(PMIx_Error_string)* error_string =
      find<decltype(PMIx_Error_string)>("PMIx_Error_string");
};

struct FreePmixValue {
  void operator()(pmix_value_t* value) const {
    if (value->type == PMIX_BYTE_OBJECT) std::free(value->data.bo.bytes);
    std::free(value);
  }
};
using PmixValue = std::unique_ptr<pmix_value_t, FreePmixValue>;

PmixValue get_from_pmix(const PmixLibrary& library, pmix_proc_t job, std::uint32_t rank,
                        const std::string& key, pmix_data_type_t type) {
  job.rank = rank;
  pmix_value_t* found = nullptr;
  const std::string owner = rank == PMIX_RANK_WILDCARD ? "the job" : fmt::format("rank {}", rank);
  library.check(library.get(&job, key.c_str(), nullptr, 0, &found),
                fmt::format("get {} of {}", key, owner));
  PmixValue value(found);
  if (!value || value->type != type) {
    fail(ErrorCode::unavailable, "PMIx gave {} of {} with the wrong type", key, owner);
  }
  return value;
}

// The state of one PMIx_Fence_nb. Its callback frees it, and may run after the wait has timed out.
struct PmixFence {
  pmix_proc_t job;
  pmix_info_t collect{};
  std::promise<pmix_status_t> outcome = {};

  static void end(pmix_status_t status, void* context) {
    const std::unique_ptr<PmixFence> fence(static_cast<PmixFence*>(context));
    fence->outcome.set_value(status);
  }
};

class PmixLauncher final : public ExchangeLauncher {
 public:
  PmixLauncher(const PmixLibrary& library, const pmix_proc_t& self, int size, Seconds timeout)
      : ExchangeLauncher(static_cast<int>(self.rank), size),
        library_(library),
        self_(self),
        timeout_(timeout) {}

 private:
  std::vector<Bytes> exchange(Bytes mine) override {
    const std::string key = fmt::format("yoke.{}", ++round_);
    pmix_value_t value{};
    value.type = PMIX_BYTE_OBJECT;
    value.data.bo = {reinterpret_cast<char*>(mine.data()), mine.size()};
    library_.check(library_.put(PMIX_GLOBAL, key.c_str(), &value), "put a value");
    library_.check(library_.commit(), "commit a value");
    fence();
    std::vector<Bytes> all;
    for (std::uint32_t rank = 0; std::cmp_less(rank, size()); ++rank) {
      const PmixValue theirs = get_from_pmix(library_, self_, rank, key, PMIX_BYTE_OBJECT);
      append(all.emplace_back(), bytes_of_text({theirs->data.bo.bytes, theirs->data.bo.size}));
    }
    return all;
  }

  // The fence is non-blocking and timed here, since not every server honours PMIX_TIMEOUT.
  void fence() const {
    auto* const fence = new PmixFence{self_};
    fence->job.rank = PMIX_RANK_WILDCARD;
    store_text(fence->collect.key, PMIX_COLLECT_DATA);
    fence->collect.value.type = PMIX_BOOL;
    fence->collect.value.data.flag = true;
    std::future<pmix_status_t> outcome = fence->outcome.get_future();
    const pmix_status_t started =
        library_.start_fence(&fence->job, 1, &fence->collect, 1, PmixFence::end, fence);
    if (started != PMIX_SUCCESS) {
      PmixFence::end(started == PMIX_OPERATION_SUCCEEDED ? PMIX_SUCCESS : started, fence);
    }
    Deadline deadline(timeout_);
    while (outcome.wait_for(deadline.sleep_time()) != std::future_status::ready) {
      if (deadline.expired()) throw ambiguous_absence_error("PMIx", other_ranks(), timeout_);
    }
    library_.check(outcome.get(), "bring the ranks together, so one has probably ended");
  }

  // PMIx counts its users, so an MPI library in this process keeps its connection.
  void close() noexcept override { library_.finalize(nullptr, 0); }

  const PmixLibrary library_;
  const pmix_proc_t self_;
  const Seconds timeout_;
  int round_ = 0;
};

}  // namespace

bool has_pmix_library() { return load_pmix() != nullptr; }

std::unique_ptr<Launcher> pmix_launcher(Seconds timeout) {
  const PmixLibrary library;
  pmix_proc_t self{};
  library.check(library.init(&self, nullptr, 0), "reach the launcher that set PMIX_NAMESPACE");
  const PmixValue size =
      get_from_pmix(library, self, PMIX_RANK_WILDCARD, PMIX_JOB_SIZE, PMIX_UINT32);
  return std::make_unique<PmixLauncher>(library, self, static_cast<int>(size->data.uint32),
                                        timeout);
}

}  // namespace yoke::detail
