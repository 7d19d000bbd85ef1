#include <csignal>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Names = std::vector<std::string>;
// This is longer than one round of a pipeline.
constexpr std::size_t kLong = 1 << 19;

Communicator alone(const Device& on = device("cpu")) {
  return std::move(Communicator::for_threads({on})[0]);
}

void on_cpu_and_sim(const Body& body) { on_each_thread({device("cpu"), device("sim")}, body); }

View part_of(const Buffer& buffer, std::size_t first, std::size_t count) {
  return {static_cast<float*>(buffer.data()) + first, count, DType::f32};
}

}  // namespace

TEST_CASE("a plan copies, fills and orders its streams by events", "[device]") {
  Communicator world = alone(subject());
  const Stream first = subject().create_stream();
  const Stream second = subject().create_stream();
  const Stream foreign = device("cpu").create_stream();
  const Buffer one = floats_on(subject(), 100000, 0);
  const Buffer two = floats_on(subject(), 100000, 0);
  Floats result(100000);
  const float seven = 7;

  Plan plan(world);
  plan.copy(first, two.data(), one.data(), one.size());
  plan.wait(second, plan.record(first));
  plan.fill(second, view_of(one), &seven);
  plan.all_reduce(second, view_of(two), {Op::sum, 2});
  plan.wait(foreign, plan.record(second));
  plan.copy(foreign, result.data(), two.data(), two.size());
  plan.distribute();
  REQUIRE(all_are(view_of(one), 0));

  for (const float value : {1, 2, 3}) {
    Gate gate(first);
    first.fill(view_of(one), &value);
    plan.enqueue();
    REQUIRE(!foreign.ready());
    gate.open();
    foreign.synchronize();
    REQUIRE(all_are(view_of(result), 2 * value));
    REQUIRE(all_are(view_of(one), 7));
  }
  plan.replay();
  REQUIRE(all_are(view_of(result), 14));
}

TEST_CASE("a plan launches a vendor's kernels, and loops until one says to stop") {
  on_cpu_and_sim([](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Stream other = world.device().create_stream();
    const Buffer value = floats_on(world.device(), 1, 1);
    const Buffer choice = world.device().allocate(4);
    struct Arguments {
      float* value;
      int* choice;
    } arguments{static_cast<float*>(value.data()), static_cast<int*>(choice.data())};
    if (world.rank() == 1) {
      arguments = {static_cast<float*>(sim_runtime().resolve(value.data())),
                   static_cast<int*>(sim_runtime().resolve(choice.data()))};
    }
    const auto compare = [](void* untyped) {
      const auto& on = *static_cast<Arguments*>(untyped);
      *on.choice = *on.value < 100 ? 0 : 2;
    };
    int skipped = 0;

    Plan plan(world);
    const Plan::Label again = plan.make_label();
    const Plan::Label never = plan.make_label();
    const Plan::Label done = plan.make_label();
    plan.place(again);
    plan.all_reduce(stream, view_of(value), Op::sum);
    plan.wait(other, plan.record(stream));
    plan.kernel(other, "compare", [&](void* native) {
      ENSURE((native != nullptr) == (world.rank() == 1));
      if (native != nullptr) {
        sim_runtime().launch(native, compare, &arguments);
      } else {
        compare(&arguments);
      }
    });
    plan.branch({choice.data(), 1, DType::i32}, {again, never, done});
    plan.place(never);
    plan.kernel(stream, "skipped", [&](void*) { ++skipped; });
    const Plan::Event unrecorded = plan.record(stream);
    plan.place(done);
    plan.wait(other, unrecorded);
    plan.distribute();

    plan.replay();
    ENSURE(all_are(view_of(value), 128));
    plan.replay();
    ENSURE(all_are(view_of(value), 256));
    ENSURE(skipped == 0);
  });
}

TEST_CASE("a plan's other streams go on while one waits for a peer") {
  std::atomic<bool> overlapped = false;
  on_each_thread(std::vector(2, device("cpu")), [&](Communicator& world) {
    Plan plan(world);
    plan.barrier(world.device().create_stream());
    if (world.rank() == 0)
      plan.kernel(world.device().create_stream(), "beside", [&](void*) { overlapped = true; });
    plan.distribute();
    if (world.rank() == 1) wait_until([&] { return overlapped.load(); });
    plan.replay();
  });
}

