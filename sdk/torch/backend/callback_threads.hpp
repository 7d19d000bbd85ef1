// Threads that run futures' callbacks, which may block.
#pragma once

#include <functional>
#include <memory>

namespace torch_yoke {

// Tasks begin in order, each after the one before has returned. The threads start when they are
// first needed, and end after this has been destroyed. Any thread may call `run`.
class CallbackThreads {
 public:
  enum class Order {
    strict,
    // A task that has run for some milliseconds may be waiting for a later one, so the next task
    // then begins on another thread.
    loose
  };

  explicit CallbackThreads(Order order);
  CallbackThreads(const CallbackThreads&) = delete;
  CallbackThreads& operator=(const CallbackThreads&) = delete;
  ~CallbackThreads();

  // The task must not throw.
  void run(std::function<void()> task);

 private:
  struct Shared;
  const std::shared_ptr<Shared> shared_;
};

}  // namespace torch_yoke
