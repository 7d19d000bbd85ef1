// Threads that belong to the library.
#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace yoke::detail {

// Starts a named thread that takes none of the program's asynchronous signals, and has the
// standard floating-point mode.
std::thread start_thread(const char* name, std::function<void()> body);

// A thread that runs calls for other threads, for work that must always happen on the same thread.
// It lasts as long as the process.
class DedicatedThread {
 public:
  explicit DedicatedThread(const char* name);
  ~DedicatedThread() = delete;

  // Runs `call` on the thread and waits for it. `call` must not throw.
  void run(const std::function<void()>& call);

 private:
  struct Request {
    const std::function<void()>* call;
    bool done;
  };
  [[noreturn]] void serve();

  std::mutex mutex_;
  std::condition_variable asked_;
  std::condition_variable answered_;
  std::deque<Request*> requests_;
};

}  // namespace yoke::detail