TEST_CASE("small adjacent collectives are fused unless any rank's buffers or tasks forbid it") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Buffer data = floats_on(world.device(), 100000, 1);
    Plan plan(world);
    plan.all_reduce(stream, part_of(data, 0, 10), Op::sum);
    plan.all_reduce(stream, part_of(data, 20, 10), Op::sum);
    plan.all_reduce(stream, part_of(data, world.rank() == 0 ? 40 : 20, 10), Op::sum);
    if (world.rank() == 0) plan.mark(stream, "between");
    plan.all_reduce(stream, part_of(data, 60, 10), Op::sum);
    plan.all_reduce(stream, part_of(data, 80, 10), Op::max);
    plan.all_reduce(stream, part_of(data, 100, 90000), Op::max);
    plan.distribute();
    ENSURE(plan.summary().algorithms ==
           Names{"fused", "fused", "direct", "direct", "direct", "direct"});
    ENSURE(plan.summary().workspace_bytes == 128);
    plan.replay();
    ENSURE(all_are(part_of(data, world.rank() == 0 ? 40 : 20, 10), 3));
  });
}

TEST_CASE("distributing again does nothing, and nothing can be added") {
  on_each_thread(std::vector(2, device("cpu")), [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    int value = 1;
    Plan plan(world);
    plan.all_reduce(stream, one(value), Op::sum);
    require_error(ErrorCode::failed_precondition, {"not been distributed"}, [&] { plan.replay(); });
    plan.distribute();
    if (world.rank() == 0) plan.distribute();
    require_error(ErrorCode::failed_precondition, {"has been distributed"},
                  [&] { plan.barrier(stream); });
    plan.replay();
    ENSURE(value == 2);
  });
}

TEST_CASE("a plan between devices of one vendor never touches the host") {
  on_each_process({2}, [](int /*rank*/) {
    Communicator world = join("120", "sim");
    const Buffer data = floats_on(world.device(), kLong, 1);
    Plan plan(world);
    plan.all_reduce(world.device().create_stream(), view_of(data), Op::sum);
    plan.distribute();
    const std::uint64_t before = sim_runtime().host_traffic();
    plan.replay();
    REQUIRE(sim_runtime().host_traffic() == before);
    REQUIRE(plan.summary().secondary_streams.empty());
    REQUIRE(all_are(view_of(data), 2));
  });
}

TEST_CASE("secondary streams are pooled for each plan and main stream, and end with the plan") {
  on_each_process({2}, [](int rank) {
    Communicator world = join("120", rank == 0 ? "sim" : "cpu");
    const Device own = world.device();
    const Buffer data = floats_on(own, kLong, 1);
    const Stream main = own.create_stream();
    const Stream high_priority = own.create_stream(own.info().highest_priority);
    const auto make = [&] {
      Plan plan(world);
      plan.broadcast(main, view_of(data), 0);
      plan.set_priority(own.info().lowest_priority);
      plan.all_reduce(main, view_of(data), Op::sum);
      plan.all_reduce(main, view_of(data), Op::max);
      plan.set_priority(own.info().highest_priority);
      plan.broadcast(high_priority, view_of(data), 1);
      plan.distribute();
      return plan;
    };
    make();
    std::optional<Plan> first = make();
    const int threads = running_threads();
    {
      const Plan second = make();
      const std::vector<Stream>& streams = second.summary().secondary_streams;
      REQUIRE(second.summary().algorithms == Names(4, "pipelined"));
      REQUIRE(streams.size() == (rank == 0 ? 3 : 0));
      if (rank == 1) return;
      REQUIRE(own.info().lowest_priority < own.info().highest_priority);
      REQUIRE(streams[0].priority() == main.priority());
      REQUIRE(streams[1].priority() == own.info().lowest_priority);
      REQUIRE(streams[2].priority() == own.info().highest_priority);
      for (const Stream& stream : first->summary().secondary_streams)
        REQUIRE(std::ranges::count(streams, stream) == 0);
      REQUIRE(running_threads() > threads);
    }
    wait_until([&] { return running_threads() <= threads; });
  });
}

TEST_CASE("secondary streams copy while the collective reduces") {
  on_each_process({2}, [](int rank) {
    Communicator world = join("120", rank == 0 ? "sim" : "cpu");
    const Stream main = world.device().create_stream();
    const Buffer data = floats_on(world.device(), kLong, 1);
    Plan plan(world);
    plan.all_reduce(main, view_of(data), Op::sum);
    plan.distribute();
    if (rank == 0) {
      // With the peer absent and the uploads held up, downloads still run ahead of the reduction.
      Gate gate(plan.summary().secondary_streams.at(1));
      const std::uint64_t before = sim_runtime().host_traffic();
      const auto pieces_fetched = [&] {
        return (sim_runtime().host_traffic() - before) / (512 << 10);
      };
      plan.enqueue();
      wait_until([&] { return pieces_fetched() == 2; });
      world.send({}, 1);
      wait_until([&] { return pieces_fetched() == 3; });
      REQUIRE(!main.ready());
      gate.open();
      main.synchronize();
    } else {
      world.recv({}, 0);
      plan.replay();
    }
    REQUIRE(all_are(view_of(data), 2));
  });
}

