#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// A rank takes the device at its number, round and round, and keeps its data there or in one of
// the further kinds of memory.
struct Mix {
  std::vector<std::string> devices;
  std::vector<std::string> further = {};

  Device device_of(int rank) const { return device(devices[rank % devices.size()]); }
  void require(Communicator& world, unsigned seed, int calls) const {
    std::vector<std::string> memories(3, world.device().name());
    memories.insert(memories.end(), further.begin(), further.end());
    require_random_calls(world, memories, seed, calls, 1200000);
  }
};

const std::vector<Mix> kMixes = {
    {{"cpu"}},
    {{"cpu", "sim", "minimal"}, {"malloc", "pinned", "sim:1"}},
    {{"sim:0", "sim:1"}, {"foreign"}},
    {{"cpu"}, {"malloc"}},
};

void prepare() {
  setenv("YOKE_SIM_DELAY", "20", 1);
  setenv("YOKE_TIMEOUT", "120", 1);
  load_plugin(MINIMAL_LIBRARY);
}

// Over four rounds, each number of ranks meets each mix.
void try_threads(unsigned round, int calls) {
  for (int ranks = 1; ranks <= 9; ++ranks) {
    const Mix& mix = kMixes[(ranks + round) % kMixes.size()];
    std::vector<Device> devices;
    devices.reserve(ranks);
    for (int rank = 0; rank < ranks; ++rank) devices.push_back(mix.device_of(rank));
    on_each_thread(devices,
                   [&](Communicator& world) { mix.require(world, round * 10 + ranks, calls); });
  }
}

void try_processes(unsigned round, int calls) {
  for (int ranks = 1; ranks <= 9; ++ranks) {
    on_each_process({ranks}, [&](int rank) {
      for (std::size_t i = 0; i < (ranks <= 3 ? kMixes.size() : 1); ++i) {
        const Mix& mix = kMixes[(ranks + round + i) % kMixes.size()];
        Communicator world = Communicator::from_environment(mix.device_of(rank));
        mix.require(world, round * 100 + ranks * 10 + i, calls);
      }
    });
  }
}

}  // namespace

TEST_CASE("random calls on 1 to 9 threads give the reference's bits", "[both backends]") {
  prepare();
  try_threads(0, 30);
}

TEST_CASE("random calls on 1 to 9 processes give the reference's bits", "[full under sanitizers]") {
  prepare();
  try_processes(0, 25);
}

TEST_CASE("random calls give the reference's bits on processes with several ranks each",
          "[both backends][full under TSan]") {
  prepare();
  on_each_process({2}, [](int process) {
    for (const Mix& mix : kMixes) {
      std::vector<Device> devices = {mix.device_of(0), mix.device_of(1)};
      if (process == 1) devices.push_back(mix.device_of(2));
      auto ranks = Communicator::from_environment(devices);
      REQUIRE(ranks[0].size() == 5);
      REQUIRE(ranks[1].rank() == 2 * process + 1);
      on_each_thread(std::move(ranks), [&](Communicator& world) { mix.require(world, 5, 20); });
    }
  });
}

TEST_CASE("random calls give the reference's bits where two ranks read each other's buffers",
          "[full under TSan]") {
  on_threads_and_processes(
      2, [](Communicator& world) { require_random_calls(world, {"cpu"}, 3, 40, 24 << 20); });
}

TEST_CASE("short calls give the reference's bits where only some ranks can take the short path") {
  prepare();
  for (const int ranks : {2, 3, 5}) {
    on_each_process({ranks}, [ranks](int rank) {
      Communicator world = Communicator::from_environment(device("cpu"));
      std::vector<std::string> memories{"cpu", "malloc"};
      if (rank == 1) memories.emplace_back("sim");
      require_random_calls(world, memories, ranks, 150, 64);
      require_random_calls(world, memories, ranks + 10, 150, 10000);
      // These are the longest short call, and the shortest that isn't one.
      const std::size_t longest = 8192 / (ranks - 1);
      for (const std::size_t bytes : {longest, longest + 1})
        require_all_reduce(world, DType::u8, Op::sum, bytes, {memories.back()});
    });
  }
}

TEST_CASE("random calls give the reference's bits on this device", "[device]") {
  const Device other =
      device(subject().hooks().name() + ":" + (subject().hooks().device_count() > 1 ? "1" : "0"));
  for (const Device& third : {other, device("cpu")}) {
    on_each_thread({subject(), subject(), third}, [](Communicator& world) {
      require_random_calls(world, {world.device().name()}, 4, 12, 400000);
    });
  }
}

TEST_CASE("many more random calls on threads", "[full]") {
  prepare();
  for (unsigned round = 1; round <= 8; ++round) try_threads(round, 150);
}

// Many an empty_cache here waits half a second for a rank whose stream is in the next collective,
// so each round needs its own time limit.
TEST_CASE("many more random calls on processes in round 1", "[full]") {
  prepare();
  try_processes(1, 150);
}

TEST_CASE("many more random calls on processes in round 2", "[full]") {
  prepare();
  try_processes(2, 150);
}

TEST_CASE("many more random calls on processes in round 3", "[full]") {
  prepare();
  try_processes(3, 150);
}

TEST_CASE("many more random calls on processes in round 4", "[full]") {
  prepare();
  try_processes(4, 150);
}
