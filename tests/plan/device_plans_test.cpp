// Plans on a communicator with the device backend.
#include <csignal>
#include <thread>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

std::vector<Device> two_sims() { return {device("sim:0"), device("sim:1")}; }

// Returns the plans of all ranks, for a test that replays them from one thread.
std::vector<Plan> plans_of(std::vector<Communicator>& ranks,
                           const std::function<void(Plan&, int rank)>& record) {
  std::vector<Plan> plans;
  for (Communicator& world : ranks) {
    REQUIRE(world.backend() == Backend::device);
    record(plans.emplace_back(world), world.rank());
  }
  const std::jthread second([&] { plans[1].distribute(); });
  plans[0].distribute();
  return plans;
}

// A rank's streams and data.
struct PlanRank {
  explicit PlanRank(const Device& own)
      : first(own.create_stream()),
        second(own.create_stream()),
        data(floats_on(own, 10, 1)),
        copy(floats_on(own, 10, 0)) {}

  Stream first;
  Stream second;
  Buffer data;
  Buffer copy;
};

std::array<PlanRank, 2> two_plan_ranks() {
  return {PlanRank(device("sim:0")), PlanRank(device("sim:1"))};
}

}  // namespace

TEST_CASE("a plan launches each collective whose memory is on all ranks' devices, and no other") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    Floats host(10, 1);
    Floats other(10, 1);
    const Buffer mixed = floats_on(world.rank() == 0 ? world.device() : device("cpu"), 10, 1);
    Plan plan(world);
    plan.all_reduce(own.first, view_of(own.data), Op::sum);
    plan.all_reduce(own.first, view_of(own.copy), Op::sum);
    plan.all_reduce(own.first, view_of(host), Op::sum);
    plan.all_reduce(own.first, view_of(other), Op::sum);
    plan.barrier(own.second);
    plan.all_reduce(own.first, view_of(mixed), Op::sum);
    plan.distribute();
    ENSURE(plan.summary().algorithms ==
           std::vector<std::string>{"direct", "direct", "fused", "fused", "direct", "pipelined"});
    plan.enqueue();
    plan.replay();
    ENSURE(all_are(view_of(own.data), 4) && all_are(view_of(host), 4));
    ENSURE(all_are(view_of(mixed), 4));
  });
}

TEST_CASE("a replay waits for the device once, however many collectives it has") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    Plan plan(world);
    for (int i = 0; i < 20; ++i) plan.all_reduce(own.first, view_of(own.data), Op::sum);
    plan.distribute();
    ENSURE(plan.summary().workspace_bytes == 0);
    const auto calls = sim_runtime().calls_on_this_thread;
    const std::uint64_t launches = calls("launch");
    const std::uint64_t waits = calls("synchronize_event");
    plan.replay();
    ENSURE(calls("launch") - launches == 20 && calls("synchronize_event") - waits == 1);
    ENSURE(all_are(view_of(own.data), 1 << 20));
  });
}

TEST_CASE("a plan on wrapped streams is enqueued many times before its peer is") {
  std::vector<Communicator> ranks = Communicator::for_threads(two_sims());
  const std::array own = two_plan_ranks();
  const Stream wrapped = device("sim:0").wrap_stream(own[0].first.native_handle());
  std::vector<Plan> plans = plans_of(ranks, [&](Plan& plan, int rank) {
    const PlanRank& on = own[rank];
    const Stream& first = rank == 0 ? wrapped : on.first;
    plan.all_reduce(first, view_of(on.data), Op::sum);
    plan.wait(on.second, plan.record(first));
    plan.all_reduce(on.second, view_of(on.data), view_of(on.copy), Op::sum);
  });
  for (Plan& plan : plans) {
    for (int replay = 0; replay < 10; ++replay) plan.enqueue();
  }
  own[0].second.synchronize();
  REQUIRE(all_are(view_of(own[0].copy), 2048));
}

