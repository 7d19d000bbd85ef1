// The device backend on sim: when it is chosen, what it computes, and what a call costs the host.
#include <unistd.h>

#include <future>

#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

std::vector<Communicator> ranks_on_sim(int count) {
  setenv("YOKE_TIMEOUT", "60", 1);
  std::vector<Device> devices;
  devices.reserve(count);
  for (int rank = 0; rank < count; ++rank)
    devices.push_back(device(rank % 2 == 0 ? "sim" : "sim:1"));
  std::vector<Communicator> ranks = Communicator::for_threads(devices);
  REQUIRE(ranks[0].backend() == Backend::device);
  return ranks;
}

// A stream of sim's own runtime, as a framework would have it.
class NativeStream {
 public:
  explicit NativeStream(const Device& on)
      : native(sim_runtime().create_stream(on.index())), wrapped(on.wrap_stream(native)) {}
  NativeStream(const NativeStream&) = delete;
  NativeStream& operator=(const NativeStream&) = delete;
  ~NativeStream() {
    wrapped.reset();
    sim_runtime().destroy_stream(native);
  }

  void* const native;
  std::optional<Stream> wrapped;
};

}  // namespace

TEST_CASE("the kernel gives the tree's bits for every type and operation") {
  setenv("YOKE_SIM_DELAY", "0", 1);
  for (const char* algorithm : {"one_shot", "two_shot"}) {
    setenv("YOKE_ALGORITHM", algorithm, 1);
    on_each_thread(ranks_on_sim(3), [](Communicator& world) {
      for (const DType type : all_types()) {
        for (const Op op : all_ops()) {
          if (!is_defined(type, op)) continue;
          const std::size_t count = op == Op::sum ? 1024 : 301;
          const Placed data(world.device().name(), long_data(type, count, world.rank()));
          world.all_reduce({data.data(), count, type}, op);
          ENSURE(difference(type, long_reduction(type, op, count, 0, 3), data.read()).empty());
        }
      }
    });
  }
}

TEST_CASE("the kernel follows the tree on up to 16 ranks, and the host takes more",
          "[full under sanitizers]") {
  setenv("YOKE_SIM_DELAY", "0", 1);
  for (const int ranks : {16, 13, 11, 9, 7, 6}) {
    on_each_thread(ranks_on_sim(ranks), [ranks](Communicator& world) {
      for (const DType type : {DType::f32, DType::bf16, DType::f16, DType::f64}) {
        for (const std::size_t count : {100, 70001}) {
          const Placed data(world.device().name(), long_data(type, count, world.rank()));
          const ReduceOp op = count == 100 ? ReduceOp(Op::avg) : ReduceOp(Op::sum, 0.3);
          world.all_reduce({data.data(), count, type}, op);
          ENSURE(difference(type, long_reduction(type, op, count, 0, ranks), data.read()).empty());
        }
      }
    });
  }
  REQUIRE(Communicator::for_threads(std::vector(17, device("sim")))[0].backend() == Backend::host);
}

TEST_CASE("the device backend needs only programs, streams and one way to share memory",
          "[full under TSan]") {
  for (const char* without : {"map_host", "sharing", "addresses,f64,stream_query"}) {
    setenv("YOKE_SIM_DISABLE", without, 1);
    setenv("YOKE_VALIDATE", "1", 1);
    on_each_process({3}, [](int /*rank*/) {
      Communicator world = join("60", "sim");
      REQUIRE(world.backend() == Backend::device);
      require_random_calls(world, {"sim", "sim", "sim", "malloc"}, 8, 25, 900000);
      require_error(ErrorCode::mismatch, {"rank 2 passed 2 elements"}, [&] {
        const Buffer data = world.device().allocate(8);
        world.all_reduce({data.data(), world.rank() == 2 ? 2U : 1U, DType::f32}, Op::sum);
      });
    });
  }
}

