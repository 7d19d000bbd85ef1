#include "device/first_use.hpp"

#include <torch/csrc/autograd/engine.h>

#include <atomic>
#include <cstdlib>

#include "device/devices.hpp"

namespace torch_yoke {
namespace {

std::atomic<bool> in_use{false};

// Autograd counts the devices once, in the first backward pass. Only a derived class can make it
// count again.
struct Recount : torch::autograd::Engine {
  static void if_it_found_none() {
    Engine& engine = get_default_engine();
    const bool has_counted = (engine.*&Recount::thread_pool_shared_) != nullptr;
    const auto& queues = engine.*&Recount::device_ready_queues_;
    if (!has_counted || !queues.empty()) return;
    // This waits for a count that another thread is making.
    engine.initialize_device_threads_pool();
    if (queues.empty()) (engine.*&Recount::start_device_threads)();
  }
};

}  // namespace

void note_use() {
  [[maybe_unused]] static const bool noted = [] {
    // A bad setting throws here, and the next use tries again.
    devices();
    in_use = true;
    Recount::if_it_found_none();
    return true;
  }();
}

bool is_in_use() { return in_use; }

bool is_counted() {
  const char* const setting = std::getenv("YOKE_DEVICES");
  return in_use || (setting != nullptr && *setting != '\0');
}

}  // namespace torch_yoke