TEST_CASE("a replay that is left to the device follows the one before on all streams") {
  Communicator world = std::move(Communicator::for_threads({device("sim")})[0]);
  const PlanRank own(world.device());
  const Stream first = world.device().wrap_stream(own.first.native_handle());
  std::optional<Gate> gate;
  std::optional<Plan> plan(world);
  const float seven = 7;
  plan->copy(first, own.copy.data(), own.data.data(), own.data.size());
  plan->wait(own.second, plan->record(first));
  plan->kernel(own.second, "slow", [&](void* native) {
    if (!gate) gate.emplace(native);
  });
  plan->fill(own.second, view_of(own.data), &seven);
  plan->distribute();
  plan->enqueue();
  plan->enqueue();
  const std::jthread opener([&, waiter = gettid()] {
    wait_until([&] { return is_asleep(waiter) && other_threads_are_asleep(); });
    gate->open();
  });
  plan.reset();
  REQUIRE(all_are(view_of(own.copy), 7));
}

TEST_CASE("a replay's launches count as one call among those on other streams") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    const Stream third = world.device().create_stream();
    Plan plan(world);
    plan.all_reduce(own.first, view_of(own.data), Op::sum);
    plan.all_reduce(own.second, view_of(own.data), {Op::sum, 3});
    plan.distribute();
    std::optional<Gate> gate;
    if (world.rank() == 0) gate.emplace(own.second);
    plan.enqueue();
    const Request after = world.all_reduce(third, view_of(own.data), view_of(own.copy), Op::max);
    gate.reset();
    after.wait();
    ENSURE(all_are(view_of(own.copy), 12));
  });
}

TEST_CASE("ranks that branch to different launches of one shape get a mismatch") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    const bool second = world.rank() == 1;
    Plan plan(world);
    const std::vector labels = {plan.make_label(), plan.make_label()};
    plan.branch({&second, 1, DType::boolean}, labels);
    for (const Plan::Label label : labels) {
      plan.place(label);
      plan.all_reduce(own.first, view_of(own.data), Op::sum);
    }
    plan.distribute();
    require_error(ErrorCode::mismatch, {"rank 1 reached collective 1 of plan 1"},
                  [&] { plan.replay(); });
    ENSURE(all_are(view_of(own.data), 1));
    own.first.synchronize();
  });
}

TEST_CASE("a launch that fails shows on each stream behind it, until the shrink") {
  for (const bool is_reported : {true, false}) {
    on_each_process({.ranks = 2, .lost = 1}, [&](int rank) {
      Communicator world = join("120", "sim");
      const PlanRank own(world.device());
      const Stream wrapped = world.device().wrap_stream(own.second.native_handle());
      Plan plan(world);
      plan.all_reduce(own.first, view_of(own.data), Op::sum);
      plan.wait(wrapped, plan.record(own.first));
      plan.distribute();
      if (rank == 1) {
        world.recv({}, 0);
        raise(SIGKILL);
      }
      plan.enqueue();
      world.start_send({}, 1);
      const auto require_loss = [](const Stream& stream) {
        const auto wait = [&] { stream.synchronize(); };
        REQUIRE(require_error(ErrorCode::peer_failed, {}, wait).ranks() == Ranks{1});
      };
      require_loss(own.first);
      if (is_reported) require_loss(wrapped);
      world.shrink().barrier(wrapped).wait();
    });
  }
}

TEST_CASE("no task of the host runs behind a launch that has failed") {
  std::vector<Communicator> ranks = Communicator::for_threads(two_sims());
  const std::array own = two_plan_ranks();
  const Stream host = device("cpu").create_stream();
  std::atomic<bool> is_launched = false;
  bool has_run = false;
  std::vector<Plan> plans = plans_of(ranks, [&](Plan& plan, int rank) {
    plan.all_reduce(own[rank].first, view_of(own[rank].data), Op::sum);
    plan.kernel(own[rank].first, "note", [&](void*) { is_launched = true; });
    plan.wait(host, plan.record(own[rank].first));
    plan.kernel(host, "read", [&](void*) { has_run = true; });
  });
  plans[0].enqueue();
  wait_until([&] { return is_launched.load(); });
  ranks[1].abort("enough");
  require_error(ErrorCode::aborted, {"enough"}, [&] { host.synchronize(); });
  REQUIRE(!has_run);
}

