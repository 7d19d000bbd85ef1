// Makes a communicator's collectives run one at a time, in the order of their calls.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>

namespace yoke::detail {

// Every ticket that is taken is passed exactly once: after its turn, or without having it.
class OpSequencer {
 public:
  using Ticket = std::uint64_t;

  Ticket take() { return issued_.fetch_add(1); }
  bool is_due(Ticket ticket) const { return served_.load() == ticket; }
  // Returns false as soon as `hopeless` says so, which it is asked on every tick.
  bool wait(Ticket ticket, const std::function<bool()>& hopeless);

  void pass(Ticket ticket) {
    if (!is_due(ticket)) [[unlikely]]
      return forgo(ticket);
    served_.store(ticket + 1);
    if (interested_.load() != 0) [[unlikely]]
      move_on();
  }

 private:
  void forgo(Ticket ticket);
  void move_on();

  std::atomic<Ticket> issued_{0};
  std::atomic<Ticket> served_{0};
  std::atomic<int> interested_{0};  // Waiters, and tickets that are to be skipped.
  std::mutex mutex_;
  std::condition_variable changed_;
  std::set<Ticket> forgone_;
};

}  // namespace yoke::detail
