#include "os/thread_pool.hpp"

#include <bit>
#include <utility>

#include "base/float_mode.hpp"
#include "base/log.hpp"
#include "os/thread.hpp"

namespace yoke::detail {
namespace {

// This many threads, besides the reserved ones, sleep without a timeout. Only such a sleep lets the
// deadlock detector count a thread as idle.
constexpr std::size_t kKeptThreads = 4;
constexpr std::chrono::milliseconds kLongestIdle{200};

}  // namespace

void ThreadPool::add_job(Job& job) {
  sched_getaffinity(0, sizeof job.processors_, &job.processors_);
  const std::lock_guard lock(mutex_);
  ++jobs_;
}

void ThreadPool::remove_job() {
  const std::lock_guard lock(mutex_);
  if (--jobs_ < threads_ && !sleepers_.empty()) wake(sleepers_.begin());
}

void ThreadPool::ensure_free_thread() {
  const std::lock_guard lock(mutex_);
  if (!has_free_thread()) start();
}

void ThreadPool::end_run() {
  const std::lock_guard lock(mutex_);
  ++searching_;
}

void ThreadPool::reserve_thread() {
  const std::lock_guard lock(mutex_);
  if (threads_ <= reserved_) start();
  ++reserved_;
}

void ThreadPool::unreserve_thread() {
  const std::lock_guard lock(mutex_);
  if (--reserved_ + kKeptThreads < threads_ && !sleepers_.empty()) wake(sleepers_.begin());
}

void ThreadPool::schedule(Job& job) noexcept {
  const std::lock_guard lock(mutex_);
  job.next_ = nullptr;
  (first_ == nullptr ? first_ : last_->next_) = &job;
  last_ = &job;
  ++queued_;
  provide_for_queue();
}

void ThreadPool::start() {
  sleepers_.reserve(std::bit_ceil(threads_ + 1));
  start_thread(name_, [this, is_one_of_many = threads_ >= kKeptThreads] {
    // A new thread tends to take the processor from those that are about to end their jobs. They
    // would then count as busy, and it would start yet another.
    if (is_one_of_many) std::this_thread::yield();
    serve();
  }).detach();
  ++threads_;
  ++searching_;
}

void ThreadPool::provide_for_queue() noexcept {
  if (searching_ >= queued_) return;
  if (!sleepers_.empty()) return wake(sleepers_.end() - 1);
  try {
    if (searching_ == 0) start();
  } catch (const std::exception& error) {
    log(Level::warning, "{}, so work waits for one of the {} that are busy", error.what(),
        threads_);
  }
}

void ThreadPool::wake(std::vector<Sleeper*>::iterator sleeper) {
  (*sleeper)->is_woken = true;
  (*sleeper)->woken.notify_one();
  sleepers_.erase(sleeper);
  ++searching_;
}

// Returns false if this thread is to end.
bool ThreadPool::sleep(std::unique_lock<std::mutex>& lock) {
  const auto is_spare = [this] { return threads_ > reserved_ + kKeptThreads; };
  if (threads_ > jobs_) return false;
  Sleeper self;
  const auto is_woken = [&self] { return self.is_woken; };
  sleepers_.push_back(&self);
  if (is_spare() && !self.woken.wait_for(lock, kLongestIdle, is_woken) && is_spare()) {
    std::erase(sleepers_, &self);
    return false;
  }
  self.woken.wait(lock, is_woken);
  return true;
}

void ThreadPool::serve() {
  cpu_set_t processors{};
  std::unique_lock lock(mutex_);
  for (;;) {
    --searching_;
    if (first_ == nullptr) {
      if (sleep(lock)) continue;
      break;
    }
    Job& job = *std::exchange(first_, first_->next_);
    --queued_;
    provide_for_queue();
    lock.unlock();
    if (!CPU_EQUAL(&processors, &job.processors_)) {
      processors = job.processors_;
      sched_setaffinity(0, sizeof processors, &processors);
    }
    {
      StandardFloatMode mode;
      mode.expect_foreign_code();
      job.run();
    }
    lock.lock();
  }
  --threads_;
}

}  // namespace yoke::detail
