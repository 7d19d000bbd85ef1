// Reductions of sim's memory across hosts, in which the devices of each host reduce first.
#include <csignal>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

void on_devices_of_hosts(const Ranks& hosts, const Body& body, int lost = 0) {
  setenv("YOKE_SIM_DELAY", "20", 1);
  on_each_process({.ranks = static_cast<int>(hosts.size()), .lost = lost, .hosts = hosts},
                  [&](int rank) {
                    Communicator world = join("120", rank % 2 == 0 ? "sim:0" : "sim:1");
                    REQUIRE(world.backend() == Backend::hierarchical);
                    body(world);
                  });
}

// Returns the bytes that `call` moves from the devices of this rank's host to its memory.
std::uint64_t downloaded_on_host(Communicator& local, const std::function<void()>& call) {
  const std::uint64_t before = sim_runtime().downloaded();
  call();
  std::uint64_t bytes = sim_runtime().downloaded() - before;
  local.all_reduce({&bytes, 1, DType::u64}, Op::sum);
  return bytes;
}

}  // namespace

TEST_CASE("two hosts of four ranks download each element's partial result once",
          "[full under sanitizers]") {
  on_devices_of_hosts({0, 0, 0, 0, 1, 1, 1, 1}, [](Communicator& world) {
    Communicator local = world.split(world.rank() / 4);
    REQUIRE(local.backend() == Backend::device);
    for (const std::size_t count : {8192, 2500000}) {
      const std::size_t bytes = 4 * count;
      const Placed data(world.device().name(), long_data(DType::f32, count, world.rank()));
      const Placed block(world.device().name(), Data(bytes / 8));
      const View view{data.data(), count, DType::f32};
      REQUIRE(downloaded_on_host(local, [&] {
                world.reduce_scatter(view, {block.data(), count / 8, DType::f32}, Op::sum);
              }) == bytes);
      REQUIRE(downloaded_on_host(local, [&] { world.all_reduce(view, Op::sum); }) == bytes);
      const Data sums = long_reduction(DType::f32, Op::sum, count, 0, 8);
      REQUIRE(difference(DType::f32, sums, data.read()) == "");
      const auto own = sums.begin() + static_cast<std::ptrdiff_t>(bytes / 8) * world.rank();
      REQUIRE(difference(DType::f32, {own, own + static_cast<std::ptrdiff_t>(bytes / 8)},
                         block.read()) == "");
    }
  });
}

TEST_CASE("partial results keep the tree's bits, however the ranks lie on the hosts",
          "[full under TSan]") {
  for (const Ranks& hosts : {Ranks{0, 0, 0, 1, 2, 2}, {0, 0, 1, 0, 0}}) {
    on_devices_of_hosts(hosts, [](Communicator& world) {
      const std::string own = world.device().name();
      for (const DType type : {DType::bf16, DType::f8e4m3, DType::i16, DType::c128}) {
        require_all_reduce(world, type, Op::avg, 30001, {own, own, 1});
      }
      require_all_reduce(world, DType::f16, Op::sum, 1700000, {own});
      require_all_reduce(world, DType::f32, Op::sum, 30001, {world.rank() == 1 ? "cpu" : own});
      require_random_calls(world, {own}, 11, 20, 600000);
    });
  }
}

TEST_CASE("a rank that dies while the devices of its host reduce is named on every host",
          "[full under TSan]") {
  const auto body = [](Communicator& world) {
    const Buffer data = floats_on(world.device(), 1 << 20, 1);
    if (world.rank() == 3) raise_after(SIGKILL, 100000);
    const Error error = require_error(ErrorCode::peer_failed, {"all_reduce", "rank 3"}, [&] {
      for (;;) world.all_reduce(view_of(data), Op::max);
    });
    REQUIRE(error.ranks() == Ranks{3});
    Communicator rest = world.shrink();
    REQUIRE(rest.backend() == Backend::hierarchical);
    require_all_reduce(rest, DType::f32, Op::sum, 100000, {world.device().name()});
  };
  on_devices_of_hosts({0, 0, 1, 1}, body, 1);
}
