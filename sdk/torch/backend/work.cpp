#include "backend/work.hpp"

#include "backend/interrupts.hpp"

namespace torch_yoke {

Work::Work(int rank, c10d::OpType type, const char* title, std::uint64_t sequence,
           const std::vector<at::Tensor>& inputs, std::vector<at::Tensor> outputs)
    : c10d::Work(rank, type, title, title != nullptr ? std::optional(inputs) : std::nullopt),
      sequence_(sequence),
      outputs_(std::move(outputs)) {}

void Work::fulfil(c10::ivalue::Future& future) const {
  if (failure_) {
    future.setError(failure_);
  } else {
    future.markCompleted(outputs_);
  }
}

bool Work::set_result(const std::exception_ptr& failure, int source) {
  const std::lock_guard lock(mutex_);
  ending_ = true;
  failure_ = failure;
  source_ = source;
  owes_future_ = static_cast<bool>(future_);
  return owes_future_;
}

void Work::notify() {
  if (owes_future_) fulfil(*future_);
  finish(failure_);
}

c10::intrusive_ptr<c10::ivalue::Future> Work::getFuture() {
  const std::lock_guard lock(mutex_);
  if (future_) return future_;
  std::vector<c10::Device> devices;
  for (const at::Tensor& output : outputs_) {
    if (!output.is_cpu()) devices.push_back(output.device());
  }
  future_ = c10::make_intrusive<c10::ivalue::Future>(c10::ListType::ofTensors(), devices);
  if (ending_) {
    fulfil(*future_);
  } else {
    track_dependencies(future_, dependencies_);
  }
  return future_;
}

void Work::wait_until_ended() {
  std::unique_lock lock(mutex_);
  cv_.wait(lock, [this] { return completed_; });
}

bool Work::wait(std::chrono::milliseconds timeout) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::milliseconds kBetweenChecks{50};
  std::unique_lock lock(mutex_);
  const auto start = completed_ ? Clock::time_point() : Clock::now();
  std::optional<Waiters> waiters;
  if (!completed_) waiters.emplace(dependencies_, timeout > kNoTimeout);
  const auto interval = timeout > kNoTimeout ? std::min(timeout, kBetweenChecks) : kBetweenChecks;
  while (!completed_ && !cv_.wait_for(lock, interval, [this] { return completed_; })) {
    lock.unlock();
    check_for_interrupt();
    TORCH_CHECK_WITH(DistBackendError, timeout <= kNoTimeout || Clock::now() - start < timeout,
                     "yoke timeout error: ", c10d::opTypeToString(opType_), " has not ended after ",
                     timeout.count(), " ms, and goes on");
    lock.lock();
  }
  lock.unlock();
  if (failure_) {
    check_for_interrupt();
    std::rethrow_exception(failure_);
  }
  synchronize();
  return true;
}

int Work::sourceRank() const {
  const std::lock_guard lock(mutex_);
  TORCH_CHECK(source_ >= 0, "only a receive that has ended has a source");
  return source_;
}

}  // namespace torch_yoke
