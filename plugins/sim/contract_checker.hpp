// Checks that the SDK keeps its side of the hooks interface, and injects faults.
#pragma once

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "sim/settings.hpp"

namespace yoke::sim {

// This aborts, since a real driver would corrupt its state here, and an error status might be
// ignored.
[[noreturn]] inline void broken_contract(const char* what) {
  std::fprintf(stderr, "sim: the host broke the hooks interface: %s\n", what);
  std::abort();
}

inline void check_launch(const YokeLaunch& task) {
  const auto within = [](std::uint32_t value, std::uint32_t most) {
    return value >= 1 && value <= most;
  };
  if (!within(task.groups, 65535) || !within(task.pointer_count, YOKE_MOST_POINTERS) ||
      !within(task.parameter_bytes, YOKE_MOST_PARAMETER_BYTES) || task.parameter_bytes % 8 != 0) {
    broken_contract("a launch beyond the limits");
  }
  for (std::uint32_t i = 0; i < task.pointer_count; ++i) {
    if (task.pointers[i]->address == nullptr && task.pointers[i]->offset != 0) {
      broken_contract("a launch with an offset into an allocation that has only a handle");
    }
  }
}

// Aborts if two of these with the same counter live at once.
class ExclusiveAccess {
 public:
  ExclusiveAccess(std::atomic<int>* users, const char* what) : users_(users) {
    if (users_ != nullptr && ++*users_ > 1) broken_contract(what);
  }
  ExclusiveAccess(const ExclusiveAccess&) = delete;
  ExclusiveAccess& operator=(const ExclusiveAccess&) = delete;
  ~ExclusiveAccess() {
    if (users_ != nullptr) --*users_;
  }

 private:
  std::atomic<int>* users_;
};

class ContractChecker {
 public:
  enum class Phase { loaded, running, shut_down };
  static constexpr std::int32_t kNoDevice = -1;

  explicit ContractChecker(const Settings& settings) : settings_(settings) {}

  // Every hook begins with this, and keeps the result.
  [[nodiscard]] ExclusiveAccess enter(std::string_view hook, std::int32_t device = kNoDevice) {
    if (phase_ != (hook == "init" ? Phase::loaded : Phase::running)) {
      broken_contract("a hook before init or after shutdown, or init twice");
    }
    if (device != kNoDevice && has_context(device) == (hook == "init_device")) {
      broken_contract("a device was used before init_device, or initialised twice");
    }
    // The thread is fixed only by the first use of a device, since a child that is forked before
    // that has another thread.
    if (settings_.threading == YOKE_PLUGIN_ONE_THREAD && device != kNoDevice) {
      std::thread::id first;
      if (!thread_.compare_exchange_strong(first, std::this_thread::get_id()) &&
          first != std::this_thread::get_id()) {
        broken_contract("a second thread called a plugin that is bound to one");
      }
    }
    count_call(hook);
    count_on_this_thread(hook);
    return {settings_.threading != YOKE_PLUGIN_THREAD_SAFE ? &callers_ : nullptr,
            "two threads at once called a plugin that isn't thread-safe"};
  }

  // Throws if this is the call that YOKE_SIM_FAULT names.
  void count_call(std::string_view hook) {
    if (hook != settings_.faulty_hook || ++calls_ != settings_.faulty_call) return;
    const bool allocates = hook.starts_with("allocate");
    throw plugin::Failure(allocates ? YOKE_OUT_OF_MEMORY : YOKE_FAILED,
                          "a fault injected into " + std::string(hook));
  }

  static std::uint64_t calls_on_this_thread(const char* hook) {
    std::uint64_t calls = 0;
    for (const HookCount& entry : own_calls) {
      if (hook == nullptr || entry.hook == hook) calls += entry.calls;
    }
    return calls;
  }

  void set_phase(Phase phase) { phase_ = phase; }
  bool has_context(std::int32_t device) const { return (contexts_ >> device & 1) != 0; }
  void add_context(std::int32_t device) { contexts_ |= std::uint64_t{1} << device; }

 private:
  struct HookCount {
    std::string_view hook;
    std::uint64_t calls;
  };
  // It has no destructor, since hooks are called while a thread ends.
  static inline thread_local std::array<HookCount, 80> own_calls{};

  static void count_on_this_thread(std::string_view hook) {
    HookCount* entry = own_calls.data();
    while (entry->calls != 0 && entry->hook != hook) ++entry;
    *entry = {hook, entry->calls + 1};
  }

  const Settings& settings_;
  std::atomic<Phase> phase_{Phase::loaded};
  std::atomic<std::uint64_t> contexts_{0};
  std::atomic<std::thread::id> thread_;
  std::atomic<int> callers_{0};
  std::atomic<std::uint64_t> calls_{0};
};

}  // namespace yoke::sim
