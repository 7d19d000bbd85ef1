// The ways of making a communicator from nothing.
#include <yoke/communicator.hpp>

#include <future>
#include <mutex>

#include "base/fail.hpp"
#include "base/immortal.hpp"
#include "base/text.hpp"
#include "bootstrap/find_launcher.hpp"
#include "bootstrap/gather_launcher.hpp"
#include "bootstrap/join_errors.hpp"
#include "bootstrap/store_launcher.hpp"
#include "collective/validate.hpp"
#include "communicator/backends.hpp"
#include "communicator/state.hpp"
#include "membership/newcomer.hpp"
#include "membership/signed_store.hpp"
#include "runtime/trace.hpp"

namespace yoke {

using namespace detail;

namespace {

using LauncherPointer = std::shared_ptr<Launcher>;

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
  const LauncherPointer launcher = open_launcher(timeout);
  const auto job = Job::join(launcher, static_cast<int>(devices.size()), timeout,
                             CommunicatorState::shared_bytes, use);
  const GroupInfo info = job->first_group(name);
  job->run = std::dynamic_pointer_cast<RunClient>(launcher);
  if (job->run) job->run->enter(info.processes);
  auto rank = static_cast<int>(std::ranges::find(info.processes, job->processes.own) -
                               info.processes.begin());
  if (traced && info.name == "world") trace_ranks(rank, static_cast<int>(devices.size()));
  std::vector<std::shared_ptr<Group>> groups;
  while (groups.size() < devices.size()) groups.push_back(Group::make(job, info, rank++, timeout));
  return make_ranks(groups, devices, use);
}

// Makes a replacement's ranks, each of which is a newcomer of its own.
std::vector<Communicator> replace(const std::vector<Device>& devices,
                                  const std::shared_ptr<RunClient>& run, Seconds timeout) {
  const std::vector<int> processes = run->processes();
  const auto own = std::ranges::equal_range(processes, run->rank());
  if (own.size() != devices.size()) {
    fail(ErrorCode::mismatch, "this replacement has {} devices, and the process before it had {}",
         devices.size(), own.size());
  }
  const auto first = static_cast<int>(own.begin() - processes.begin());
  const DeviceUse use = use_of_devices(devices);
  if (tracing()) trace_ranks(first, static_cast<int>(devices.size()));
  const auto be_admitted = [&](int rank) {
    RunClient::Store store(*run);
    return await_admission(store, {rank, timeout, use, CommunicatorState::shared_bytes, run},
                           [&](bool is_idle) { store.check_running(is_idle); });
  };
  std::vector<std::future<std::shared_ptr<Group>>> admitted;
  admitted.reserve(devices.size());
  for (int index = 0; index < std::ssize(devices); ++index) {
    admitted.push_back(std::async(index == 0 ? std::launch::deferred : std::launch::async,
                                  be_admitted, first + index));
  }
  std::vector<std::shared_ptr<Group>> groups(admitted.size());
  std::ranges::transform(admitted, groups.begin(), [](auto& one) { return one.get(); });
  run->enter(processes);
  return make_ranks(groups, devices, use);
}

// With `--respawn`, the launcher may send a rank back to the start, or on to the running ranks.
// Either ends the join with an error, after which `next` says where to go.
std::vector<Communicator> join_yoke_run(const std::vector<Device>& devices) {
  check_devices(devices);
  for (;;) {
    const Seconds timeout = timeout_setting();
    const auto run = std::make_shared<RunClient>(timeout, own_incarnation());
    try {
      try {
        return join(devices, [&](Seconds) { return LauncherPointer(run); });
      } catch (const Error&) {
        if (run->next() != RunClient::Next::be_admitted) throw;
      }
      return replace(devices, run, timeout);
    } catch (const Error&) {
      if (run->next() != RunClient::Next::join_again) throw;
    }
  }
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
  if (is_under_yoke_run()) return join_yoke_run(devices);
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
  const auto open = [&](Seconds limit) { return store_launcher(store, rank, size, limit); };
  const auto use = options.device ? std::nullopt : std::optional(DeviceUse::deferred);
  const Device first = options.device ? *options.device : yoke::device("cpu");
  auto joined = join({first}, open, abridge(options.name), options.timeout, use);
  if (options.timeout) joined[0].set_timeout(*options.timeout, options.timeout_name);
  return std::move(joined[0]);
} catch (const Error& error) {
  throw with_names(error, options.name, options.timeout ? options.timeout_name : "YOKE_TIMEOUT");
}

Communicator Communicator::from_running_job(const Device& device, KeyValueStore& store,
                                            std::string_view secret, int rank,
                                            std::optional<double> timeout) {
  const char* const timeout_name = timeout ? "the timeout of from_running_job" : "YOKE_TIMEOUT";
  check_devices({device});
  check_rank_and_size(rank, kLargestWorld);
  reserve_standard_descriptors();
  SignedStore signed_store(store, secret);
  const Seconds limit = timeout ? checked_timeout(*timeout) : timeout_setting();
  if (tracing()) trace_ranks(rank, 1);
  std::shared_ptr<Group> group;
  try {
    group = await_admission(signed_store, {rank, limit, use_of_devices({device}),
                                           CommunicatorState::shared_bytes, nullptr});
  } catch (const Error& error) {
    throw with_names(error, "world", timeout_name);
  }
  group->view.set_timeout(limit, timeout_name);
  return CommunicatorState::make(std::move(group), Access::context(device));
}

Communicator Communicator::from_all_gather(const Device& device, int rank, int size,
                                           GatherFunction all_gather) {
  return std::move(join(
      {device}, [&](Seconds) { return gather_launcher(std::move(all_gather), rank, size); })[0]);
}

}  // namespace yoke
