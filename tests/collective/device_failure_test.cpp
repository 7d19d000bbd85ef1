// Mismatches and failures while the device backend's kernels wait for each other.
#include <csignal>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using DeviceCall = std::function<void(Communicator&, const Stream&, void*)>;

// On a new communicator of three, `call` must fail as described, and neither it nor a call that is
// queued behind it may write anything. The last rank's memory is at `last_memory`.
void require_untouched(ErrorCode code, const Ranks& at_fault,
                       std::initializer_list<std::string> words, const DeviceCall& call,
                       const char* last_memory = "sim") {
  on_each_thread(std::vector(3, device("sim")), [&](Communicator& world) {
    ENSURE(world.backend() == Backend::device);
    const Stream stream = world.device().create_stream();
    const Data before = long_data(DType::f32, 1 << 19, world.rank());
    const Placed buffer(world.rank() == 2 ? last_memory : "sim", before);
    world.barrier(stream);
    const Error error = require_error(code, words, [&] {
      call(world, stream, buffer.data());
      world.all_reduce(stream, {buffer.data(), 1000, DType::f32}, Op::sum);
      stream.synchronize();
    });
    ENSURE(error.ranks() == at_fault);
    ENSURE(difference(DType::u8, before, buffer.read()).empty());
    require_error(code, words, [&] { world.barrier(); });
  });
}

Communicator join_on_sim() {
  Communicator world = join("60", "sim");
  REQUIRE(world.backend() == Backend::device);
  return world;
}

}  // namespace

TEST_CASE("kernels name a mismatch and write nothing, wherever the odd rank's memory is") {
  for (const char* memory : {"sim", "malloc"}) {
    for (const std::size_t odd : {0, 3, 400001}) {
      require_untouched(
          ErrorCode::mismatch, {2},
          {"all_reduce #2", "rank 2 passed " + std::to_string(odd), "0 and 1 passed 400000"},
          [odd](Communicator& world, const Stream& stream, void* data) {
            world.all_reduce(stream, {data, world.rank() == 2 ? odd : 400000, DType::f32}, Op::sum);
          },
          memory);
    }
  }
  require_untouched(ErrorCode::mismatch, {1}, {"scale", "rank 1 passed 0.25"},
                    [](Communicator& world, const Stream& stream, void* data) {
                      world.all_reduce(stream, {data, 10, DType::f32},
                                       {Op::sum, world.rank() == 1 ? 0.25 : 0.5});
                    });
}

TEST_CASE("a rank that calls something else on the host is named by those on the device") {
  for (const bool splits : {false, true}) {
    require_untouched(ErrorCode::mismatch, {0},
                      {splits ? "rank 0 called split" : "rank 0 called barrier"},
                      [splits](Communicator& world, const Stream& stream, void* data) {
                        if (world.rank() != 0) {
                          world.broadcast(stream, {data, 100, DType::f32}, 1);
                        } else if (splits) {
                          std::ignore = world.split(0);
                        } else {
                          world.barrier();
                        }
                      });
  }
  require_untouched(ErrorCode::invalid_argument, {1}, {"rank 1 passed a bad argument"},
                    [](Communicator& world, const Stream& stream, void* data) {
                      world.broadcast(stream, {data, 100, DType::f32}, world.rank() == 1 ? 7 : 0);
                    });
}

