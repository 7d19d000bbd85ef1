// What the fallback knows of each operator, and the time that it has spent on it.
#pragma once

#include <yoke/stream.hpp>

#include <chrono>

#include "operators/host_call.hpp"
#include "operators/native.hpp"

namespace torch_yoke {

struct Account : yoke::FallbackCount {
  struct Argument {
    HostCall::Use use;
    bool may_be_on_cpu;  // Beside the device's tensors, though it has dimensions.
    bool is_generator;
  };

  // Counts one call on the host, which began then.
  void charge(std::chrono::steady_clock::time_point start) {
    ++calls;
    nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  }

  std::vector<Argument> arguments;
  HostCall::Writes writes = HostCall::Writes::all;
  NativeKernel native = nullptr;
};

// It lives as long as the process.
Account& account_of(const c10::OperatorHandle& op);

// The name, the calls and the seconds of each operator that has fallen back.
YOKE_API std::vector<std::tuple<std::string, std::int64_t, double>> fallback_times(bool reset);

}  // namespace torch_yoke
