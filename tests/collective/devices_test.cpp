// Which of a plugin's hooks the collectives use, and what a fault in one does.
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Every kind of call, with nothing but Yoke touching the buffers.
void use_every_operation(Communicator& world, void* first, void* second, std::size_t block) {
  const std::size_t all = block * world.size();
  const View one{first, block, DType::f32};
  const View whole{second, all, DType::f32};
  world.all_reduce(whole, {Op::sum, 0.5});
  world.reduce({first, all, DType::f32}, whole, Op::max, 1);
  world.broadcast(whole, 0);
  world.reduce_scatter(whole, one, Op::avg);
  world.all_gather(one, whole);
  world.gather(one, whole, 1);
  world.scatter(whole, one, 1);
  world.all_to_all({first, all, DType::f32}, whole);
  const int next = (world.rank() + 1) % world.size();
  world.exchange({{one, next}}, {{{second, block, DType::f32}, any_source}});
}

std::uint64_t host_traffic_of(Communicator& world, const std::string& memory, std::size_t block) {
  const Data zeros(block * world.size() * 4);
  const Placed first(memory, zeros);
  const Placed second(memory, zeros);
  world.barrier();
  const std::uint64_t before = sim_runtime().host_traffic();
  world.barrier();
  use_every_operation(world, first.data(), second.data(), block);
  world.barrier();
  const std::uint64_t after = sim_runtime().host_traffic();
  world.barrier();
  return after - before;
}

void require_no_host_traffic(Communicator& world) {
  for (const std::string& memory : {world.device().name(), std::string("foreign")}) {
    for (const std::size_t block : {1, 50000}) {
      ENSURE(host_traffic_of(world, memory, block) == 0);
    }
  }
}

}  // namespace

TEST_CASE("data between devices of one vendor never touches the host", "[both backends]") {
  on_each_thread({device("sim:0"), device("sim:1"), device("sim:0")}, require_no_host_traffic);
  on_each_process({3}, [](int rank) {
    Communicator world = Communicator::from_environment(device(rank == 1 ? "sim:1" : "sim:0"));
    require_no_host_traffic(world);
  });
  // Two ranks of one process open the same memory at once.
  on_each_process({2}, [](int /*rank*/) {
    on_each_thread(Communicator::from_environment({device("sim"), device("sim")}),
                   require_no_host_traffic);
  });
}

TEST_CASE("without sharing, data goes through a little pinned memory, by asynchronous copies",
          "[full under TSan]") {
  setenv("YOKE_BACKEND", "host", 1);
  setenv("YOKE_SIM_DISABLE", "sharing", 1);
  on_each_process({2}, [](int /*rank*/) {
    const Device sim = device("sim");
    Communicator world = Communicator::from_environment(sim);
    REQUIRE(host_traffic_of(world, "sim", 2 << 20) > 0);
    // More than the piece that the host works on, and far less than the message.
    REQUIRE(sim.memory_stats(MemoryKind::pinned).peak_in_use >= 3 * 256 * 1024);
    REQUIRE(sim.memory_stats(MemoryKind::pinned).peak_in_use <= 3 << 20);
  });
}

TEST_CASE("a refused import makes all stage the data") {
  setenv("YOKE_BACKEND", "host", 1);
  on_each_process({2}, [](int rank) {
    if (rank == 1) setenv("YOKE_SIM_FAULT", "import_memory", 1);
    Communicator world = Communicator::from_environment(device("sim"));
    require_random_calls(world, {"sim"}, 6, 10, 100000);
  });
}

TEST_CASE("a fault in any hook that a call needs names its rank on all") {
  setenv("YOKE_BACKEND", "host", 1);
  struct Case {
    const char* hook;
    const char* without;
    ErrorCode code;
  };
  for (const Case fault : {Case{"reduce", "", ErrorCode::device_failed},
                           {"copy", "", ErrorCode::device_failed},
                           {"work", "sharing", ErrorCode::device_failed},
                           {"create_stream", "sharing", ErrorCode::device_failed},
                           {"", "sharing", ErrorCode::out_of_memory}}) {
    for (const bool message : {false, true}) {
      if (message && fault.hook == std::string("reduce")) continue;
      on_each_process({3}, [&](int rank) {
        if (rank == 1) setenv("YOKE_SIM_FAULT", fault.hook, 1);
        setenv("YOKE_SIM_DISABLE", fault.without, 1);
        const Device sim = device("sim");
        if (rank == 1 && *fault.hook == 0) sim.set_memory_limit(1, MemoryKind::pinned);
        Communicator world = Communicator::from_environment(sim);
        const Buffer buffer = sim.allocate(400000);
        const View data{buffer.data(), 100000, DType::f32};
        const Error error = require_error(fault.code, {"rank 1 failed", "sim:0"}, [&] {
          if (!message) {
            world.all_reduce(data, Op::sum);
          } else if (rank == 0) {
            world.send(data, 1);
          } else {
            world.recv(data, rank - 1);
          }
        });
        REQUIRE(error.ranks() == Ranks{1});
        Communicator again = world.shrink();
        require_all_reduce(again, DType::f32, Op::sum, 10);
      });
    }
  }
}
