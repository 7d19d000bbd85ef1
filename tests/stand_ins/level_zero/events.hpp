#pragma once

#include "driver.hpp"

namespace stand_in::level_zero {

struct EventPool {
  using Handle = ze_event_pool_handle_t;
  ze_context_handle_t context = nullptr;
  bool host_visible = false;
  std::set<int> devices;  // An empty set means all devices.
  std::mutex busy;
  std::vector<bool> taken;
};

struct Event {
  using Handle = ze_event_handle_t;
  std::shared_ptr<EventPool> pool;
  std::uint32_t index = 0;
  bool flushes_for_host = false;
  std::atomic<int> references{0};  // This counts the unfinished commands that refer to the event.
  std::atomic<int> signaller{-1};  // The device that was last told to signal it.
  std::atomic<bool> signalled{false};
  std::mutex mutex;
  std::condition_variable changed;

  void signal();
};

}  // namespace stand_in::level_zero