TEST_CASE("a replay allocates nothing", "[full under sanitizers]") {
  load_plugin(MINIMAL_LIBRARY);
  for (const Names& devices : {Names{"cpu", "cpu"}, Names{"minimal", "cpu"}, Names{"sim", "sim"},
                               Names{"sim", "minimal"}}) {
    on_each_process({2}, [&](int rank) {
      Communicator world = join("120", devices[rank]);
      const Device own = world.device();
      const Stream first = own.create_stream();
      const Stream second = own.create_stream();
      const Buffer data = floats_on(own, 4 * kLong, 1);
      const bool choice = true;
      Plan plan(world);
      const Plan::Label end = plan.make_label();
      for (std::size_t i = 0; i < 10; ++i)
        plan.all_reduce(first, part_of(data, 100 * i, 64), Op::max);
      plan.wait(second, plan.record(first));
      plan.all_reduce(second, view_of(data), Op::max);
      plan.all_gather(second, part_of(data, 0, kLong), part_of(data, kLong, 2 * kLong));
      plan.copy(second, data.data(), part_of(data, kLong, 0).data, kLong);
      plan.fill(second, part_of(data, 0, kLong), data.data());
      plan.kernel(first, "nothing", [](void*) {});
      plan.branch({&choice, 1, DType::boolean}, {end, end});
      plan.place(end);
      plan.distribute();

      const auto buffers = [&] {
        return own.memory_stats().allocations + own.memory_stats(MemoryKind::pinned).allocations;
      };
      const std::uint64_t buffers_before = buffers();
      wait_until(other_threads_are_asleep);
      const long before = allocations_by_yoke();
      for (int replay = 0; replay < 8; ++replay) {
        plan.enqueue();
        plan.replay();
      }
      const long after = allocations_by_yoke();
      REQUIRE(after == before);
      REQUIRE(buffers() == buffers_before);
      world.barrier();
    });
  }
}

TEST_CASE("plans are built and replayed on many threads, on the same streams") {
  const std::array streams = {device("sim").create_stream(), device("sim").create_stream()};
  std::vector<Communicator> worlds;
  worlds.reserve(4);
  for (int i = 0; i < 4; ++i) worlds.push_back(alone(device("sim")));
  on_each_thread(std::move(worlds), [&](Communicator& world) {
    const Buffer data = floats_on(world.device(), 100, 1);
    for (int round = 0; round < 4; ++round) {
      Plan plan(world);
      plan.all_reduce(streams[round % 2], view_of(data), {Op::sum, 2});
      plan.wait(streams[1 - round % 2], plan.record(streams[round % 2]));
      plan.all_reduce(streams[1 - round % 2], view_of(data), {Op::sum, 2});
      plan.distribute();
      plan.replay();
      plan.enqueue();
    }
    ENSURE(all_are(view_of(data), 65536));
  });
}

TEST_CASE("plans that differ are a mismatch that names the collective and the rank") {
  on_each_thread(std::vector(3, device("cpu")), [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    Floats data(100);
    const auto require_mismatch = [&](std::initializer_list<std::string> words,
                                      const std::function<void(Plan&)>& record) {
      Plan plan(world);
      plan.barrier(stream);
      record(plan);
      ENSURE(require_error(ErrorCode::mismatch, words, std::bind_front(&Plan::distribute, &plan))
                 .ranks() == Ranks{2});
    };
    const bool odd = world.rank() == 2;
    require_mismatch(
        {"collective 1 differs", "rank 2 has all_reduce of f32 by sum (count 9)", "(count 8)"},
        [&](Plan& plan) {
          plan.all_reduce(stream, {data.data(), odd ? 9 : 8, DType::f32}, Op::sum);
        });
    require_mismatch({"rank 2 has none"}, [&](Plan& plan) {
      if (!odd) plan.barrier(stream);
    });
    require_mismatch({"rank 0 has 1 elements for rank 2, which expects 2"}, [&](Plan& plan) {
      plan.all_to_all(stream, {data.data(), 3, DType::f32}, {&data[50], odd ? 4 : 3, DType::f32},
                      {1, 1, 1}, {odd ? 2U : 1U, 1, 1});
    });
    world.barrier();
  });
}

TEST_CASE("ranks that branch to different collectives of one shape get a mismatch") {
  const auto body = [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const bool second = world.rank() == 1;
    int value = 1;
    Plan plan(world);
    const std::vector labels = {plan.make_label(), plan.make_label()};
    plan.branch({&second, 1, DType::boolean}, labels);
    for (const Plan::Label label : labels) {
      plan.place(label);
      plan.all_reduce(stream, one(value), Op::sum);
    }
    plan.distribute();
    require_error(ErrorCode::mismatch, {"rank 1 reached collective 1 of plan 1"},
                  [&] { plan.replay(); });
    ENSURE(value == 1);
  };
  on_threads_and_processes(3, body);
  on_each_rank({.ranks = 3, .hosts = {0, 1, 1}}, body);
}

