#include "bootstrap/pmix_launcher.hpp"

#include <dlfcn.h>

#include <future>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/lockstep.hpp"
#include "bootstrap/pmix_abi.hpp"

namespace yoke::detail {
namespace {

constexpr const char* kPmixLibraryVariable = "YOKE_PMIX_LIBRARY";

// It is never unloaded, since its thread outlives a join that fails.
void* load_pmix() {
  const std::string name = read_setting(kPmixLibraryVariable).value_or("libpmix.so.2");
  return dlopen(name.c_str(), RTLD_NOW | RTLD_LOCAL);
}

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

  void check(pmix::Status status, std::string_view action) const {
    if (status == pmix::kSuccess) return;
    fail(ErrorCode::unavailable, "PMIx cannot {}: {}", action, error_string(status));
  }

  void* library = open();
  pmix::Init* init = find<pmix::Init>("PMIx_Init");
  pmix::Finalize* finalize = find<pmix::Finalize>("PMIx_Finalize");
  pmix::Put* put = find<pmix::Put>("PMIx_Put");
  pmix::Commit* commit = find<pmix::Commit>("PMIx_Commit");
  pmix::StartFence* start_fence = find<pmix::StartFence>("PMIx_Fence_nb");
  pmix::Get* get = find<pmix::Get>("PMIx_Get");
  pmix::ErrorString* error_string = find<pmix::ErrorString>("PMIx_Error_string");
};

struct FreePmixValue {
  void operator()(pmix::Value* value) const {
    if (value->type == pmix::Type::bytes) std::free(value->bytes.data);
    std::free(value);
  }
};
using PmixValue = std::unique_ptr<pmix::Value, FreePmixValue>;

PmixValue get_from_pmix(const PmixLibrary& library, pmix::Process job, std::uint32_t rank,
                        const std::string& key, pmix::Type type) {
  job.rank = rank;
  pmix::Value* found = nullptr;
  const std::string owner = rank == pmix::kEveryRank ? "the job" : fmt::format("rank {}", rank);
  library.check(library.get(&job, key.c_str(), nullptr, 0, &found),
                fmt::format("get {} of {}", key, owner));
  PmixValue value(found);
  if (!value || value->type != type) {
    fail(ErrorCode::unavailable, "PMIx gave {} of {} with the wrong type", key, owner);
  }
  return value;
}

// It belongs to the callback, which may come after the wait for it has timed out.
struct PmixFence {
  pmix::Process job;
  pmix::Info collect{};
  std::promise<pmix::Status> outcome = {};

  static void end(pmix::Status status, void* context) {
    const std::unique_ptr<PmixFence> fence(static_cast<PmixFence*>(context));
    fence->outcome.set_value(status);
  }
};

class PmixLauncher final : public Lockstep {
 public:
  PmixLauncher(const PmixLibrary& library, const pmix::Process& self, int size, Seconds timeout)
      : Lockstep(static_cast<int>(self.rank), size),
        library_(library),
        self_(self),
        timeout_(timeout) {}

 private:
  std::vector<std::string> exchange(const std::string& mine) override {
    const std::string key = fmt::format("yoke.{}", ++round_);
    std::string bytes = mine;
    pmix::Value value{};
    value.type = pmix::Type::bytes;
    value.bytes = {bytes.data(), bytes.size()};
    library_.check(library_.put(pmix::kGlobalScope, key.c_str(), &value), "put a value");
    library_.check(library_.commit(), "commit a value");
    fence();
    std::vector<std::string> all;
    for (std::uint32_t rank = 0; std::cmp_less(rank, size()); ++rank) {
      const PmixValue theirs = get_from_pmix(library_, self_, rank, key, pmix::Type::bytes);
      all.emplace_back(theirs->bytes.data, theirs->bytes.data + theirs->bytes.size);
    }
    return all;
  }

  // Not every server honours a fence's own timeout.
  void fence() const {
    auto* const fence = new PmixFence{{self_.job, pmix::kEveryRank}};
    store_text(fence->collect.key, pmix::kCollectKey);
    fence->collect.value.type = pmix::Type::flag;
    fence->collect.value.flag = true;
    std::future<pmix::Status> outcome = fence->outcome.get_future();
    const pmix::Status started =
        library_.start_fence(&fence->job, 1, &fence->collect, 1, PmixFence::end, fence);
    if (started != pmix::kSuccess) {
      PmixFence::end(started == pmix::kDoneAtOnce ? pmix::kSuccess : started, fence);
    }
    Deadline deadline(timeout_);
    while (outcome.wait_for(deadline.sleep_time()) != std::future_status::ready) {
      if (deadline.expired()) throw suspicion_error("PMIx", other_ranks(), timeout_);
    }
    library_.check(outcome.get(), "bring the ranks together, so one has probably ended");
  }

  // PMIx counts its users, so an MPI library in this process keeps its connection.
  void close() noexcept override { library_.finalize(nullptr, 0); }

  const PmixLibrary library_;
  const pmix::Process self_;
  const Seconds timeout_;
  int round_ = 0;
};

}  // namespace

bool has_pmix_library() { return load_pmix() != nullptr; }

std::unique_ptr<Launcher> pmix_launcher(Seconds timeout) {
  const PmixLibrary library;
  pmix::Process self{};
  library.check(library.init(&self, nullptr, 0), "reach the launcher that set PMIX_NAMESPACE");
  const PmixValue size =
      get_from_pmix(library, self, pmix::kEveryRank, pmix::kJobSizeKey, pmix::Type::uint32);
  return std::make_unique<PmixLauncher>(library, self, static_cast<int>(size->uint32), timeout);
}

}  // namespace yoke::detail
