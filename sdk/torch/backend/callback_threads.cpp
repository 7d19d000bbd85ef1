#include "backend/callback_threads.hpp"

#include <pthread.h>
#include <unistd.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <utility>

namespace torch_yoke {

struct CallbackThreads::Shared : std::enable_shared_from_this<Shared> {
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kLongestDelay{10};
  static constexpr int kMostIdle = 2;

  explicit Shared(Order own) : order(own) {}

  // Wakes or starts a thread for the queued tasks. The caller holds the lock.
  void wake_worker() {
    if (tasks.empty()) return;
    if (idle != 0) return changed.notify_one();
    if (order == Order::strict && is_running) return;
    std::thread([self = shared_from_this()] { self->worker_loop(); }).detach();
    ++idle;
  }

  void worker_loop() {
    pthread_setname_np(pthread_self(), "yoke-callbacks");
    std::unique_lock lock(mutex);
    for (;;) {
      changed.wait(lock, [this] { return !tasks.empty() || closed || idle > kMostIdle; });
      if (tasks.empty()) break;
      if (is_running && Clock::now() < last_start + kLongestDelay) {
        changed.wait_until(lock, last_start + kLongestDelay);
      } else {
        run_next(lock);
      }
    }
    --idle;
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    std::function<void()> task = std::move(tasks.front());
    tasks.pop_front();
    const std::uint64_t number = ++started;
    last_start = Clock::now();
    is_running = true;
    --idle;
    wake_worker();
    lock.unlock();
    std::exchange(task, nullptr)();
    lock.lock();
    ++idle;
    if (number == started) is_running = false;
  }

  const Order order;
  const pid_t process = getpid();
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<std::function<void()>> tasks;
  int idle = 0;
  bool closed = false;
  // These are about the task that began last.
  std::uint64_t started = 0;
  Clock::time_point last_start;
  bool is_running = false;
};

CallbackThreads::CallbackThreads(Order order) : shared_(std::make_shared<Shared>(order)) {}

CallbackThreads::~CallbackThreads() {
  // A forked child has none of the threads, and may have inherited the lock.
  if (shared_->process != getpid()) return;
  const std::lock_guard lock(shared_->mutex);
  shared_->closed = true;
  shared_->changed.notify_all();
}

void CallbackThreads::run(std::function<void()> task) {
  const std::lock_guard lock(shared_->mutex);
  shared_->tasks.push_back(std::move(task));
  shared_->wake_worker();
}

}  // namespace torch_yoke
