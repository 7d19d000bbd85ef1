#include "opencl/release_queue.hpp"

#include <chrono>
#include <utility>

namespace yoke::opencl {

ReleaseQueue& ReleaseQueue::instance() {
  static auto* const releases = new ReleaseQueue;
  return *releases;
}

void ReleaseQueue::run(std::function<void()> release) {
  std::unique_lock lock(mutex_);
  deferred_.push_back(std::move(release));
  run_pending(lock);
}

void ReleaseQueue::run_pending(std::unique_lock<std::mutex>& lock) {
  if (unset_ != 0 || deferred_.empty()) return;
  const auto releases = std::exchange(deferred_, {});
  ++running_;
  lock.unlock();
  for (const auto& release : releases) release();
  lock.lock();
  --running_;
  finished_.notify_all();
}

void ReleaseQueue::wait_for_pending() {
  std::unique_lock lock(mutex_);
  finished_.wait_for(lock, std::chrono::seconds(5),
                     [this] { return deferred_.empty() && running_ == 0; });
}

bool ReleaseQueue::add_user_event() {
  const std::lock_guard lock(mutex_);
  // Streams that park by turns would otherwise put a release off for ever.
  const bool releases_wait = !deferred_.empty() || running_ != 0;
  if (releases_wait || forbidders_ != 0 || forbidden_for_good_) return false;
  ++unset_;
  return true;
}

void ReleaseQueue::user_event_set() {
  std::unique_lock lock(mutex_);
  --unset_;
  run_pending(lock);
}

bool ReleaseQueue::try_forbid_user_events() {
  const std::lock_guard lock(mutex_);
  if (unset_ != 0 || running_ != 0) return false;
  ++forbidders_;
  return true;
}

void ReleaseQueue::allow_user_events() {
  const std::lock_guard lock(mutex_);
  --forbidders_;
}

void ReleaseQueue::forbid_user_events_for_good() {
  const std::lock_guard lock(mutex_);
  forbidden_for_good_ = true;
}

}  // namespace yoke::opencl