TEST_CASE("a call on a stream is one launch and no wait, and 1,000 queue behind a late rank") {
  setenv("YOKE_SIM_DELAY", "0", 1);
  constexpr std::uint64_t kCalls = 1000;
  std::vector<Communicator> ranks = ranks_on_sim(2);
  const auto calls = sim_runtime().calls_on_this_thread;
  for (const bool wraps : {false, true}) {
    const NativeStream native(device("sim"));
    const Stream early = wraps ? *native.wrapped : device("sim").create_stream();
    const Placed own("foreign", Data(8));
    const View data{own.data(), 2, DType::f32};
    const std::array before = {calls(nullptr), calls("launch"), calls("flush"), calls("locate"),
                               calls("query_stream")};
    const int threads = running_threads();
    Request last;
    for (std::uint64_t i = 0; i < kCalls; ++i) last = ranks[0].all_reduce(early, data, Op::sum);
    REQUIRE(calls("launch") - before[1] == kCalls);
    // The others only ask where the memory is, and whether a wrapped stream is being captured.
    REQUIRE(calls("query_stream") - before[4] <= (wraps ? kCalls : 0));
    REQUIRE(calls(nullptr) - before[0] == kCalls + calls("flush") - before[2] + calls("locate") -
                                              before[3] + calls("query_stream") - before[4]);
    REQUIRE(running_threads() <= threads);
    REQUIRE_FALSE(last.ready());

    const Stream late = device("sim:1").create_stream();
    const Buffer ones = floats_on(device("sim:1"), 2, 1);
    const Buffer sums = floats_on(device("sim:1"), 2, 0);
    for (std::uint64_t i = 0; i < kCalls; ++i)
      ranks[1].all_reduce(late, view_of(ones), view_of(sums), Op::sum);
    last.wait();
    late.synchronize();
    REQUIRE(all_are(data, kCalls));
    REQUIRE(all_are(view_of(sums), kCalls));
  }
}

TEST_CASE("launches keep the order of their calls, whichever streams they are on") {
  std::vector<Communicator> ranks = ranks_on_sim(2);
  const Device sim = device("sim");
  const std::array streams = {sim.create_stream(), sim.create_stream(), sim.create_stream()};
  const Buffer data = floats_on(sim, 5000, 1);
  const Buffer theirs = floats_on(device("sim:1"), 5000, 0);
  const Stream other = device("sim:1").create_stream();
  const Gate gate(streams[0].native_handle());
  Request last;
  // Each call uses the result of the one before, and has other arguments.
  for (int call = 0; call < 12; ++call) {
    const ReduceOp op = call % 2 == 0 ? Op::sum : Op::max;
    last = ranks[0].all_reduce(streams[call % 3], view_of(data), op);
    ranks[1].all_reduce(other, view_of(theirs), op);
  }
  REQUIRE_FALSE(last.ready());
  gate.open();
  last.wait();
  REQUIRE(all_are(view_of(data), 32));
}

TEST_CASE("calls in a graph run in every replay, and count among the communicator's") {
  on_each_thread(ranks_on_sim(2), [](Communicator& world) {
    const NativeStream native(world.device());
    const Stream& stream = *native.wrapped;
    const Buffer data = floats_on(world.device(), 100, 1);
    const Buffer all = floats_on(world.device(), 200, 0);
    const auto make_calls = [&] {
      world.all_reduce(stream, view_of(data), Op::sum);
      world.all_gather(stream, view_of(data), view_of(all));
    };
    sim_runtime().begin_capture(native.native);
    make_calls();
    float on_host = 1;
    require_error(ErrorCode::failed_precondition, {"captured", "needs the host"},
                  [&] { world.all_reduce(stream, {&on_host, 1, DType::f32}, Op::sum); });
    make_calls();
    ENSURE(sim_runtime().end_capture(native.native) == 4);
    ENSURE(all_are(view_of(data), 1));

    for (int replay = 0; replay < 3; ++replay) {
      if (world.rank() == 1 && replay == 1) {
        make_calls();
        make_calls();
      } else {
        sim_runtime().replay(native.native, native.native);
      }
    }
    stream.synchronize();
    world.check();
    ENSURE(all_are(view_of(all), 64));
    world.all_reduce({&on_host, 1, DType::f32}, Op::sum);
    ENSURE(on_host == 2);

    // The refusal, 12 calls and the sum on the host come before this one.
    if (world.rank() == 0) {
      sim_runtime().replay(native.native, native.native);
      stream.synchronize();
    }
    require_error(ErrorCode::mismatch, {"#15", "rank 1 called barrier"}, [&] {
      if (world.rank() == 1) world.barrier();
      world.check();
    });
  });
}

TEST_CASE("a graph that is replayed while another call runs fails the communicator") {
  std::vector<Communicator> ranks = ranks_on_sim(2);
  const NativeStream first(device("sim"));
  const NativeStream second(device("sim"));
  const Buffer data = floats_on(device("sim"), 100, 1);
  sim_runtime().begin_capture(first.native);
  ranks[0].all_reduce(*first.wrapped, view_of(data), Op::sum);
  REQUIRE(sim_runtime().end_capture(first.native) == 1);
  sim_runtime().replay(first.native, first.native);
  sim_runtime().replay(first.native, second.native);
  first.wrapped->synchronize();
  second.wrapped->synchronize();
  require_error(ErrorCode::failed_precondition, {"rank 0 failed", "replayed while"},
                [&] { ranks[1].check(); });
}

