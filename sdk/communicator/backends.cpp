#include "communicator/backends.hpp"

#include "collective/device/setup.hpp"
#include "collective/net/backend.hpp"
#include "collective/shm/backend.hpp"
#include "collective/vendor/backend.hpp"
#include "device/usable_hooks.hpp"
#include "program/binary_cache.hpp"

namespace yoke::detail {
namespace {

// Says why the device can't have the backend that the setting asks for, or nothing if it may.
std::string why_unfit(const Driver& driver, BackendSetting setting) {
  if (setting == BackendSetting::host) return "YOKE_BACKEND is host";
  if (setting == BackendSetting::vendor) return why_no_vendor_backend(driver);
  return why_no_device_backend(driver, setting == BackendSetting::device);
}

std::unique_ptr<CollectiveBackend> make_host_backend(CollectiveContext& context) {
  if (context.group.spans_hosts()) return make_net_backend(context);
  return std::make_unique<ShmBackend>(context);
}

}  // namespace

std::size_t backends_shared_bytes(GroupShape shape) {
  return (shape.spans_hosts() ? net_backend_shared_bytes(shape) : Rounds::shared_bytes(shape)) +
         device_backend_shared_bytes(shape);
}

DeviceUse use_of_devices(const std::vector<Device>& devices) {
  const auto is_fit = [setting = backend_setting()](const Device& device) {
    return why_unfit(Access::context(device).driver, setting).empty();
  };
  if (std::ranges::none_of(devices, is_fit)) return DeviceUse::unfit;
  // Later, a bad setting would pass for a failure to compile, and cost the device backend silently.
  cache_limit();
  return DeviceUse::fit;
}

Backends::Backends(CollectiveContext& context, DeviceContext& device)
    : context_(context),
      setting_(static_cast<BackendSetting>(context.group.job().processes.peer(0).backend)),
      host_(make_host_backend(context)),
      first_(host_.get()),
      device_(&device) {
  const Group& group = context.group;
  const auto ranks_without = [&](DeviceUse use) {
    return group.ranks.where([&](int rank) {
      return group.job().processes.peer(group.ranks.process_of(rank)).device_use != use;
    });
  };
  if (setting_ == BackendSetting::host || ranks_without(DeviceUse::never).empty()) return;
  is_deferred_ = ranks_without(DeviceUse::deferred).empty();
  if (is_deferred_) return;

  const Ranks unfit = ranks_without(DeviceUse::fit);
  if (unfit.empty()) {
    choose();
  } else if (const std::string reason = why_unfit(device.driver, setting_); !reason.empty()) {
    do_without({ErrorCode::unsupported, fmt::format("rank {}: {}", group.rank(), reason), unfit});
  } else {
    do_without({ErrorCode::unsupported,
                fmt::format("the device of {} lacks the hooks", format_ranks(unfit)), unfit});
  }
}

void Backends::bind(const Operation& call) {
  is_deferred_ = false;
  const Driver& driver = *(call.from->host_addressable ? call.to : call.from)->driver;
  device_ = &Access::context(yoke::device(driver.name()));
  choose();
}

void Backends::choose() try {
  if (setting_ == BackendSetting::vendor) {
    // One rank has nothing for a library to do.
    if (context_.group.size() == 1) return;
    front_ = make_vendor_backend(context_, *host_, device());
    kind_ = Backend::vendor;
  } else {
    front_ = make_device_backend(context_, *host_, device(), setting_ == BackendSetting::device);
    kind_ = context_.group.spans_hosts() ? Backend::hierarchical : Backend::device;
  }
  first_ = front_.get();
  log(Level::info, "{} has the {} backend on {}", context_.group.describe(), name_of(kind()),
      device().driver.name());
} catch (const SetupFailure& failure) {
  do_without(failure);
} catch (const Error&) {
  // The communicator has failed, which its first call finds out.
  if (!context_.group.errors.any()) throw;
}

void Backends::do_without(const SetupFailure& failure) const {
  const std::string name = context_.group.describe();
  if (setting_ != BackendSetting::automatic) {
    throw Error(
        ErrorCode::unsupported,
        fmt::format("{} can't have the backend that YOKE_BACKEND names: {}", name, failure.what()),
        failure.ranks());
  }
  const DeviceInfo& info = device().driver.info();
  log(info.runs_on_host || info.host_addressable ? Level::info : Level::warning,
      "{} has the host backend: {}", name, failure.what());
}

}  // namespace yoke::detail
