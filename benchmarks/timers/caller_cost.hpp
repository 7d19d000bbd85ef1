// What a small all_reduce on a stream costs the thread that calls it, beside a bare launch.
#pragma once

#include <yoke/program.hpp>
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <chrono>

namespace caller {

struct Cost {
  double all_reduce_us;
  double launch_us;
};

inline yoke::Program empty_kernel(const yoke::Device& device) {
  const std::string parameters = "struct Parameters { char words[8]; };\n";
  std::string source =
      parameters + "extern \"C\" __global__ void nothing(char* p, Parameters q) {}";
  const yoke::Dialect dialect = yoke::compiler_of(device).value_or(yoke::CompilerInfo()).dialect;
  if (dialect == yoke::Dialect::c) {
    source = "void nothing(char* const* p, const void* q, unsigned long long group) {}";
  } else if (dialect == yoke::Dialect::opencl) {
    source = parameters + "kernel void nothing(global char* p, struct Parameters q) {}";
  }
  return {device, source, "nothing", 1};
}

// This is collective, on two ranks, and the figures are rank 0's medians. Both kinds of call are
// queued behind one that waits for rank 1, so the device's work takes no time from either.
inline Cost measure(yoke::Communicator& world) {
  constexpr int kCalls = 100;
  constexpr std::size_t kRounds = 21;
  const yoke::Stream stream = world.device().create_stream();
  const yoke::Buffer buffer = world.device().allocate(8);
  const yoke::Program program = empty_kernel(world.device());
  const std::array<const void*, 1> pointers = {buffer.data()};
  const auto launch = [&] { program.launch(stream, 1, pointers, {}); };
  const auto reduce = [&] {
    world.all_reduce(stream, {buffer.data(), 2, yoke::DType::i32}, yoke::Op::max);
  };
  const auto microseconds = [](const auto& call) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < kCalls; ++i) call();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    return time.count() / kCalls;
  };

  // A driver may load a kernel at its first launch, and wait for the whole device to do that.
  launch();
  stream.synchronize();
  world.barrier();
  std::array<double, kRounds> reductions{};
  std::array<double, kRounds> launches{};
  for (std::size_t round = 0; round < kRounds; ++round) {
    if (world.rank() == 1) world.recv({}, 0);
    reduce();
    if (round % 2 == 0) launches[round] = microseconds(launch);
    reductions[round] = microseconds(reduce);
    if (round % 2 == 1) launches[round] = microseconds(launch);
    if (world.rank() == 0) world.send({}, 1);
    stream.synchronize();
  }
  std::ranges::sort(reductions);
  std::ranges::sort(launches);
  return {reductions[kRounds / 2], launches[kRounds / 2]};
}

}  // namespace caller
