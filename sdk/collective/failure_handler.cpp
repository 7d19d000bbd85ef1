#include "collective/failure_handler.hpp"

#include <utility>

#include "base/fail.hpp"
#include "base/log.hpp"
#include "os/thread.hpp"

namespace yoke::detail {

void FailureHandler::set(std::function<void(const Error&)> handler) {
  const std::lock_guard lock(mutex_);
  handler_.swap(handler);
  was_set_ = true;
}

bool FailureHandler::run(const Error& error) {
  const std::lock_guard lock(mutex_);
  if (is_running_) return !*is_running_;
  if (!handler_) return true;
  const auto is_running = std::make_shared<std::atomic<bool>>(true);
  start_thread("yoke-failure", [handler = std::exchange(handler_, nullptr), error, is_running] {
    try {
      handler(error);
    } catch (...) {
      log(Level::warning, "a failure's handler has thrown: {}", current_error().what());
    }
    *is_running = false;
  }).detach();
  is_running_ = is_running;
  return false;
}

}  // namespace yoke::detail
