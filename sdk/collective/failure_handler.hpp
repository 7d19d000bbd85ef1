// What the user wants done between a communicator's failure and the release of its device.
#pragma once

#include <yoke/error.hpp>

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>

namespace yoke::detail {

// Any thread may call any method.
class FailureHandler {
 public:
  void set(std::function<void(const Error&)> handler);
  bool was_set() const { return was_set_; }
  // The first call starts the handler on a thread of its own. Returns whether the handler has
  // returned, or there is none.
  bool run(const Error& error);

 private:
  std::atomic<bool> was_set_{false};
  std::mutex mutex_;
  std::function<void(const Error&)> handler_;
  std::shared_ptr<std::atomic<bool>> is_running_;  // It is null until a handler has been started.
};

}  // namespace yoke::detail
