// The backend's part of `dist.shrink_group`. torch_yoke/_recovery/shrink.py has the rest.
#include "backend/backend.hpp"

namespace torch_yoke {
namespace {

// This is PyTorch's SHRINK_ABORT, which its C++ has only in NCCL's headers.
constexpr int kShrinkAbort = 1;

// It runs on the worker, after the group's earlier calls, so that Ctrl-C can end the wait.
yoke::Communicator shrink_in_turn(Executor& executor, const std::vector<int>& excluded) {
  const auto result = std::make_shared<std::optional<yoke::Communicator>>();
  const auto work = c10::make_intrusive<Work>(-1, c10d::OpType::UNKNOWN, nullptr, 0,
                                              std::vector<at::Tensor>(), std::vector<at::Tensor>());
  const auto task = [result, excluded](TaskCommunicator& communicator) {
    *result = communicator.own().shrink(excluded);
  };
  executor.submit({.work = work, .task = task, .name = "shrink"}, /*blocking=*/false);
  work->wait();
  return std::move(result->value());  // NOLINT(bugprone-unchecked-optional-access): it succeeded.
}

}  // namespace

c10::intrusive_ptr<c10d::Backend> Backend::shrink(const std::vector<std::int64_t>& excluded,
                                                  int flags,
                                                  const c10::intrusive_ptr<Options>& options) {
  const std::shared_ptr<Executor> parent = executor();
  if ((flags & kShrinkAbort) != 0) {
    parent->enqueued().note_reported();
    parent->abort("it called shrink_group with SHRINK_ABORT");
  }
  parent->enqueued().drain();
  parent->finish_awaited_calls();
  yoke::Communicator survivors = shrink_in_turn(*parent, {excluded.begin(), excluded.end()});
  // After SHRINK_ABORT PyTorch wouldn't do this, and the streams would keep the old failure.
  parent->shut_down();

  // The survivors of the default group are all the ranks that there are.
  std::vector<std::int64_t> global_ranks;
  if (const auto& outer = parent->group().global_ranks(); !outer.empty()) {
    for (const int rank : survivors.parent_ranks()) global_ranks.push_back(outer.at(rank));
  }
  const int rank = survivors.rank();
  const int size = survivors.size();
  const Timeout timeout = options ? options->timeout : timeout_.load();
  auto shrunk = c10::make_intrusive<Backend>(
      rank, size, Executor::create(std::move(survivors), timeout, std::move(global_ranks)), timeout,
      name_, device_);
  shrunk->reconfiguration_ = reconfiguration_;
  return shrunk;
}

std::vector<int> Backend::parent_ranks() const { return executor()->group().get()->parent_ranks(); }

}  // namespace torch_yoke
