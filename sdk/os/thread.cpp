#include "os/thread.hpp"

#include <pthread.h>

#include <csignal>

#include "base/fail.hpp"
#include "base/float_mode.hpp"

namespace yoke::detail {

std::thread start_thread(const char* name, std::function<void()> body) {
  // A thread inherits its creator's mask, so the new one never runs with a signal unblocked.
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT}) sigdelset(&blocked, fault);
  pthread_sigmask(SIG_BLOCK, &blocked, &previous);
  try {
    std::thread thread([name, body = std::move(body)] {
      pthread_setname_np(pthread_self(), name);
      const StandardFloatMode mode;
      body();
    });
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    return thread;
  } catch (const std::exception& error) {
    pthread_sigmask(SIG_SETMASK, &previous, nullptr);
    fail(ErrorCode::system, "cannot start the thread {}: {}", name, error.what());
  }
}

DedicatedThread::DedicatedThread(const char* name) {
  start_thread(name, [this] { serve(); }).detach();
}

void DedicatedThread::run(const std::function<void()>& call) {
  Request request{&call, false};
  std::unique_lock lock(mutex_);
  requests_.push_back(&request);
  asked_.notify_one();
  answered_.wait(lock, [&] { return request.done; });
}

void DedicatedThread::serve() {
  std::unique_lock lock(mutex_);
  for (;;) {
    asked_.wait(lock, [&] { return !requests_.empty(); });
    Request* request = requests_.front();
    requests_.pop_front();
    lock.unlock();
    (*request->call)();
    lock.lock();
    request->done = true;
    answered_.notify_all();
  }
}

}  // namespace yoke::detail
