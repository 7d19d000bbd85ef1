// Which backends a communicator has.
#pragma once

#include <yoke/communicator.hpp>

#include "collective/setup.hpp"
#include "runtime/contexts.hpp"

namespace yoke::detail {

// What all backends take from a communicator's shared memory.
std::size_t backends_shared_bytes(GroupShape shape);

// What a process with ranks on these devices tells the others as it joins. So ranks that have no
// use for another backend never exchange a message about it.
DeviceUse use_of_devices(const std::vector<Device>& devices);

// A communicator's host backend, and the one in front of it if there is one. The thread with the
// turn calls `bind`, and any thread may call the rest.
class Backends {
 public:
  // This is collective, unless no rank can have another backend. It throws `unsupported` if the
  // communicator can't have the one that YOKE_BACKEND names.
  Backends(CollectiveContext& context, DeviceContext& device);

  CollectiveBackend& first() const { return *first_.load(std::memory_order_acquire); }
  Backend kind() const { return kind_; }
  DeviceContext& device() const { return *device_; }

  // Whether the communicator has yet to take its device from a call.
  bool is_deferred() const { return is_deferred_; }
  // All ranks call this after an operation in which all memory was on devices.
  void bind(const Operation& call);

 private:
  void choose();
  void do_without(const SetupFailure& failure) const;

  CollectiveContext& context_;
  const BackendSetting setting_;
  const std::unique_ptr<CollectiveBackend> host_;
  std::unique_ptr<CollectiveBackend> front_;
  std::atomic<CollectiveBackend*> first_;
  std::atomic<Backend> kind_{Backend::host};
  std::atomic<DeviceContext*> device_;
  bool is_deferred_ = false;
};

}  // namespace yoke::detail
