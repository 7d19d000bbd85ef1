// Communicators whose ranks take the opencl plugin's devices in turn.
#include "support/collectives.hpp"
#include "support/subject.hpp"

namespace yoke::test {
namespace {

Device opencl_device_of(int rank) {
  return hooks("opencl").device(rank % hooks("opencl").device_count());
}

void require_calls_on_opencl(Communicator& world) {
  const std::string own = world.device().name();
  for (const DType type : {DType::f32, DType::bf16, DType::f64, DType::i32}) {
    require_all_reduce(world, type, Op::avg, 100003, {own});
  }
  require_random_calls(world, {own}, 1, 150, 2000000);
  require_random_calls(world, {own, "malloc"}, 2, 50, 100000);

  constexpr std::size_t kCount = 50001;
  const Stream stream = world.device().create_stream();
  const Placed input(own, long_data(DType::f32, kCount, 1 + world.rank()));
  const Placed output(own, Data(4 * kCount));
  Plan plan(world);
  plan.copy(stream, output.data(), input.data(), 4 * kCount);
  plan.all_reduce(stream, {output.data(), kCount, DType::f32}, Op::sum);
  plan.distribute();
  for (int replay = 0; replay < 3; ++replay) plan.enqueue();
  stream.synchronize();
  const Data expected = long_reduction(DType::f32, Op::sum, kCount, 1, world.size());
  ENSURE(difference(DType::f32, expected, output.read()).empty());
}

}  // namespace

TEST_CASE("threads are ranks on OpenCL", "[.opencl_ranks]") {
  on_each_thread({opencl_device_of(0), opencl_device_of(1)}, require_calls_on_opencl);
  on_each_thread({opencl_device_of(0), opencl_device_of(1), opencl_device_of(2)},
                 require_calls_on_opencl);
}

TEST_CASE("processes are ranks on OpenCL", "[.opencl_ranks]") {
  for (const int ranks : {2, 3}) {
    on_each_process({ranks}, [](int rank) {
      Communicator world = Communicator::from_environment(opencl_device_of(rank));
      require_calls_on_opencl(world);
    });
  }
}

// The third kernel is ready before the second is. If it started then, it would keep the device.
TEST_CASE("calls on two streams run in order on a device that runs one kernel at a time",
          "[.opencl_serial]") {
  on_each_process({2}, [](int rank) {
    Communicator world = Communicator::from_environment(opencl_device_of(0));
    REQUIRE(world.backend() == Backend::device);
    const Stream first = world.device().create_stream();
    const Stream second = world.device().create_stream();
    int value = 1;
    const Buffer buffer = world.device().allocate(sizeof value);
    yoke::copy(buffer.data(), &value, sizeof value);
    if (rank == 1) world.recv(one(value), 0);
    for (const Stream& stream : {first, first, second})
      world.all_reduce(stream, {buffer.data(), 1, DType::i32}, Op::sum);
    if (rank == 0) world.send(one(value), 1);
    second.synchronize();
    yoke::copy(&value, buffer.data(), sizeof value);
    REQUIRE(value == 8);
  });
}

}  // namespace yoke::test
