// The ways of making a communicator from nothing.
#include <yoke/communicator.hpp>

#include "base/fail.hpp"
#include "bootstrap/gather_launcher.hpp"
#include "bootstrap/store_launcher.hpp"
#include "collective/state.hpp"

namespace yoke {

using detail::CommunicatorState;
using detail::fail;

namespace {

using LauncherPointer = std::unique_ptr<detail::Launcher>;

// `open_launcher` takes the timeout, and gives null for ranks in this process alone.
std::vector<Communicator> join(
    const std::vector<Device>& devices,
    const std::function<LauncherPointer(detail::Seconds)>& open_launcher) {
  if (devices.empty()) fail(ErrorCode::invalid_argument, "a communicator needs a device");
  for (const Device& device : devices) {
    detail::Access::context(device).driver.plugin().check_usable();
  }
  const detail::Seconds timeout = detail::timeout_setting();
  const auto commons = std::make_shared<detail::Commons>(open_launcher(timeout),
                                                         static_cast<int>(devices.size()), timeout);
  const detail::Roster roster{"world", commons->id(), detail::Commons::kFirstBoard, commons->processes()};
  auto rank = static_cast<int>(std::ranges::find(roster.processes, commons->process()) -
                               roster.processes.begin());
  std::vector<Communicator> ranks;
  ranks.reserve(devices.size());
  for (const Device& device : devices) {
    ranks.push_back(
        CommunicatorState::make(std::make_shared<detail::Group>(commons, roster, rank++, timeout),
                                detail::Access::context(device)));
  }
  return ranks;
}

}  // namespace

Communicator Communicator::from_environment(const Device& device) {
  return std::move(from_environment(std::vector{device})[0]);
}

std::vector<Communicator> Communicator::from_environment(const std::vector<Device>& devices) {
  return join(devices, detail::find_launcher);
}

std::vector<Communicator> Communicator::for_threads(const std::vector<Device>& devices) {
  return join(devices, [](detail::Seconds) { return nullptr; });
}

Communicator Communicator::from_store(const Device& device, KeyValueStore& store, int rank,
                                      int size) {
  const std::shared_ptr<KeyValueStore> borrowed(&store, [](KeyValueStore*) {});
  return std::move(join({device}, [&](detail::Seconds timeout) {
    return detail::store_launcher(borrowed, rank, size, timeout);
  })[0]);
}

Communicator Communicator::from_all_gather(const Device& device, int rank, int size,
                                           detail::GatherFunction all_gather) {
  return std::move(join({device}, [&](detail::Seconds) {
    return detail::gather_launcher(std::move(all_gather), rank, size);
  })[0]);
}

}  // namespace yoke
