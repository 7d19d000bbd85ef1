#include "collective/device/backend.hpp"

#include "os/backoff.hpp"

namespace yoke::detail {

KernelBackend::KernelBackend(CollectiveContext& context, CollectiveBackend& host,
                             std::unique_ptr<KernelLauncher> launcher)
    : context_(context),
      group_(context.group),
      host_(host),
      launcher_(std::move(launcher)),
      watcher_(group_, *launcher_, context.sequence),
      launches_(context, launcher_->driver(), watcher_) {}

// Other ranks may still be reading this rank's last slot, and the process may be about to exit.
// They need nothing more of anyone, so this is brief unless one has been stopped.
KernelBackend::~KernelBackend() {
  constexpr Seconds kLongestRead{0.05};
  launches_.log().update();
  const auto is_reading = [this](LocalRank rank) {
    return launcher_->records[rank].ended < watcher_.ended_calls() &&
           !group_.view.is_gone(group_.ranks.rank_of(rank));
  };
  const LocalRankSet others = group_.ranks.local() - group_.transport.peer_memory.in_process();
  Deadline deadline(kLongestRead);
  for (const Backoff backoff; !others.where(is_reading).empty(); backoff.pause()) {
    if (group_.errors.any() || deadline.expired()) return;
  }
}

bool KernelBackend::is_on_device(const Operation& call) const {
  const Driver* const own = &launcher_->driver();
  return (call.input.count == 0 || call.from->driver == own) &&
         (call.output.count == 0 || call.to->driver == own) && launcher_->can_compute(call);
}

Launch KernelBackend::launch(const StreamTask& task, kernel::Parameters& parameters,
                             const PointerInfo& input, const PointerInfo& output) {
  const auto enqueue = [&](const Launches::Place& place) {
    parameters.launch = place.launch.number;
    if (!place.is_ordered) parameters.flags |= kernel::AWAITS_PREDECESSOR;
    // Peers that wait with the vendor's calls would take an undefined input for a result, if their
    // kernels ended before their handlers had run.
    if (task.stream->is_wrapper() && context_.on_failure.was_set())
      parameters.flags |= kernel::CHECKS_FOR_ERROR;
    launcher_->launch(task.stream->plugin_stream(), parameters, input, output);
  };
  return launches_.add(task, std::cref(enqueue));
}

void KernelBackend::on_own_stream(const std::function<void(const StreamTask&)>& enqueue) {
  take_place_on(Access::impl(launcher_->stream), enqueue);
}

}  // namespace yoke::detail