TEST_CASE("kernels name uneven counts that differ") {
  require_untouched(ErrorCode::mismatch, {0, 2}, {"rank 0 has 6 elements for rank 2", "expects 5"},
                    [](Communicator& world, const Stream& stream, void* data) {
                      const Counts sent = world.rank() == 0 ? Counts{4, 5, 6} : Counts{5, 5, 5};
                      const Counts expected = world.rank() == 0 ? Counts{4, 5, 5} : Counts{5, 5, 5};
                      const std::size_t total = world.rank() == 0 ? 14 : 15;
                      world.all_to_all(stream, {data, 15, DType::f32},
                                       {static_cast<float*>(data) + 100, total, DType::f32}, sent,
                                       expected);
                    });
  require_untouched(ErrorCode::mismatch, {1}, {"rank 1 passed 9 elements for rank 2"},
                    [](Communicator& world, const Stream& stream, void* data) {
                      const Counts counts{1, 2, world.rank() == 1 ? 9U : 3U};
                      world.all_gather(stream, {data, counts[world.rank()], DType::f32},
                                       {static_cast<float*>(data) + 100, 3 + counts[2], DType::f32},
                                       counts);
                    });
}

TEST_CASE("a rank that dies is named, the queued kernels end, and the rest shrink") {
  for (const char* without : {"", "map_host"}) {
    setenv("YOKE_SIM_DISABLE", without, 1);
    on_each_process({.ranks = 3, .lost = 1}, [](int rank) {
      Communicator world = join_on_sim();
      const Stream stream = world.device().create_stream();
      const Buffer data = floats_on(world.device(), 1000, 1);
      std::vector<Request> requests;
      requests.reserve(50);
      for (int call = 0; call < (rank == 1 ? 5 : 50); ++call)
        requests.push_back(world.all_reduce(stream, view_of(data), Op::max));
      requests[4].wait();
      if (rank == 1) std::raise(SIGKILL);

      // No thread of the program's takes part: this waits as the vendor's runtime would.
      std::atomic<bool> is_released{false};
      sim_runtime().launch(
          stream.native_handle(), [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; },
          &is_released);
      wait_until([&] { return is_released.load(); });
      for (const int call : {5, 49}) {
        REQUIRE(require_error(ErrorCode::peer_failed, {"all_reduce #6", "rank 1 died"}, [&] {
                  requests[call].wait();
                }).ranks() == Ranks{1});
      }
      Communicator rest = world.shrink();
      REQUIRE((rest.backend() == Backend::device && rest.first_unfinished() == 6));
      rest.all_reduce(stream, view_of(data), Op::sum);
      stream.synchronize();
      REQUIRE(all_are(view_of(data), 2));
    });
  }
}

TEST_CASE("a rank that is late is named, though the others only queue their calls") {
  on_each_thread(std::vector(3, device("sim")), [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Buffer data = floats_on(world.device(), 1000, 1);
    world.all_reduce(view_of(data), Op::sum);
    world.set_timeout(0.2);
    std::optional<Gate> gate;
    if (world.rank() == 2) gate.emplace(stream.native_handle());
    const Request request = world.all_reduce(stream, view_of(data), Op::sum);
    if (gate) wait_until([&] { return throws(ErrorCode::timeout, [&] { world.check(); }); });
    gate.reset();
    const Error error =
        require_error(ErrorCode::timeout, {"all_reduce #2", "waiting for rank 2", "finished #1"},
                      [&] { request.wait(); });
    ENSURE(error.ranks() == Ranks{2});
  });
}

TEST_CASE("a rank that leaves after its last call is blamed for nothing") {
  on_each_process({3}, [](int /*rank*/) {
    for (int round = 0; round < 20; ++round) {
      Communicator world = join_on_sim();
      const Buffer data = floats_on(world.device(), 100000, 1);
      world.broadcast(world.device().default_stream(), view_of(data), 0).wait();
    }
  });
}

