// How time and memory grow with the work. Prints the seconds of the slowest rank, and the MiB by
// which all ranks' proportional set sizes have grown.
// Usage: yoke_scale join | all_reduce BYTES | buffers COUNT | keys COUNT
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <random>

#include "proportional_size.hpp"

namespace {

struct Cost {
  double seconds;
  double bytes;  // That the process has at its peak.
};

template <class Work>
double seconds_of(const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void require(bool holds) {
  if (!holds) throw std::runtime_error("a result is wrong");
}

Cost reduce(yoke::Communicator& world, std::size_t bytes) {
  const yoke::Buffer buffer = world.device().allocate(bytes);
  const std::span values(static_cast<float*>(buffer.data()), bytes / sizeof(float));
  std::array<double, 6> times{};
  for (double& time : times) {  // The first warms up.
    std::ranges::fill(values, 1.0F);
    world.barrier();
    time = seconds_of(
        [&] { world.all_reduce({values.data(), values.size(), yoke::DType::f32}, yoke::Op::sum); });
    world.barrier();
    require(std::ranges::count(values, static_cast<float>(world.size())) == std::ssize(values));
  }
  std::sort(times.begin() + 1, times.end());
  return {times[3], proportional_bytes()};
}

// Allocates, copies to each by its address, and frees.
Cost hold_buffers(const yoke::Device& device, std::size_t count) {
  std::vector<yoke::Buffer> buffers(count);
  std::mt19937 random(1);
  const std::array<char, 4096> data{};
  const double growing = seconds_of([&] {
    for (yoke::Buffer& buffer : buffers) {
      buffer = device.allocate(1 + random() % data.size());
      yoke::copy(buffer.data(), data.data(), buffer.size());
    }
  });
  const double bytes = proportional_bytes();
  return {growing + seconds_of([&] { buffers.clear(); }), bytes};
}

// All posts wait, and are then received in another order.
Cost hold_keys(yoke::Communicator& world, std::size_t count) {
  yoke::Rendezvous step(world, 0);
  std::vector<std::size_t> values(count);
  std::vector<yoke::Request> requests;
  const auto view = [&](std::size_t key) { return yoke::View{&values[key], 1, yoke::DType::u64}; };
  world.barrier();
  const double posting = seconds_of([&] {
    for (std::size_t key = 0; key < count && world.rank() == 0; ++key) {
      values[key] = key;
      requests.push_back(step.post_to_peer(1, std::to_string(key), view(key)));
    }
    world.barrier();
  });
  const double bytes = proportional_bytes();
  world.barrier();
  const double meeting = seconds_of([&] {
    for (std::size_t turn = 0; turn < count && world.rank() == 1; ++turn) {
      const std::size_t key = turn * 7919 % count;
      requests.push_back(step.recv_from_peer(0, std::to_string(key), view(key)));
    }
    for (const yoke::Request& request : requests) request.wait();
  });
  for (std::size_t key = 0; key < count; ++key) require(values[key] == key);
  return {posting + meeting, bytes};
}

}  // namespace

int main(int argc, char** argv) try {
  const double before = argc > 2 ? proportional_bytes() : 0;
  yoke::Communicator world = yoke::Communicator::from_environment(yoke::device("cpu"));
  if (argc < 3) return 0;
  const std::string_view work = argv[1];
  const std::size_t size = std::stoul(argv[2]);
  Cost cost = work == "buffers" ? hold_buffers(world.device(), size)
              : work == "keys"  ? hold_keys(world, size)
                                : reduce(world, size);
  cost.bytes -= before;
  world.all_reduce({&cost.seconds, 1, yoke::DType::f64}, yoke::Op::max);
  world.all_reduce({&cost.bytes, 1, yoke::DType::f64}, yoke::Op::sum);
  if (world.rank() == 0) std::printf("%.6f %.3f\n", cost.seconds, cost.bytes / (1 << 20));
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
