// What the fallback knows of each operator, and the time that it has spent on it.
#pragma once

#include <yoke/stream.hpp>

#include <atomic>
#include <chrono>

#include "kernels/table.hpp"
#include "operators/cuda_types.hpp"
#include "operators/host_call.hpp"
#include "operators/native.hpp"

namespace torch_yoke {

struct OperatorInfo : yoke::FallbackCount {
  struct Argument {
    HostCall::Use use;
    bool may_be_on_cpu;  // The argument may be a CPU tensor even if it isn't a scalar.
    bool is_generator;
    bool is_type;
  };

  // Counts one call on the host, which began at `start`.
  void record_fallback(std::chrono::steady_clock::time_point start) {
    ++calls;
    nanoseconds += std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count();
  }

  std::vector<Argument> arguments;
  HostCall::Writes writes = HostCall::Writes::all;
  NativeKernel native = nullptr;
  const DeviceOperator* on_device = nullptr;
  Composition for_cuda_types = nullptr;
  // This has a bit for each narrow type in which the CPU's kernel has completed a call.
  std::atomic<std::uint64_t> accepted_types = 0;
};

// The result lives as long as the process.
OperatorInfo& info_of(const c10::OperatorHandle& op);

// Returns the name, the calls and the seconds of each operator that has fallen back.
YOKE_API std::vector<std::tuple<std::string, std::int64_t, double>> fallback_times(bool reset);

}  // namespace torch_yoke
