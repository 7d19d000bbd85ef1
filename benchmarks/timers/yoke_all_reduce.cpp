// Times in-place f32 all_reduce exactly as mpi_all_reduce.c times MPI, and then checks a result.
// Usage: yoke_all_reduce device|malloc BYTES...
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string>

namespace {

float input(long index, int rank) { return static_cast<float>((index * 7 + rank) % 13 - 6); }

double median_microseconds(yoke::Communicator& world, float* data, long bytes) {
  const bool rewrite = std::getenv("REWRITE") != nullptr;
  const long count = bytes / 4;
  const long calls = (32L << 20) / (bytes + 8192) + 1;
  const yoke::View view{data, count, yoke::DType::f32};
  std::array<double, 10> batches{};
  for (double& batch : batches) {  // The first warms up.
    for (long i = 0; i < count; ++i) data[i] = input(i, world.rank());
    world.barrier();
    const auto start = std::chrono::steady_clock::now();
    for (long call = 0; call < calls; ++call) {
      if (rewrite) std::memset(data, 0x3c, bytes);
      world.all_reduce(view, yoke::Op::sum);
    }
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    batch = time.count() / static_cast<double>(calls);
  }
  world.all_reduce(yoke::View{batches.data(), batches.size(), yoke::DType::f64}, yoke::Op::max);
  std::sort(batches.begin() + 1, batches.end());
  return batches[5];
}

bool sums_are_right(yoke::Communicator& world, float* data, long count) {
  std::array<float, 13> sums{};
  for (int rank = 0; rank < world.size(); ++rank) {
    for (long i = 0; i < 13; ++i) sums[i] += input(i, rank);
  }
  for (long i = 0; i < count; ++i) data[i] = input(i, world.rank());
  world.all_reduce(yoke::View{data, count, yoke::DType::f32}, yoke::Op::sum);
  for (long i = 0; i < count; ++i) {
    if (data[i] != sums[i % 13]) return false;
  }
  return true;
}

}  // namespace

int main(int argc, char** argv) {
  const yoke::Device device = yoke::device("cpu");
  yoke::Communicator world = yoke::Communicator::from_environment(device);
  for (int argument = 2; argument < argc; ++argument) {
    const long bytes = std::stol(argv[argument]);
    yoke::Buffer buffer;
    std::unique_ptr<void, void (*)(void*)> host(nullptr, std::free);
    if (std::strcmp(argv[1], "malloc") == 0) {
      host.reset(std::aligned_alloc(4096, (bytes + 4095) / 4096 * 4096));
    } else {
      buffer = device.allocate(bytes);
    }
    auto* data = static_cast<float*>(host ? host.get() : buffer.data());
    const double time = median_microseconds(world, data, bytes);
    if (!sums_are_right(world, data, bytes / 4)) {
      std::fprintf(stderr, "rank %d has a wrong sum at %ld bytes\n", world.rank(), bytes);
      return 1;
    }
    if (world.rank() == 0) std::printf("%ld %.3f\n", bytes, time);
  }
}
