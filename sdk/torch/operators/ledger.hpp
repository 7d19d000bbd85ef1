// What the fallback knows of each operator, and the time that it has spent on it.
#pragma once

#include <atomic>

#include "operators/host_call.hpp"
#include "operators/native.hpp"

namespace torch_yoke {

struct Account {
  struct Argument {
    HostCall::Use use;
    bool may_be_on_cpu;  // Beside the device's tensors, though it has dimensions.
    bool is_generator;
  };

  std::vector<Argument> arguments;
  NativeKernel native = nullptr;
  std::atomic<std::int64_t> calls{0};
  std::atomic<std::int64_t> nanoseconds{0};
};

// It lives as long as the process.
Account& account_of(const c10::OperatorHandle& op);

// The name, the calls and the seconds of each operator that has fallen back.
YOKE_API std::vector<std::tuple<std::string, std::int64_t, double>> fallback_times(bool reset);

}  // namespace torch_yoke