TEST_CASE("a plan is captured into a graph, whose replays match the peer's own") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    const float one = 1;
    int kernels = 0;
    Plan plan(world);
    plan.all_reduce(own.first, view_of(own.data), Op::sum);
    plan.mark(own.first, "summed");
    plan.copy(own.first, own.copy.data(), own.data.data(), own.data.size());
    plan.all_reduce(own.first, view_of(own.copy), view_of(own.data), Op::sum);
    plan.fill(own.first, view_of(own.copy), &one);
    plan.kernel(own.first, "count", [&](void* native) {
      sim_runtime().launch(native, [](void* count) { ++*static_cast<int*>(count); }, &kernels);
    });
    plan.distribute();
    plan.enqueue();
    void* const native = own.first.native_handle();
    if (world.rank() == 0) {
      sim_runtime().begin_capture(native);
      plan.enqueue();
      ENSURE(sim_runtime().end_capture(native) == 5);
      for (int replay = 0; replay < 3; ++replay) sim_runtime().replay(native, native);
    } else {
      for (int replay = 0; replay < 3; ++replay) plan.enqueue();
    }
    plan.replay();
    ENSURE(kernels == 5 && all_are(view_of(own.data), 1024) && all_are(view_of(own.copy), 1));
  });
}

TEST_CASE("a plan that needs the host is refused in a capture, which stays intact") {
  on_each_thread(two_sims(), [](Communicator& world) {
    const PlanRank own(world.device());
    const Stream host = device("cpu").create_stream();
    void* const native = own.first.native_handle();
    float value = 1;
    const View pageable{&value, 1, DType::f32};
    const auto require_refusal = [&](const char* task, const std::function<void(Plan&)>& record) {
      Plan plan(world);
      plan.all_reduce(own.first, view_of(own.data), Op::sum);
      record(plan);
      plan.distribute();
      sim_runtime().begin_capture(native);
      require_error(ErrorCode::failed_precondition, {"captured", task}, [&] { plan.enqueue(); });
      ENSURE(sim_runtime().end_capture(native) == 0);
      plan.replay();
    };
    require_refusal("task 1 (all_reduce)",
                    [&](Plan& plan) { plan.all_reduce(own.first, pageable, Op::sum); });
    require_refusal("task 1 (a copy)",
                    [&](Plan& plan) { plan.copy(own.first, &value, own.data.data(), 4); });
    require_refusal("task 1 (a fill)", [&](Plan& plan) { plan.fill(own.first, pageable, &value); });
    require_refusal("task 1 (on a stream of cpu", [&](Plan& plan) { plan.record(host); });
    require_refusal("task 1 (a branch", [&](Plan& plan) {
      const Plan::Label end = plan.make_label();
      plan.jump(end);
      plan.place(end);
    });
    ENSURE(all_are(view_of(own.data), 32));
  });
}

TEST_CASE("a kernel that fails in a capture is an error on all ranks") {
  std::vector<Communicator> ranks = Communicator::for_threads(two_sims());
  const std::array own = two_plan_ranks();
  std::vector<Plan> plans = plans_of(ranks, [&](Plan& plan, int rank) {
    if (rank == 1)
      plan.kernel(own[1].first, "broken", [](void*) { throw std::runtime_error("no luck"); });
    plan.barrier(own[rank].first);
  });
  void* const native = own[1].first.native_handle();
  sim_runtime().begin_capture(native);
  require_error(ErrorCode::system, {"\"broken\": no luck"}, [&] { plans[1].enqueue(); });
  REQUIRE(sim_runtime().end_capture(native) == 0);
  REQUIRE(require_error(ErrorCode::system, {"no luck"}, [&] { plans[0].replay(); }).ranks() ==
          Ranks{1});
}

TEST_CASE("a plan hands its collectives to the vendor's library, which keeps it out of a graph") {
  on_each_process({2}, [](int rank) {
    setenv("YOKE_BACKEND", "vendor", 1);
    Communicator world = join("120", "sim:" + std::to_string(rank));
    const PlanRank own(world.device());
    Plan plan(world);
    plan.all_reduce(own.first, view_of(own.data), Op::sum);
    plan.all_reduce(own.first, view_of(own.data), view_of(own.copy), Op::sum);
    plan.wait(own.second, plan.record(own.first));
    plan.all_reduce(own.second, view_of(own.copy), view_of(own.data), Op::sum);
    plan.distribute();
    REQUIRE(plan.summary().workspace_bytes == 0);
    void* const native = own.first.native_handle();
    sim_runtime().begin_capture(native);
    require_error(ErrorCode::failed_precondition, {"task 0 (all_reduce)"}, [&] { plan.enqueue(); });
    REQUIRE(sim_runtime().end_capture(native) == 0);
    plan.enqueue();
    plan.replay();
    REQUIRE(all_are(view_of(own.data), 64));
  });
}
