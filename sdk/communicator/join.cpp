// The ways of making a communicator from nothing.
#include <yoke/communicator.hpp>

#include <future>
#include <mutex>

#include "base/fail.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "bootstrap/find_launcher.hpp"
#include "bootstrap/gather_launcher.hpp"
#include "bootstrap/store_launcher.hpp"
#include "collective/validate.hpp"
#include "communicator/backends.hpp"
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

// Ranks that set up a backend wait for each other, so each then needs a thread.
std::vector<Communicator> make_ranks(const std::vector<std::shared_ptr<Group>>& groups,
                                     const std::vector<Device>& devices, DeviceUse use) {
  const bool at_once = use == DeviceUse::fit && groups.size() > 1;
  std::vector<std::future<Communicator>> made;
  made.reserve(groups.size());
  for (std::size_t index = 0; index < groups.size(); ++index) {
    made.push_back(std::async(at_once ? std::launch::async : std::launch::deferred,
                              CommunicatorState::make, groups[index],
                              std::ref(Access::context(devices[index]))));
  }
  std::vector<Communicator> ranks;
  ranks.reserve(made.size());
  for (std::future<Communicator>& one : made) ranks.push_back(one.get());
  return ranks;
}

// `open_launcher` takes the timeout, and gives null for ranks in this process alone.
std::vector<Communicator> join(const std::vector<Device>& devices,
                               const std::function<LauncherPointer(Seconds)>& open_launcher,
                               const std::string& name = "world",
                               std::optional<double> seconds = {},
                               std::optional<DeviceUse> device_use = {}) {
  check_devices(devices);
  const DeviceUse use = device_use ? *device_use : use_of_devices(devices);
  reserve_standard_descriptors();
  const Seconds timeout = seconds ? checked_timeout(*seconds) : timeout_setting();
  // The trace opens before any rank can have finished, so that all write to one timeline.
  const bool traced = tracing();
  const PortsPending pending;
  const auto job = Job::join(open_launcher(timeout), static_cast<int>(devices.size()), timeout,
                             CommunicatorState::shared_bytes, use);
  const GroupInfo info{name, job->processes.peer(0).nonce, ShmArena::kFirstSegment,
                       job->processes.of_ranks()};
  auto rank = static_cast<int>(std::ranges::find(info.processes, job->processes.own) -
                               info.processes.begin());
  if (traced && info.name == "world") trace_ranks(rank, static_cast<int>(devices.size()));
  std::vector<std::shared_ptr<Group>> groups;
  while (groups.size() < devices.size()) groups.push_back(Group::make(job, info, rank++, timeout));
  return make_ranks(groups, devices, use);
}

// The launchers and the transports know neither name, and write the default ones.
Error with_names(const Error& error, const JoinOptions& options) {
  std::string message = error.what();
  const auto replace = [&](std::string_view usual, const std::string& name) {
    if (const auto at = message.find(usual); at != std::string::npos) {
      message.replace(at, usual.size(), name);
    }
  };
  if (options.timeout) replace("(YOKE_TIMEOUT)", fmt::format("({})", options.timeout_name));
  replace("\"world\"", fmt::format("\"{}\"", abridge(options.name)));
  return {error.code(), message, error.ranks()};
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
      const auto open = [&](Seconds) { return std::move(foreign); };
      processes_ = std::move(join({device}, open, "joining", {}, DeviceUse::never)[0]);
    } catch (...) {
      failure_ = current_error();
      throw;
    }
  }

  LauncherPointer launcher(Seconds timeout) {
    if (!processes_) return nullptr;
    Communicator& processes = *processes_;
    processes.set_timeout(timeout.count(), "YOKE_TIMEOUT");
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
  return from_store(store, rank, size, {.device = device, .timeout = timeout});
}

Communicator Communicator::from_store(KeyValueStore& store, int rank, int size,
                                      const JoinOptions& options) try {
  const std::shared_ptr<KeyValueStore> unowned(&store, [](KeyValueStore*) {});
  const auto open = [&](Seconds limit) { return store_launcher(unowned, rank, size, limit); };
  const auto use = options.device ? std::nullopt : std::optional(DeviceUse::deferred);
  const Device first = options.device ? *options.device : yoke::device("cpu");
  auto joined = join({first}, open, abridge(options.name), options.timeout, use);
  if (options.timeout) joined[0].set_timeout(*options.timeout, options.timeout_name);
  return std::move(joined[0]);
} catch (const Error& error) {
  throw with_names(error, options);
}

Communicator Communicator::from_all_gather(const Device& device, int rank, int size,
                                           GatherFunction all_gather) {
  return std::move(join(
      {device}, [&](Seconds) { return gather_launcher(std::move(all_gather), rank, size); })[0]);
}

}  // namespace yoke
