#include "communicator/sequencer.hpp"

#include "base/deadline.hpp"

namespace yoke::detail {

bool OpSequencer::wait(Ticket ticket, const std::function<bool()>& hopeless) {
  ++interested_;
  std::unique_lock lock(mutex_);
  while (!is_due(ticket) && !hopeless()) changed_.wait_for(lock, Deadline::kTick);
  --interested_;
  return is_due(ticket);
}

void OpSequencer::forgo(Ticket ticket) {
  ++interested_;
  {
    const std::lock_guard lock(mutex_);
    forgone_.insert(ticket);
  }
  move_on();
}

void OpSequencer::move_on() {
  const std::lock_guard lock(mutex_);
  while (forgone_.erase(served_.load()) != 0) {
    --interested_;
    ++served_;
  }
  changed_.notify_all();
}

}  // namespace yoke::detail