TEST_CASE(
    "a stream that can't be made fails the distribution on all ranks, and it can be tried again") {
  on_each_process({2}, [](int rank) {
    setenv("YOKE_SIM_FAULT", "create_stream:3", 1);
    Communicator world = join("120", rank == 1 ? "sim" : "cpu");
    const Buffer data = floats_on(world.device(), kLong, 1);
    Plan plan(world);
    plan.all_reduce(world.device().create_stream(), view_of(data), Op::sum);
    const Error error = require_error(ErrorCode::device_failed, {"rank 1", "making a stream"},
                                      [&] { plan.distribute(); });
    REQUIRE(error.ranks() == Ranks{1});
    plan.distribute();
    plan.replay();
    REQUIRE(all_are(view_of(data), 2));
  });
}

TEST_CASE(
    "a task that fails names its rank on all ranks, and the streams serve again after shrink") {
  for (const bool blocking : {true, false}) {
    on_cpu_and_sim([&](Communicator& world) {
      const Stream first = world.device().create_stream();
      const Stream second = world.device().create_stream();
      Plan plan(world);
      plan.kernel(first, "broken", [&](void*) {
        if (world.rank() == 1) throw std::runtime_error("no luck");
      });
      plan.wait(second, plan.record(first));
      plan.barrier(second);
      plan.distribute();
      if (!blocking) plan.enqueue();
      const Error error = require_error(ErrorCode::system, {"rank 1", "\"broken\": no luck"}, [&] {
        if (blocking) {
          plan.replay();
        } else {
          second.synchronize();
        }
      });
      ENSURE(error.ranks() == Ranks{1});

      Communicator survivors = world.shrink();
      Plan next(survivors);
      next.barrier(first);
      next.barrier(second);
      next.distribute();
      next.replay();
    });
  }
}

TEST_CASE("a rank that dies in a pipelined replay is named") {
  on_each_process({.ranks = 2, .lost = 1}, [](int rank) {
    Communicator world = join("120", rank == 0 ? "sim" : "cpu");
    const Buffer data = floats_on(world.device(), kLong, 1);
    Plan plan(world);
    const Plan::Label again = plan.make_label();
    plan.place(again);
    plan.all_reduce(world.device().create_stream(), view_of(data), Op::max);
    plan.jump(again);
    plan.distribute();
    if (rank == 1) raise_after(SIGKILL, 20000);
    REQUIRE(require_error(ErrorCode::peer_failed, {"rank 1"}, [&] { plan.replay(); }).ranks() ==
            Ranks{1});
  });
}

TEST_CASE("a plan refuses bad tasks, and says what is wrong") {
  Communicator world = alone();
  const Stream stream = world.device().create_stream();
  Buffer data = floats_on(world.device(), 10, 1);
  std::int8_t choice = -1;
  Plan plan(world);
  Plan other(world);
  const auto refuses = [](const char* words, const std::function<void()>& action) {
    require_error(ErrorCode::invalid_argument, {words}, action);
  };
  refuses("bit_and has no meaning", [&] { plan.all_reduce(stream, view_of(data), Op::bit_and); });
  refuses("has only 40", [&] { plan.all_reduce(stream, part_of(data, 0, 11), Op::sum); });
  refuses("event is not this plan's", [&] { plan.wait(stream, other.record(stream)); });
  refuses("label is not this plan's", [&] { plan.jump(other.make_label()); });
  refuses("is empty", [&] { plan.kernel(stream, "none", nullptr); });
  const Plan::Label label = plan.make_label();
  refuses("one integer or boolean", [&] { plan.branch(part_of(data, 0, 1), {label}); });
  plan.branch({&choice, 1, DType::i8}, {label});
  refuses("never placed", [&] { plan.distribute(); });
  plan.place(label);
  refuses("placed already", [&] { plan.place(label); });
  plan.fill(stream, view_of(data), data.data());
  plan.distribute();
  refuses("selector is -1", [&] { plan.replay(); });
  choice = 0;
  plan.replay();
  data = {};
  refuses("have been freed", [&] { plan.replay(); });
}

TEST_CASE("a kernel that would wait for its own plan gets an error") {
  Communicator world = alone();
  const Stream stream = world.device().create_stream();
  const std::vector<std::function<void()>> waits = {[&] { stream.synchronize(); },
                                                    [&] { world.barrier(); }};
  for (const auto& wait : waits) {
    Plan plan(world);
    plan.kernel(stream, "waiting", [&](void*) { wait(); });
    plan.barrier(stream);
    plan.distribute();
    require_error(ErrorCode::failed_precondition, {}, [&] { plan.replay(); });
    world = world.shrink();
  }
}
