// On sim, as on HIP, closing an import waits for all of the device's streams.
#include <sys/mman.h>
#include <unistd.h>

#include <fstream>
#include <thread>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Keeps sim's first device busy while it lives.
class LongKernel {
 public:
  LongKernel() = default;
  LongKernel(const LongKernel&) = delete;
  LongKernel& operator=(const LongKernel&) = delete;
  ~LongKernel() {
    kernel_.open();
    runtime_.destroy_stream(stream_);
  }

 private:
  // It can't be looked up after a shutdown.
  const SimRuntime& runtime_ = sim_runtime();
  void* stream_ = runtime_.create_stream(0);
  Gate kernel_{stream_};
};

void broadcast_from_first(Communicator& world, const Buffer& buffer) {
  world.broadcast({buffer.data(), buffer.size(), DType::u8}, 0);
}

// What this process writes to standard error during `action`.
std::string log_of(const std::function<void()>& action) {
  const int saved = dup(STDERR_FILENO);
  const int file = memfd_create("log", 0);
  dup2(file, STDERR_FILENO);
  action();
  dup2(saved, STDERR_FILENO);
  std::ifstream text("/proc/self/fd/" + std::to_string(file));
  return {std::istreambuf_iterator<char>(text), {}};
}

void require_one_warning(Communicator& world, bool expected, const std::string& cause) {
  const Buffer buffer = world.device().allocate(4000);
  const std::string text = log_of([&] {
    for (int call = 0; call < 3; ++call)
      world.all_reduce({buffer.data(), 500, DType::f64}, Op::sum);
  });
  INFO(text);
  REQUIRE(std::ranges::count(text, '\n') == (expected ? 1 : 0));
  if (expected)
    REQUIRE((text.find("through the host") < text.find(cause) &&
             text.find(cause) != std::string::npos));
}

}  // namespace

TEST_CASE("a close that waits for the device holds up no ping and no other import") {
  setenv("YOKE_BACKEND", "host", 1);
  on_each_process({2}, [](int rank) {
    const Device sim = device("sim");
    Communicator world = Communicator::from_environment(sim);
    const Buffer kept = sim.allocate(4 << 20);
    Buffer recalled = sim.allocate(4 << 20);
    broadcast_from_first(world, rank == 0 ? recalled : kept);
    std::optional<LongKernel> busy;
    if (rank == 1) busy.emplace();
    world.barrier();
    if (rank == 0) {
      recalled = {};
      sim.empty_cache();
      REQUIRE(sim.memory_stats().reserved > 8 << 20);
      check_peer_health(world, {1}, 20);
    }
    const std::uint64_t traffic = sim_runtime().host_traffic();
    broadcast_from_first(world, kept);
    REQUIRE(sim_runtime().host_traffic() == traffic);
    busy.reset();
    world.barrier();
    if (rank == 0)
      wait_until([&] { return sim.empty_cache(), sim.memory_stats().reserved < 8 << 20; });
    world.barrier();
  });
}

TEST_CASE("an importer that is still closing delays no growth, and empty_cache only once") {
  setenv("YOKE_BACKEND", "host", 1);
  constexpr int kSegments = 16;
  on_each_process({2}, [](int rank) {
    const Device sim = device("sim");
    Communicator world = Communicator::from_environment(sim);
    std::vector<Buffer> recalled;
    for (int i = 0; i < kSegments; ++i) {
      broadcast_from_first(world, recalled.emplace_back(sim.allocate(4 << 20)));
    }
    std::optional<LongKernel> busy;
    if (rank == 1) busy.emplace();
    world.barrier();
    if (rank == 0) {
      recalled.clear();
      // Half a second for each growth, or for each segment, would be twice this limit.
      const auto start = std::chrono::steady_clock::now();
      for (int i = 0; i < kSegments; ++i) recalled.push_back(sim.allocate(64 << 20));
      recalled.clear();
      sim.empty_cache();
      CHECK(std::chrono::steady_clock::now() - start < std::chrono::seconds(4));
      CHECK(sim.memory_stats().reserved >= kSegments * 4 << 20);
    }
    world.barrier();
    busy.reset();
    if (rank == 0)
      wait_until([&] { return sim.empty_cache(), sim.memory_stats().reserved < 4 << 20; });
    world.barrier();
  });
}

TEST_CASE("a failure is reported on a parked stream, whose rank has imports to close") {
  on_each_process({2}, [](int rank) {
    Communicator world = Communicator::from_environment(device("sim"));
    const Buffer buffer = world.device().allocate(1 << 20);
    broadcast_from_first(world, buffer);
    const Stream stream = world.device().create_stream();
    const View data{buffer.data(), 10 + rank, DType::u8};
    require_error(ErrorCode::mismatch, {}, [&] { world.broadcast(stream, data, 0).wait(); });
    Communicator again = world.shrink();
    require_all_reduce(again, DType::f32, Op::sum, 10);
  });
}

TEST_CASE("a shutdown waits for an import that is still being closed") {
  setenv("YOKE_SIM_DISABLE", "lookup", 1);
  on_each_process({2}, [](int rank) {
    const Buffer buffer = device("sim").allocate(4 << 20);
    std::optional<LongKernel> busy;
    {
      Communicator world = Communicator::from_environment(device("sim"));
      broadcast_from_first(world, buffer);
      if (rank == 0) return;
      busy.emplace();
    }
    std::atomic<bool> returned = false;
    std::atomic<bool> ended = false;
    const auto returned_or_waits = [&, waiter = gettid()] { return returned || is_asleep(waiter); };
    std::jthread ender([&] {
      wait_until(returned_or_waits);
      ended = !returned;
      busy.reset();
    });
    shutdown();
    returned = true;
    CHECK(ended);
  });
}

TEST_CASE("a drop to staging is logged once, with its cause") {
  setenv("YOKE_BACKEND", "host", 1);
  struct Case {
    const char* variable;
    const char* value;
    const char* cause;
  };
  setenv("YOKE_LOG", "warning", 1);
  for (const Case drop : {Case{"YOKE_SIM_FAULT", "import_memory", "an import failed"},
                          {"YOKE_SIM_FAULT", "export_memory", "an export failed"},
                          {"YOKE_SIM_DISABLE", "f64", "no kernel"}}) {
    on_each_process({2}, [&](int rank) {
      if (rank == 1) setenv(drop.variable, drop.value, 1);
      Communicator world = Communicator::from_environment(device("sim"));
      require_one_warning(world, rank == 1, drop.cause);
    });
  }
}
