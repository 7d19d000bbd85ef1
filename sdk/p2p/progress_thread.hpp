// The thread that moves asynchronous transfers while no other thread waits for a transfer, and runs
// their callbacks. The first such transfer starts it.
#pragma once

#include <thread>

#include "os/doorbell.hpp"
#include "os/light_mutex.hpp"
#include "p2p/transfer.hpp"

namespace yoke::detail {

class P2pEngine;

// Callers hold the engine's lock, unless a method says otherwise.
class ProgressThread {
 public:
  using Lock = std::unique_lock<LightMutex>;

  // The thread may sleep on `bell`.
  explicit ProgressThread(Doorbell& bell) : bell_(bell) {}

  void start_once(P2pEngine& engine);
  // Runs the callbacks that are left, and ends the thread. It lets go of the lock.
  void stop(Lock& lock);
  bool is_stopped() const { return stopped_; }

  // Counts the asynchronous transfers, and unsent messages of no transfer, that need the thread.
  void add_work(int change);
  // Settles the transfer's request. Its callbacks run later, without the lock.
  void complete(AsyncTransfer& transfer);
  // Lets go of the lock, and runs the callbacks of completed transfers on the calling thread.
  void run_callbacks(Lock& lock);
  // Frees the completed transfers that have no callbacks.
  void free_completed() { to_free_.clear(); }

  // Any thread that starts, awaits or cancels a transfer calls this, with or without the lock. The
  // progress thread then stays out of its way for a moment.
  void yield_to_caller() { has_caller_.store(true, std::memory_order_relaxed); }

  bool has_callbacks() const { return !with_callbacks_.empty() || running_callbacks_ != 0; }
  // The system's id of the thread, or 0.
  pid_t id() const { return id_; }

 private:
  bool is_needed() const { return stopped_ || work_ > 0 || !with_callbacks_.empty(); }
  void serve(P2pEngine& engine);

  Doorbell& bell_;
  int work_ = 0;  // A transfer that completes before it is counted makes this -1 for a moment.
  std::vector<std::shared_ptr<AsyncTransfer>> with_callbacks_;
  std::vector<std::shared_ptr<AsyncTransfer>> to_free_;  // Their completers may still look at them.
  bool stopped_ = false;
  bool napping_ = false;
  std::atomic<bool> polling_{false};  // Whether the thread has transfers to move, and nothing else.
  std::atomic<bool> has_caller_{false};
  std::atomic<int> running_callbacks_{0};
  std::condition_variable_any changed_;
  std::thread thread_;
  pid_t id_ = 0;
};

}  // namespace yoke::detail
