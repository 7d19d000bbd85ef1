#include "sim/workers.hpp"

#include <pthread.h>

#include <cfenv>
#include <csignal>
#include <memory>
#include <thread>

namespace yoke::sim {
namespace {

constexpr std::size_t kKeptThreads = 8;
constexpr std::chrono::milliseconds kLongestIdle{200};

}  // namespace

void Workers::add_stream() {
  if (threads_ <= streams_ && threads_ < kKeptThreads) start();
  ++streams_;
}

void Workers::remove_stream() {
  if (--streams_ < threads_) has_work_.notify_one();
}

void Workers::schedule(Stream& stream) {
  queue_.push_back(&stream);
  if (queue_.size() <= free_) has_work_.notify_one();
  provide_for_queue();
}

void Workers::start() {
  // The program's signals are for its own threads.
  sigset_t all;
  sigset_t previous;
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);
  pthread_sigmask(SIG_BLOCK, &all, &previous);
  const std::unique_ptr<sigset_t, void (*)(sigset_t*)> restore(
      &previous, [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); });
  std::thread([this] { serve(); }).detach();
  ++threads_;
  ++free_;
}

void Workers::provide_for_queue() {
  try {
    if (!queue_.empty() && free_ == 0) start();
  } catch (const std::exception&) {
    // The system allows no more threads, so the queue waits for one of those that are busy.
  }
}

void Workers::serve() {
  pthread_setname_np(pthread_self(), "sim-stream");
  std::fesetenv(FE_DFL_ENV);
  const auto is_spare = [this] { return threads_ > kKeptThreads; };
  const auto is_called = [this] { return !queue_.empty() || threads_ > streams_; };
  std::unique_lock lock(mutex_);
  for (;;) {
    if (is_spare() && !has_work_.wait_for(lock, kLongestIdle, is_called) && is_spare()) break;
    has_work_.wait(lock, is_called);
    if (queue_.empty()) break;
    Stream& stream = *queue_.front();
    queue_.pop_front();
    --free_;
    provide_for_queue();
    run_(stream, lock);
    ++free_;
  }
  --free_;
  --threads_;
}

}  // namespace yoke::sim