TEST_CASE("an abort fails the same queued calls on every rank, among replays too") {
  setenv("YOKE_SIM_DELAY", "20", 1);
  for (int round = 0; round < 10; ++round) {
    std::array<int, 3> succeeded{};
    on_each_thread(std::vector(3, device("sim")), [&](Communicator& world) {
      const Stream stream = world.device().create_stream();
      const Buffer data = floats_on(world.device(), 64, 1);
      std::vector<Request> requests(200);
      void* const native = stream.native_handle();
      sim_runtime().begin_capture(native);
      world.all_reduce(stream, view_of(data), Op::min);
      ENSURE(sim_runtime().end_capture(native) == 1);
      for (Request& request : requests) {
        request = world.all_reduce(stream, view_of(data), Op::max);
        if (round % 2 == 1) sim_runtime().replay(native, native);
      }
      if (world.rank() == round % 3) {
        requests[3 * round].wait();
        world.abort("a test");
      }
      for (const Request& request : requests)
        succeeded[world.rank()] += throws(ErrorCode::aborted, [&] { request.wait(); }) ? 0 : 1;
    });
    REQUIRE(succeeded[0] > 3 * round);
    REQUIRE(succeeded == std::array{succeeded[0], succeeded[0], succeeded[0]});
  }
}

TEST_CASE(
    "a kernel behind a failed one fails its own communicator, on the same stream or another") {
  const Device sim = device("sim");
  for (const bool is_same_stream : {true, false}) {
    std::vector<Communicator> first = Communicator::for_threads({sim, sim});
    std::vector<Communicator> second = Communicator::for_threads({sim, sim});
    const Stream stream = sim.create_stream();
    const Stream next = is_same_stream ? stream : sim.create_stream();
    const Stream theirs = sim.create_stream();
    const Buffer data = floats_on(sim, 100, 1);
    const Buffer other = floats_on(sim, 100, 1);
    first[0].all_reduce(stream, view_of(data), Op::sum);
    next.wait(stream.record());
    second[0].all_reduce(next, view_of(data), Op::sum);
    const Request innocent = second[1].all_reduce(theirs, view_of(other), Op::sum);
    first[1].abort("a test");
    require_error(ErrorCode::aborted, {"rank 0 gave up", "a test"}, [&] { innocent.wait(); });
    require_error(ErrorCode::aborted, {"a test"}, [&] { next.synchronize(); });
  }
}

TEST_CASE("a stream that waits for a failed launch fails, until it has reported that") {
  const Device sim = device("sim");
  std::vector<Communicator> ranks = Communicator::for_threads({sim, sim});
  const Stream stream = sim.create_stream();
  const Stream waiting = sim.create_stream();
  const Buffer data = floats_on(sim, 100, 1);
  std::atomic<bool> has_seen_failure{false};
  const Request request = ranks[0].all_reduce(stream, view_of(data), Op::sum);
  const Event event = stream.record();
  waiting.wait(event);
  request.then([&](const Error* failure) { has_seen_failure = failure != nullptr; });
  ranks[1].abort("a test");
  for (const Stream& one : {waiting, stream}) {
    require_error(ErrorCode::aborted, {"a test"}, [&] { one.synchronize(); });
    one.synchronize();
  }
  REQUIRE(has_seen_failure);
  require_error(ErrorCode::aborted, {"a test"}, [&] { event.synchronize(); });
}

TEST_CASE("a rank whose kernel never runs is named, whether or not it waits") {
  // The check at the communicator's creation has four launches.
  for (const char* fault : {"launch:6", "work:6"}) {
    on_each_process({3}, [&](int rank) {
      if (rank == 1) setenv("YOKE_SIM_FAULT", fault, 1);
      Communicator world = join_on_sim();
      const Stream stream = world.device().create_stream();
      const Buffer data = floats_on(world.device(), 1000, 1);
      world.all_reduce(stream, view_of(data), Op::sum).wait();
      const Error error = require_error(ErrorCode::device_failed, {"rank 1 failed", "sim:0"}, [&] {
        const Request request = world.all_reduce(stream, view_of(data), Op::sum);
        wait_until([&] { return throws(ErrorCode::device_failed, [&] { world.check(); }); });
        request.wait();
      });
      REQUIRE(error.ranks() == Ranks{1});
      Communicator again = world.shrink();
      require_all_reduce(again, DType::f32, Op::sum, 10, {"sim"});
    });
  }
}
