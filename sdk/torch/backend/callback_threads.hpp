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
    // A task that takes some milliseconds may be waiting for a later one, which then begins too.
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
