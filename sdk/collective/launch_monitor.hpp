// The two threads that watch over the launches of all of a process's communicators.
#pragma once

#include <condition_variable>
#include <list>

#include "base/immortal.hpp"
#include "collective/launches.hpp"

namespace yoke::detail {

// One thread finds failures and releases the devices. It must never be stuck in a driver behind a
// kernel that waits, so a second thread asks the plugins whether the streams have failed. Both run
// only while there is something to watch.
class LaunchMonitor {
 public:
  static LaunchMonitor& instance() { return immortal<LaunchMonitor>(); }

  void add(Launches& launches);
  // Once this returns, neither thread uses `launches` any more.
  void remove(Launches& launches);

 private:
  void watch();
  void probe();
  void pass_on_failures();

  std::mutex mutex_;
  std::condition_variable emptied_;
  std::list<Launches*> all_;
  // Each thread's list of streams is empty between its ticks, and keeps its capacity, since a
  // plan's replay must not allocate on any thread.
  std::vector<std::shared_ptr<StreamImpl>> watched_;
  std::vector<std::shared_ptr<StreamImpl>> stalled_;
  bool is_watching_ = false;
  bool is_probing_ = false;
};

}  // namespace yoke::detail
