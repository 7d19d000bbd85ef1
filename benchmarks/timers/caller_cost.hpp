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
  double same_arguments_us;  // This launch has as many arguments as the collective's kernel.
};

inline yoke::Program empty_kernel(const yoke::Device& device, std::size_t pointers,
                                  std::size_t numbers) {
  const yoke::Dialect dialect = yoke::compiler_of(device).value_or(yoke::CompilerInfo()).dialect;
  if (dialect == yoke::Dialect::c) {
    return {device, "void nothing(char* const* p, const void* q, unsigned long long group) {}",
            "nothing", 1};
  }
  const bool is_opencl = dialect == yoke::Dialect::opencl;
  std::string source =
      "struct Parameters { char bytes[" + std::to_string(8 * (pointers + numbers)) + "]; };\n";
  source += is_opencl ? "kernel void nothing(" : "extern \"C\" __global__ void nothing(";
  for (std::size_t i = 0; i < pointers; ++i)
    source += (is_opencl ? "global char* p" : "char* p") + std::to_string(i) + ", ";
  return {device, source + "struct Parameters q) {}", "nothing", 1};
}

// This is collective, on two ranks, and the figures are rank 0's medians. All kinds of call are
// queued behind one that waits for rank 1, so the device's work takes no time from either.
inline Cost measure(yoke::Communicator& world) {
  constexpr int kCalls = 100;
  constexpr std::size_t kRounds = 21;
  const yoke::Stream stream = world.device().create_stream();
  const yoke::Buffer buffer = world.device().allocate(8);
  std::array<const void*, 5> pointers{};
  pointers.fill(buffer.data());
  const std::array<std::uint64_t, 63> numbers{};
  const yoke::Program bare = empty_kernel(world.device(), 1, 0);
  const yoke::Program alike = empty_kernel(world.device(), pointers.size(), numbers.size());
  const auto launch = [&] { bare.launch(stream, 1, std::span(pointers).first(1), {}); };
  const auto launch_alike = [&] { alike.launch(stream, 1, pointers, numbers); };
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
  launch_alike();
  stream.synchronize();
  world.barrier();
  std::array<double, kRounds> reductions{};
  std::array<double, kRounds> launches{};
  std::array<double, kRounds> launches_alike{};
  for (std::size_t round = 0; round < kRounds; ++round) {
    if (world.rank() == 1) world.recv({}, 0);
    reduce();
    if (round % 2 == 0) launches[round] = microseconds(launch);
    if (round % 2 == 1) launches_alike[round] = microseconds(launch_alike);
    reductions[round] = microseconds(reduce);
    if (round % 2 == 0) launches_alike[round] = microseconds(launch_alike);
    if (round % 2 == 1) launches[round] = microseconds(launch);
    if (world.rank() == 0) world.send({}, 1);
    stream.synchronize();
  }
  std::ranges::sort(reductions);
  std::ranges::sort(launches);
  std::ranges::sort(launches_alike);
  return {reductions[kRounds / 2], launches[kRounds / 2], launches_alike[kRounds / 2]};
}

}  // namespace caller
