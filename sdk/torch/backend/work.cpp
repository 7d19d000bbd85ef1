#include "backend/work.hpp"

#include <c10/core/StreamGuard.h>

#include <thread>

#include "backend/enqueued/failures.hpp"
#include "backend/interrupts.hpp"

namespace torch_yoke {

Work::Work(int rank, c10d::OpType type, const char* title, std::uint64_t sequence,
           const std::vector<at::Tensor>& inputs, std::vector<at::Tensor> outputs)
    : c10d::Work(rank, type, title, title != nullptr ? std::optional(inputs) : std::nullopt),
      sequence_(sequence),
      outputs_(std::move(outputs)) {}

void Work::follow(std::shared_ptr<EnqueuedCall> call, const std::vector<at::Tensor>& tensors) {
  enqueued_ = std::move(call);
  for (const at::Tensor& tensor : tensors)
    storages_.push_back(tensor.storage().getWeakStorageImpl());
}

// A group's calls end in their order, so it is enough to follow the last.
void Work::follow(const Work& part) {
  if (!part.enqueued_) return;
  enqueued_ = part.enqueued_;
  storages_.insert(storages_.end(), part.storages_.begin(), part.storages_.end());
}

void Work::fulfil(c10::ivalue::Future& future) const {
  if (failure_) {
    future.setError(failure_);
  } else if (enqueued_) {
    // The future records its event on the current stream.
    const c10::OptionalStreamGuard guard(enqueued_->stream());
    future.markCompleted(outputs_, storages_);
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
  if (enqueued_) own_future();
  finish(failure_);
}

c10::intrusive_ptr<c10::ivalue::Future> Work::getFuture() {
  if (enqueued_) enqueued_->note_awaited();
  return own_future();
}

c10::intrusive_ptr<c10::ivalue::Future> Work::own_future() {
  const std::lock_guard lock(mutex_);
  if (future_) return future_;
  std::vector<c10::Device> devices;
  if (!enqueued_) {
    for (const at::Tensor& output : outputs_) {
      if (!output.is_cpu()) devices.push_back(output.device());
    }
  } else if (const auto stream = enqueued_->stream()) {
    devices.push_back(stream->device());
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

void Work::check_wait(std::chrono::milliseconds timeout, Clock::time_point start) const {
  check_for_interrupt();
  TORCH_CHECK_WITH(DistBackendError, timeout <= kNoTimeout || Clock::now() - start < timeout,
                   "yoke timeout error: ", c10d::opTypeToString(opType_), " has not ended after ",
                   timeout.count(), " ms (the timeout of this wait), and goes on");
}

void Work::wait_for_host(std::chrono::milliseconds timeout, Clock::time_point start) {
  constexpr std::chrono::milliseconds kBetweenChecks{50};
  std::unique_lock lock(mutex_);
  if (completed_) return;
  const Waiters waiters(dependencies_, timeout > kNoTimeout);
  const auto interval = timeout > kNoTimeout ? std::min(timeout, kBetweenChecks) : kBetweenChecks;
  while (!cv_.wait_for(lock, interval, [this] { return completed_; })) {
    lock.unlock();
    check_wait(timeout, start);
    lock.lock();
  }
}

// A device's events have no wait with a timeout.
void Work::wait_for_device(std::chrono::milliseconds timeout, Clock::time_point start) {
  constexpr std::chrono::microseconds kLongestInterval{1000};
  for (std::chrono::microseconds interval{10}; !isCompleted();
       interval = std::min(2 * interval, kLongestInterval)) {
    check_wait(timeout, start);
    std::this_thread::sleep_for(interval);
  }
}

bool Work::wait(std::chrono::milliseconds timeout) {
  const auto start = timeout > kNoTimeout ? Clock::now() : Clock::time_point();
  wait_for_host(timeout, start);
  if (failure_) {
    check_for_interrupt();
    report(failure_);
  }
  if (enqueued_ && timeout > kNoTimeout) wait_for_device(timeout, start);
  synchronize();
  return true;
}

void Work::synchronize() {
  try {
    if (enqueued_) enqueued_->block_current_stream();
  } catch (const yoke::Error& error) {
    report(as_group_error(error));
  }
  c10d::Work::synchronize();
}

bool Work::isCompleted() {
  try {
    return c10d::Work::isCompleted() && (!enqueued_ || enqueued_->has_ended());
  } catch (const yoke::Error& error) {
    note_hidden_failure(error);
    return true;
  }
}

std::exception_ptr Work::exception() const {
  try {
    if (enqueued_) enqueued_->check();
  } catch (const yoke::Error& error) {
    note_hidden_failure(error);
    return as_group_error(error);
  }
  return c10d::Work::exception();
}

int Work::sourceRank() const {
  const std::lock_guard lock(mutex_);
  TORCH_CHECK(source_ >= 0, "only a receive that has ended has a source");
  return source_;
}

}  // namespace torch_yoke
