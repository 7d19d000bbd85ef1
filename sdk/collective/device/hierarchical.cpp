// The kernel among the ranks of one host, in a communicator that has several.
#include <cstring>

#include "collective/device/backend.hpp"
#include "collective/device/parameters.hpp"
#include "collective/local_collectives.hpp"

namespace yoke::detail {
namespace {

class HierarchicalBackend final : public KernelBackend, LocalCollectives {
 public:
  HierarchicalBackend(CollectiveContext& context, CollectiveBackend& host,
                      std::unique_ptr<KernelLauncher> launcher)
      : KernelBackend(context, host, std::move(launcher)) {
    context.local = this;
  }

  void run(const Operation& call) override {
    watcher_.sequence_offset = context_.sequence;
    host_.run(call);
  }
  void refuse(const std::string& reason) override { host_.refuse(reason); }
  void await_refusal() override { host_.await_refusal(); }
  void abort() noexcept override {
    Access::impl(stream())->wait_for_earlier_work();
    host_.abort();
  }

 private:
  bool takes(const Operation& call) const override { return is_on_device(call); }
  const Stream& stream() const override { return launcher_->stream; }

  void reduce_scatter(const Reduction& whole, Subtree subtree, const PointerInfo& input,
                      Starts starts, const PointerInfo& partial) override {
    kernel::Parameters parameters{};
    Reduction undivided = whole;
    undivided.divisor = 1;
    set_reduction(parameters, undivided);
    parameters.flags |= kernel::SCATTERS | kernel::PARTIAL | kernel::HAS_OUTPUT;
    if (group_.rank() >= subtree.first && group_.rank() < subtree.end())
      parameters.flags |= kernel::HAS_INPUT;
    parameters.first_source =
        static_cast<kernel::u32>(group_.ranks.topology.local_rank(subtree.first));
    parameters.sources = static_cast<kernel::u32>(subtree.ranks);
    std::ranges::copy(starts, parameters.call.input_starts);
    launch_own(parameters, input, partial);
  }

  void gather(const PointerInfo& block, Starts starts, const PointerInfo& output,
              std::optional<int> root) override {
    kernel::Parameters parameters{};
    const std::size_t bytes = starts[launcher_->rank + 1] - starts[launcher_->rank];
    parameters.flags = kernel::GATHERS;
    if (bytes != 0) parameters.flags |= kernel::HAS_INPUT;
    if (root.value_or(group_.rank()) == group_.rank()) parameters.flags |= kernel::HAS_OUTPUT;
    parameters.sources = launcher_->ranks;
    parameters.call.input_starts[1] = bytes;
    std::ranges::copy(starts, parameters.call.output_starts);
    launch_own(parameters, block, output);
  }

  // The host backend has compared the signatures, so the kernel has one only for its reports.
  void launch_own(kernel::Parameters& parameters, const PointerInfo& input,
                  const PointerInfo& output) {
    std::memcpy(parameters.call.signature, &context_.signature, sizeof(Signature));
    on_own_stream([&](const StreamTask& task) { launch(task, parameters, input, output); });
  }
};

}  // namespace

std::unique_ptr<CollectiveBackend> make_hierarchical(CollectiveContext& context,
                                                     CollectiveBackend& host,
                                                     std::unique_ptr<KernelLauncher> launcher) {
  return std::make_unique<HierarchicalBackend>(context, host, std::move(launcher));
}

}  // namespace yoke::detail