TEST_CASE("a communicator that is destroyed lets its launches end, and its window is used again") {
  const Device sim = device("sim");
  const Stream first = sim.create_stream();
  const Stream second = device("sim:1").create_stream();
  const Buffer data = floats_on(sim, 100, 1);
  const Buffer theirs = floats_on(device("sim:1"), 100, 1);
  std::size_t used = 0;
  for (int round = 1; round <= 4; ++round) {
    std::vector<Communicator> ranks = ranks_on_sim(2);
    const Request request = ranks[0].all_reduce(first, view_of(data), Op::sum);
    ranks.erase(ranks.begin());
    ranks[0].all_reduce(second, view_of(theirs), Op::sum).wait();
    first.synchronize();
    REQUIRE((request.ready() && all_are(view_of(data), static_cast<float>(1 << round))));
    ranks.clear();
    if (round == 1) used = sim.memory_use().used;
    REQUIRE(sim.memory_use().used == used);
  }
}

TEST_CASE("windows that other processes have opened are used again too") {
  on_each_process({2}, [](int /*rank*/) {
    Communicator world = join("60", "sim");
    const std::size_t before = world.device().memory_use().used;
    for (int round = 0; round < 24; ++round) {
      Communicator copy = world.duplicate();
      REQUIRE(copy.backend() == Backend::device);
      require_all_reduce(copy, DType::f32, Op::sum, 100, {"sim"});
    }
    REQUIRE(world.device().memory_use().used - before < 6 << 20);
  });
}

TEST_CASE("if one rank fails the check, all get the host backend, or an error if it was forced",
          "[full under TSan]") {
  for (const char* hook : {"map_host", "export_memory", "import_memory", "launch:2", "work:3"}) {
    for (const bool is_forced : {false, true}) {
      on_each_process({2}, [&](int rank) {
        if (rank == 1) setenv("YOKE_SIM_FAULT", hook, 1);
        setenv("YOKE_BACKEND", is_forced ? "device" : "auto", 1);
        if (is_forced) {
          const Error error = require_error(ErrorCode::unsupported, {"YOKE_BACKEND", "sim:0"},
                                            [] { join("60", "sim"); });
          REQUIRE(error.ranks().size() == 1);
          return;
        }
        Communicator world = join("60", "sim");
        REQUIRE(world.backend() == Backend::host);
        require_all_reduce(world, DType::f32, Op::sum, 1000, {"sim"});
      });
    }
  }
}

TEST_CASE("YOKE_BACKEND chooses the backend, and says why one can't be had") {
  const auto make = [](const char* setting, const std::vector<Device>& devices) {
    setenv("YOKE_BACKEND", setting, 1);
    return Communicator::for_threads(devices)[0].backend();
  };
  const Device sim = device("sim");
  const Device cpu = device("cpu");
  if (!is_rank()) {
    REQUIRE(make("host", {sim, sim}) == Backend::host);
    REQUIRE(make(" Device ", {sim, sim}) == Backend::device);
    REQUIRE(make("auto", {sim}) == Backend::device);
    REQUIRE(make("auto", {sim, cpu}) == Backend::host);
    require_error(ErrorCode::unsupported, {"YOKE_BACKEND", "rank 1", "cpu:0 has no streams"},
                  [&] { make("device", {sim, cpu}); });
    require_error(ErrorCode::unsupported, {"YOKE_BACKEND", "cpu:0 has no streams"},
                  [&] { make("device", {cpu}); });
    require_error(ErrorCode::invalid_argument, {"YOKE_BACKEND", "gpu", "host, device or vendor"},
                  [&] { make("gpu", {cpu}); });
  }
  on_each_process({2}, [](int rank) {
    setenv("YOKE_BACKEND", rank == 0 ? "host" : "device", 1);
    require_error(ErrorCode::mismatch, {"YOKE_BACKEND differs"}, [] { join("60", "sim"); });
  });
}

TEST_CASE("a communicator without a device takes that of its first call on device memory") {
  const auto folder = std::filesystem::temp_directory_path() / ("yoke-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  const auto run = [&](int rank) {
    FileStore store(folder, "deferred");
    Communicator world = Communicator::from_store(store, rank, 2, {.timeout = 60});
    const Device own = device(rank == 0 ? "sim:1" : "sim:0");
    const Buffer data = floats_on(own, 10, 1);
    Floats on_host(10, 1);
    world.all_reduce(rank == 0 ? view_of(data) : view_of(on_host), Op::max);
    ENSURE(world.backend() == Backend::host && world.device() == device("cpu"));
    world.broadcast(view_of(data), 1);
    ENSURE(world.backend() == Backend::device && world.device() == own);
    world.all_reduce(own.default_stream(), view_of(data), Op::sum).wait();
    ENSURE(all_are(view_of(data), 2));
    require_error(ErrorCode::mismatch, {"#4"}, [&] { world.broadcast(view_of(data), rank); });
  };
  auto other = std::async(std::launch::async, run, 1);
  run(0);
  other.get();
  std::filesystem::remove_all(folder);
}
