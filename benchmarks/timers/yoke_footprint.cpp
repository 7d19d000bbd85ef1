// What a rank costs besides time. Usage: yoke_footprint wait | yoke_footprint device|malloc BYTES
//   wait    Prints the milliseconds of CPU that rank 0, with all its threads, uses in a 3 s wait.
//   others  Prints the largest proportional set size of any rank beyond its buffer, in MiB, after
//           all_reduce calls of that size.
#include <yoke/yoke.hpp>

#include <cstdio>
#include <cstring>
#include <ctime>
#include <string>
#include <thread>
#include <vector>

#include "proportional_size.hpp"

namespace {

double waiting_milliseconds(yoke::Communicator& world) {
  world.barrier();
  if (world.rank() != 0) std::this_thread::sleep_for(std::chrono::seconds(3));
  const std::clock_t start = std::clock();
  world.barrier();
  return 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

double extra_mebibytes(const yoke::Device& device, yoke::Communicator& world, bool from_malloc,
                       std::size_t bytes) {
  std::vector<char> host(from_malloc ? bytes : 0);
  const yoke::Buffer buffer = device.allocate(from_malloc ? 0 : bytes);
  void* data = from_malloc ? host.data() : buffer.data();
  for (int call = 0; call < 3; ++call) {
    std::memset(data, 0x3c, bytes);
    world.all_reduce(yoke::View{data, bytes / 4, yoke::DType::f32}, yoke::Op::sum);
  }
  double extra = (proportional_bytes() - static_cast<double>(bytes)) / (1 << 20);
  world.all_reduce(yoke::View{&extra, 1, yoke::DType::f64}, yoke::Op::max);
  return extra;
}

}  // namespace

int main(int argc, char** argv) try {
  const yoke::Device device = yoke::device("cpu");
  yoke::Communicator world = yoke::Communicator::from_environment(device);
  const double figure = argc < 3 ? waiting_milliseconds(world)
                                 : extra_mebibytes(device, world, argv[1] == std::string("malloc"),
                                                   std::stoul(argv[2]));
  if (world.rank() == 0) std::printf("%.2f\n", figure);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
