// The ways of making a communicator from nothing.
#include <yoke/communicator.hpp>

#include <mutex>

#include "base/fail.hpp"
#include "base/immortal.hpp"
#include "bootstrap/find_launcher.hpp"
#include "bootstrap/gather_launcher.hpp"
#include "bootstrap/store_launcher.hpp"
#include "collective/validate.hpp"
#include "communicator/state.hpp"
#include "runtime/trace.hpp"

namespace yoke {

using namespace detail;

namespace {

using LauncherPointer = std::unique_ptr<Launcher>;

void check_devices(const std::vector<Device>& devices) {
  if (devices.empty()) fail(ErrorCode::invalid_argument, "a communicator needs a device");
  if (devices.size() > kMaxRanks) {
    fail(ErrorCode::invalid_argument, "there are {} ranks, but one host can have {}",
         devices.size(), kMaxRanks);
  }
  for (const Device& device : devices) Access::context(device).driver.plugin().check_usable();
}

// `open_launcher` takes the timeout, and gives null for ranks in this process alone.
std::vector<Communicator> join(const std::vector<Device>& devices,
                               const std::function<LauncherPointer(Seconds)>& open_launcher,
                               const char* name = "world", std::optional<double> seconds = {}) {
  check_devices(devices);
  reserve_standard_descriptors();
  const Seconds timeout = seconds ? checked_timeout(*seconds) : timeout_setting();
  // The trace opens before any rank can have finished, so that all write to one timeline.
  const bool traced = tracing();
  const PortsPending pending;
  const auto job = Job::join(open_launcher(timeout), static_cast<int>(devices.size()), timeout,
                             CommunicatorState::shared_bytes);
  const GroupInfo info{name, job->processes.peer(0).nonce, ShmArena::kFirstSegment,
                       job->processes.of_ranks()};
  auto rank = static_cast<int>(std::ranges::find(info.processes, job->processes.own) -
                               info.processes.begin());
  if (traced && info.name == "world") trace_ranks(rank, static_cast<int>(devices.size()));
  std::vector<Communicator> ranks;
  for (const Device& device : devices) {
    auto group = Group::make(job, info, rank++, timeout);
    ranks.push_back(CommunicatorState::make(std::move(group), Access::context(device)));
  }
  return ranks;
}

// A communicator with a rank for each process, through which all that the program sees are made.
// It is the only one to ask a foreign launcher, as some answer a process just once.
class BootstrapComm {
 public:
  std::vector<Communicator> join_all(const std::vector<Device>& devices) {
    check_devices(devices);
    const std::lock_guard lock(mutex_);
    if (failure_) throw Error(*failure_);
    if (!processes_) open(devices[0]);
    return join(devices, [this](Seconds timeout) { return launcher(timeout); });
  }

 private:
  void open(const Device& device) {
    reserve_standard_descriptors();
    LauncherPointer foreign = find_foreign_launcher(timeout_setting());
    if (!foreign) return;
    try {
      processes_ =
          std::move(join({device}, [&](Seconds) { return std::move(foreign); }, "joining")[0]);
    } catch (...) {
      failure_ = current_error();
      throw;
    }
  }

  LauncherPointer launcher(Seconds timeout) {
    if (!processes_) return nullptr;
    Communicator& processes = *processes_;
    processes.set_timeout(timeout.count());
    const auto gather = [&processes](const void* own, void* all, std::size_t bytes) {
      processes.all_gather({own, bytes, DType::u8},
                           {all, bytes * static_cast<std::size_t>(processes.size()), DType::u8});
    };
    return gather_launcher(gather, processes.rank(), processes.size());
  }

  std::mutex mutex_;
  std::optional<Communicator> processes_;  // It is empty without a launcher.
  std::optional<Error> failure_;
};

}  // namespace

Communicator Communicator::from_environment(const Device& device) {
  return std::move(from_environment(std::vector{device})[0]);
}

std::vector<Communicator> Communicator::from_environment(const std::vector<Device>& devices) {
  if (is_under_yoke_run()) return join(devices, yoke_run_launcher);
  return immortal<BootstrapComm>().join_all(devices);
}

std::vector<Communicator> Communicator::for_threads(const std::vector<Device>& devices) {
  return join(devices, [](Seconds) { return nullptr; });
}

Communicator Communicator::from_store(const Device& device, KeyValueStore& store, int rank,
                                      int size, std::optional<double> timeout) {
  const std::shared_ptr<KeyValueStore> unowned(&store, [](KeyValueStore*) {});
  const auto open = [&](Seconds limit) { return store_launcher(unowned, rank, size, limit); };
  return std::move(join({device}, open, "world", timeout)[0]);
}

Communicator Communicator::from_all_gather(const Device& device, int rank, int size,
                                           GatherFunction all_gather) {
  return std::move(join(
      {device}, [&](Seconds) { return gather_launcher(std::move(all_gather), rank, size); })[0]);
}

}  // namespace yoke
