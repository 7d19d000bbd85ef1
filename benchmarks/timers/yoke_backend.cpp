// What the device backend costs its caller, and what it downloads across hosts. Rank 0 prints one
// "name figure" on each line.
// Usage: yoke_backend cost DEVICE | yoke_backend downloads BYTES
#include <unistd.h>

#include <cstdio>

#include "caller_cost.hpp"
#include "sim/runtime.h"

namespace {

void print_cost(const std::string& device) {
  yoke::Communicator world = yoke::Communicator::from_environment(yoke::device(device));
  const caller::Cost cost = caller::measure(world);
  if (world.rank() != 0) return;
  std::printf("all_reduce %.3f\nlaunch %.3f\nsame_arguments %.3f\nratio %.3f\n", cost.all_reduce_us,
              cost.launch_us, cost.same_arguments_us, cost.all_reduce_us / cost.launch_us);
}

// The figure is the bytes that the busier host's ranks download together, over the message's size.
void print_downloads(std::size_t bytes) {
  const yoke::Device sim = yoke::device("sim");
  const auto& runtime = *static_cast<const SimRuntime*>(sim.extension("sim.runtime"));
  yoke::Communicator world = yoke::Communicator::from_environment(sim);
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  yoke::Communicator host =
      world.split(static_cast<int>(std::hash<std::string>()(name.data()) % INT32_MAX));
  if (host.size() == world.size()) throw std::runtime_error("all ranks are on one host");

  const yoke::Buffer buffer = sim.allocate(bytes);
  const yoke::View data{buffer.data(), bytes / sizeof(float), yoke::DType::f32};
  yoke::Generator(world.rank()).uniform(data);
  const std::uint64_t before = runtime.downloaded();
  world.all_reduce(data, yoke::Op::sum);
  double share = static_cast<double>(runtime.downloaded() - before) / static_cast<double>(bytes);
  host.all_reduce({&share, 1, yoke::DType::f64}, yoke::Op::sum);
  world.all_reduce({&share, 1, yoke::DType::f64}, yoke::Op::max);
  if (world.rank() == 0) std::printf("downloaded %.4f\n", share);
}

}  // namespace

int main(int argc, char** argv) try {
  const std::string what = argc == 3 ? argv[1] : "";
  if (what == "cost") {
    print_cost(argv[2]);
  } else if (what == "downloads") {
    print_downloads(std::stoull(argv[2]));
  } else {
    std::fputs("usage: yoke_backend cost DEVICE | yoke_backend downloads BYTES\n", stderr);
    return 2;
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
