// The device backend on the plugin of the device under test. The plugins' scripts run these, with a
// stand-in or an OpenCL runtime in place.
#include <csignal>

#include "support/collectives.hpp"
#include "support/subject.hpp"

namespace yoke::test {
namespace {

// The ranks take the plugin's devices in turn.
Device plugins_device_of(int rank) {
  const std::string name = subject().name();
  const Hooks plugin = hooks(name.substr(0, name.find(':')));
  return plugin.device(rank % plugin.device_count());
}

void require_sum(Communicator& world, const Stream& stream, DType type, ReduceOp op,
                 std::size_t count, std::size_t offset = 0) {
  const Placed data(world.device().name(), long_data(type, count, 1 + world.rank()), offset);
  world.all_reduce(stream, {data.data(), count, type}, op);
  stream.synchronize();
  const std::string wrong =
      difference(type, long_reduction(type, op, count, 1, world.size()), data.read());
  ensure(wrong.empty(), wrong, __FILE__, __LINE__);
}

void require_kernels_results(Communicator& world) {
  ENSURE(world.backend() == Backend::device);
  const Stream stream = world.device().create_stream();
  for (const DType type : {DType::f32, DType::bf16, DType::f16, DType::f64, DType::i32}) {
    require_sum(world, stream, type, Op::sum, 1);
    require_sum(world, stream, type, Op::sum, 1001, size_of(type));
    require_sum(world, stream, type, Op::avg, 300008);
  }
  const std::string own = world.device().name();
  require_random_calls(world, {own}, 1, 40, 300000);
  require_random_calls(world, {own, "malloc"}, 2, 20, 100000);
}

}  // namespace

TEST_CASE("kernels give threads the tree's bits", "[.backend_threads]") {
  std::vector devices = {plugins_device_of(0), plugins_device_of(1), plugins_device_of(2)};
  on_each_thread(devices, require_kernels_results);
  devices.pop_back();
  on_each_thread(devices, require_kernels_results);
}

TEST_CASE("kernels give processes the tree's bits", "[.backend_processes]") {
  on_each_process({3}, [](int rank) {
    Communicator world = join("120", plugins_device_of(rank).name());
    require_kernels_results(world);
  });
}

TEST_CASE("kernels name a mismatch and write nothing", "[.backend_processes]") {
  on_each_process({3}, [](int rank) {
    Communicator world = join("120", plugins_device_of(rank).name());
    REQUIRE(world.backend() == Backend::device);
    const Stream stream = world.device().create_stream();
    const Data before = noise(4096, rank);
    const Placed data(world.device().name(), before);
    const Request call =
        world.all_reduce(stream, {data.data(), rank == 1 ? 1000U : 1024U, DType::i32}, Op::sum);
    require_error(ErrorCode::mismatch, {"rank 1", "1000", "1024"}, [&] { call.wait(); });
    REQUIRE(data.read() == before);
  });
}

TEST_CASE("a killed rank is named, and the others' kernels end", "[.backend_processes]") {
  on_each_process({.ranks = 3, .lost = 1}, [](int rank) {
    Communicator world = join("120", plugins_device_of(rank).name());
    REQUIRE(world.backend() == Backend::device);
    const Stream stream = world.device().create_stream();
    const Placed data(world.device().name(), Data(4));
    int launched = 0;
    if (rank == 2) {
      for (const int other : {0, 1}) world.recv(one(launched), other);
      std::raise(SIGKILL);
    }
    for (; launched < 5; ++launched) {
      world.all_reduce(stream, {data.data(), 1, DType::i32}, Op::sum);
    }
    const Error error = require_error(ErrorCode::peer_failed, {"rank 2"}, [&] {
      world.send(one(launched), 2);
      stream.synchronize();
    });
    REQUIRE(error.ranks() == Ranks{2});

    // The sum follows the failed kernels on their stream.
    Communicator rest = world.shrink();
    REQUIRE(rest.backend() == Backend::device);
    require_sum(rest, stream, DType::f32, Op::sum, 1000);
  });
}

}  // namespace yoke::test
