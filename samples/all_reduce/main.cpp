// Sums a buffer across ranks and checks the result. Run it as: yoke run -n 2 -- all_reduce [DEVICE]
#include <yoke/yoke.hpp>

#include <algorithm>
#include <cstdio>
#include <vector>

int main(int argc, char** argv) try {
  const yoke::Device device = yoke::device(argc > 1 ? argv[1] : "cpu");
  yoke::Communicator world = yoke::Communicator::from_environment(device);

  std::vector<float> values(1'000'000, static_cast<float>(world.rank() + 1));
  const yoke::Buffer buffer = device.allocate(values.size() * sizeof(float));
  yoke::copy(buffer.data(), values.data(), buffer.size());
  world.all_reduce(yoke::View{buffer.data(), values.size(), yoke::DType::f32}, yoke::Op::sum);
  yoke::copy(values.data(), buffer.data(), buffer.size());

  const int expected = world.size() * (world.size() + 1) / 2;
  const auto right = std::ranges::count(values, static_cast<float>(expected));
  std::printf("rank %d of %d on %s: %td of %zu sums are %d\n", world.rank(), world.size(),
              device.name().c_str(), right, values.size(), expected);
  return right == std::ssize(values) ? 0 : 1;
} catch (const yoke::Error& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
