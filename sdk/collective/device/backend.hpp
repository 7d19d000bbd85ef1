// The two backends that run the collectives' kernel.
#pragma once

#include "collective/device/watcher.hpp"

namespace yoke::detail {

// What the two have in common: the kernel, and the launches of it.
class KernelBackend : public CollectiveBackend {
 public:
  KernelBackend(CollectiveContext& context, CollectiveBackend& host,
                std::unique_ptr<KernelLauncher> launcher);
  ~KernelBackend() override;

  Launches* launches() override { return &launches_; }

 protected:
  // Whether the kernel can take the operation with this rank's memory where it is.
  bool is_on_device(const Operation& call) const;
  Launch launch(const StreamTask& task, kernel::Parameters& parameters, const PointerInfo& input,
                const PointerInfo& output);
  // Calls `enqueue` with a place on the backend's own stream.
  void on_own_stream(const std::function<void(const StreamTask&)>& enqueue);

  CollectiveContext& context_;
  Group& group_;
  CollectiveBackend& host_;
  const std::unique_ptr<KernelLauncher> launcher_;
  KernelWatcher watcher_;
  Launches launches_;
};

// For ranks that are all on one host. Every collective on device memory is one launch.
std::unique_ptr<CollectiveBackend> make_one_host(CollectiveContext& context,
                                                 CollectiveBackend& host,
                                                 std::unique_ptr<KernelLauncher> launcher);
// For several hosts. It passes every operation on, and lends the kernel to the host backend.
std::unique_ptr<CollectiveBackend> make_hierarchical(CollectiveContext& context,
                                                     CollectiveBackend& host,
                                                     std::unique_ptr<KernelLauncher> launcher);

}  // namespace yoke::detail
