#include <csignal>

#include "support/collectives.hpp"
#include "support/floats.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Buckets = std::vector<std::vector<std::size_t>>;

std::vector<Parameter> floats_named(std::initializer_list<std::size_t> counts) {
  std::vector<Parameter> parameters;
  for (const std::size_t count : counts)
    parameters.push_back({"p" + std::to_string(parameters.size()), count});
  return parameters;
}

// Returns the buckets as they are before they are reversed for the first step.
Buckets assignment(const std::vector<Parameter>& parameters,
                   const std::vector<std::size_t>& limits) {
  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  const Buckets buckets = Reducer(world, parameters, limits).buckets();
  return {buckets.rbegin(), buckets.rend()};
}

void on_two_vendors(const Body& body) { on_each_thread({device("cpu"), device("sim")}, body); }

void give(Reducer& reducer, std::size_t parameter, float value) {
  put(reducer.gradient(parameter), value);
  reducer.mark_ready(parameter);
}

}  // namespace

TEST_CASE("buckets hold one type and device, and close at their limits") {
  std::vector<Parameter> mixed = floats_named({50, 25, 50, 25, 50, 25});
  for (const int odd : {1, 3, 5}) mixed[odd].type = DType::f64;
  REQUIRE(assignment(floats_named({100, 200, 100, 50}), {400}) == Buckets{{0}, {1}, {2}, {3}});
  REQUIRE(assignment(mixed, {400}) == Buckets{{0, 2}, {1, 3}, {4}, {5}});
  REQUIRE(assignment(floats_named({10, 10, 10, 10}), {40, 80}) == Buckets{{0}, {1, 2}, {3}});
  REQUIRE(assignment(mixed, {200, 400}) == Buckets{{0}, {1}, {2, 4}, {3, 5}});

  std::vector<Parameter> spread = floats_named({1, 1, 1});
  const Buffer on_sim = device("sim").allocate(4);
  spread[0].device = device("sim");
  spread[2].gradient = on_sim.data();
  REQUIRE(assignment(spread, {400}) == Buckets{{0, 2}, {1}});

  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  REQUIRE(Reducer(world, floats_named({1 << 18, 24 << 18, 1 << 18, 1})).buckets() ==
          Buckets{{3}, {1, 2}, {0}});
}

TEST_CASE(
    "gradients that are marked on a stream are averaged, in their buckets or in their own memory",
    "[device]") {
  on_each_thread({subject(), device("cpu")}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Buffer own = world.device().allocate(4000);
    Floats on_host(7);
    std::vector<Parameter> parameters = floats_named({1000, 0, 30000, 7});
    if (world.rank() == 0) parameters[0].gradient = own.data();
    parameters[3].gradient = on_host.data();
    Reducer reducer(world, parameters, {4000});
    const Buffer result = world.device().allocate(120000);
    for (const float step : {1, 2, 3}) {
      reducer.begin_step();
      Gate gate(stream);
      for (std::size_t index = parameters.size(); index-- > 0;) {
        const float value = step * static_cast<float>(index + 1) + static_cast<float>(world.rank());
        stream.fill(reducer.gradient(index), &value);
        reducer.mark_ready(index, stream);
      }
      const Request done = reducer.end_step(stream);
      stream.copy(result.data(), reducer.gradient(2).data, result.size());
      ENSURE(!done.ready());
      gate.open();
      stream.synchronize();
      ENSURE(all_are(view_of(result), 3 * step + 0.5F));
      ENSURE(all_are(world.rank() == 0 ? view_of(own) : reducer.gradient(0), step + 0.5F));
      ENSURE(all_are(view_of(on_host), 4 * step + 0.5F));
    }
  });
}

TEST_CASE("buckets reduce in order while the backward pass goes on, on the gradients' own memory") {
  on_two_vendors([](Communicator& world) {
    Reducer reducer(world, floats_named({10, 10, 10}), {40});
    std::atomic<std::size_t> reduced = 0;
    const auto count_bucket = [&](const Error*) { ++reduced; };
    reducer.register_hook([&](const Bucket& bucket) {
      ENSURE(bucket.index == reduced && bucket.parameters[0] == 2 - bucket.index);
      ENSURE(bucket.is_last == (bucket.index == 2));
      ENSURE(bucket.data.data == reducer.gradient(bucket.parameters[0]).data);
      return all_reduce_hook(bucket).then(count_bucket);
    });
    reducer.begin_step();
    give(reducer, 1, 1);
    world.barrier();
    ENSURE(reduced == 0);
    world.barrier();
    give(reducer, 2, 1);
    wait_until([&] { return reduced == 2; });
    give(reducer, 0, 1);
    reducer.end_step().wait();
    ENSURE(reduced == 3);
  });
}

TEST_CASE("buckets are rebuilt once, in the order in which rank 0's gradients came") {
  on_two_vendors([](Communicator& world) {
    Reducer reducer(world, floats_named({10, 10, 10, 10}), {40, 80});
    ENSURE(reducer.buckets() == Buckets{{3}, {1, 2}, {0}});
    for (const Counts& order : {Counts{1, 3, 0}, Counts{2, 1, 0, 3}, Counts{0, 1, 2, 3}}) {
      const bool first = order.size() == 3;
      reducer.begin_step();
      ENSURE(first || reducer.buckets() == Buckets{{1}, {3, 0}, {2}});
      ENSURE(first || all_are(reducer.gradient(3), 4));
      for (const std::size_t index : world.rank() == 0 ? order : Counts{3, 2, 1, 0})
        give(reducer, index, static_cast<float>(index + 1));
      reducer.end_step().wait();
      ENSURE(all_are(reducer.gradient(1), 2));
      ENSURE(all_are(reducer.gradient(2), first ? 1.5 : 3));
    }
  });
}

TEST_CASE(
    "a step that accumulates doesn't communicate, and an unused parameter contributes zeros") {
  on_two_vendors([](Communicator& world) {
    Floats own(10, 99);
    std::vector<Parameter> parameters = floats_named({10, 10, 10});
    parameters[2].gradient = own.data();
    Reducer reducer(world, parameters);
    for (int round = 0; round < 2; ++round) {
      if (world.rank() == 0 && round == 0) {
        reducer.begin_step(Reducer::Step::accumulate);
        give(reducer, 0, 8);
        reducer.end_step().wait();
        ENSURE(all_are(reducer.gradient(0), 8));
      }
      reducer.begin_step();
      if (world.rank() == 1) give(reducer, 2, 6);
      reducer.end_step().wait();
      ENSURE(all_are(reducer.gradient(0), round == 0 ? 4 : 0));
      ENSURE(all_are(reducer.gradient(1), 0));
      ENSURE(all_are(view_of(own), 3));
    }
  });
}

TEST_CASE("long gradients in a rank's own memory are averaged among short ones, used or not") {
  on_threads_and_processes(2, [](Communicator& world) {
    std::vector<Parameter> parameters = floats_named({3, 20000, 30000, 5, 7, 40000});
    std::vector<Floats> own;
    for (Parameter& parameter : parameters) {
      if (world.rank() == 0) parameter.gradient = own.emplace_back(parameter.count, 99).data();
    }
    for (const CommunicationHook& hook :
         {CommunicationHook(), CommunicationHook(all_reduce_hook)}) {
      Reducer reducer(world, parameters);
      if (hook) reducer.register_hook(hook);
      reducer.begin_step();
      for (std::size_t index = 0; index < 6; ++index) {
        if (index != 2 || world.rank() == 1)
          give(reducer, index, static_cast<float>(index + world.rank()));
      }
      reducer.end_step().wait();
      for (std::size_t index = 0; index < 6; ++index)
        ENSURE(all_are(reducer.gradient(index), index == 2 ? 1.5F : index + 0.5F));
    }
  });
}

TEST_CASE("steps follow each other on a stream, whose callbacks read the results") {
  on_two_vendors([](Communicator& world) {
    const Stream stream = world.device().create_stream();
    Reducer reducer(world, floats_named({10, 10}), {40});
    Floats results;
    for (const float step : {1, 2, 3, 4}) {
      reducer.begin_step();
      for (const std::size_t index : {0, 1}) {
        stream.fill(reducer.gradient(index), &step);
        reducer.mark_ready(index, stream);
      }
      std::ignore = reducer.end_step(stream);
      stream.call([&] { results.push_back(get(reducer.gradient(1))[9]); });
    }
    stream.synchronize();
    ENSURE(results == Floats{1, 2, 3, 4});
  });
}

TEST_CASE("a rank rebuilds its buckets while another on its device is a step ahead") {
  on_each_thread(std::vector(2, device("cpu")), [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    Reducer reducer(world, floats_named({10, 10}), {40});
    for (const int step : {0, 1}) {
      if (step == 1 && world.rank() == 0) world.barrier();
      reducer.begin_step();
      for (const std::size_t index : {0, 1}) give(reducer, index, 3);
      const Request done = reducer.end_step(stream);
      if (step == 1 && world.rank() == 1) world.barrier();
      done.wait();
    }
    ENSURE(all_are(reducer.gradient(0), 3));
  });
}

TEST_CASE("a hook chains collectives, whatever the user calls meanwhile") {
  const auto sum_twice = [](const Bucket& bucket) {
    return bucket.communicator.all_reduce(bucket.stream, bucket.data, Op::sum)
        .then([&bucket](const Error* failure) {
          if (failure != nullptr) throw Error(*failure);
          bucket.communicator.all_reduce(bucket.data, Op::sum);
        });
  };
  on_threads_and_processes(3, [&](Communicator& world) {
    Reducer reducer(world, floats_named({1, 1, 1, 1}), {4});
    reducer.register_hook(sum_twice);
    for (int step = 0; step < 20; ++step) {
      reducer.begin_step();
      for (std::size_t index = 4; index-- > 0;) {
        give(reducer, index, static_cast<float>(index));
        float other = 100;
        world.all_reduce({&other, 1, DType::f32}, Op::sum);
        ENSURE(other == 300);
      }
      reducer.end_step().wait();
      for (std::size_t index = 0; index < 4; ++index)
        ENSURE(all_are(reducer.gradient(index), 9.0F * index));
    }
  });
}

TEST_CASE("parameter lists that differ give an error that names the parameter") {
  on_each_thread(std::vector(3, device("cpu")), [](Communicator& world) {
    std::vector<Parameter> parameters;
    const auto make_reducer = [&] { return Reducer(world, parameters); };
    const auto require_refusal = [&](ErrorCode code, std::initializer_list<std::string> words,
                                     const std::function<void(std::vector<Parameter>&)>& change) {
      parameters = floats_named({10, 20, 30});
      if (world.rank() == 1) change(parameters);
      ENSURE(require_error(code, words, make_reducer).ranks() == Ranks{1});
    };
    require_refusal(ErrorCode::mismatch,
                    {"parameter 1", R"(rank 1 has "p1" (21 of f32), ranks 0 and 2 have "p1" (20)"},
                    [](auto& all) { ++all[1].count; });
    require_refusal(ErrorCode::mismatch, {R"("p2" (30 of bf16))"},
                    [](auto& all) { all[2].type = DType::bf16; });
    require_refusal(ErrorCode::mismatch, {"\"other\"", "\"p0\""},
                    [](auto& all) { all[0].name = "other"; });
    require_refusal(ErrorCode::mismatch, {"rank 1 has none", "\"p2\""},
                    [](auto& all) { all.pop_back(); });
    require_refusal(ErrorCode::mismatch, {"\"p1\"", "device"},
                    [](auto& all) { all[1].device = device("sim"); });
    require_refusal(ErrorCode::invalid_argument, {"\"p1\"", "i32"},
                    [](auto& all) { all[1].type = DType::i32; });
    require_refusal(ErrorCode::out_of_memory, {"rank 1"}, [](auto& all) {
      all[0] = {"huge", 1UL << 40, DType::f32, nullptr, device("sim")};
    });
    require_error(ErrorCode::mismatch, {"bucket limit 0", "rank 2 has 2 bytes"},
                  [&] { return Reducer(world, {}, {static_cast<std::size_t>(world.rank())}); });
    world.barrier();
  });
}

TEST_CASE("a reducer refuses calls out of order, and goes on") {
  on_two_vendors([](Communicator& world) {
    Reducer reducer(world, floats_named({10, 10}));
    require_error(ErrorCode::failed_precondition, {"no step"}, [&] { reducer.mark_ready(0); });
    reducer.register_hook(all_reduce_hook);
    require_error(ErrorCode::failed_precondition, {"has a hook"},
                  [&] { reducer.register_hook(fp16_hook); });
    reducer.begin_step();
    require_error(ErrorCode::failed_precondition, {"under way"}, [&] { reducer.begin_step(); });
    give(reducer, 1, 5);
    require_error(ErrorCode::invalid_argument, {"\"p1\"", "twice"}, [&] { reducer.mark_ready(1); });
    require_error(ErrorCode::invalid_argument, {"no parameter 2"}, [&] { reducer.mark_ready(2); });
    reducer.end_step().wait();
    ENSURE(all_are(reducer.gradient(1), 5));
  });
}

TEST_CASE(
    "a failed hook or stream, or an abort, reaches every rank's future and its communicator") {
  for (const std::string cause : {"hook", "stream", "abort"}) {
    on_two_vendors([&](Communicator& world) {
      const Stream stream = world.device().create_stream();
      const bool guilty = world.rank() == 1;
      Reducer reducer(world, floats_named({10, 10}), {40});
      reducer.register_hook([&](const Bucket& bucket) {
        if (guilty && cause == "hook") throw std::runtime_error("no luck");
        return all_reduce_hook(bucket);
      });
      reducer.begin_step();
      world.barrier();
      if (guilty && cause == "stream") stream.call([] { throw std::runtime_error("no luck"); });
      if (guilty && cause == "abort") world.abort("no luck");
      reducer.mark_ready(1, stream);
      const ErrorCode code = cause == "abort" ? ErrorCode::aborted : ErrorCode::system;
      ENSURE(require_error(code, {"no luck"}, [&] { reducer.end_step().wait(); }).ranks() ==
             Ranks{1});
      require_error(code, {"no luck"}, [&] { world.barrier(); });
    });
  }
}

TEST_CASE("training goes on after a rank is killed or stopped, on the same stream") {
  for (const int signal : {SIGKILL, SIGSTOP}) {
    on_each_process({.ranks = 3, .lost = 1}, [&](int rank) {
      Communicator world = join("120", rank == 1 ? "sim" : "cpu");
      const Stream stream = world.device().create_stream();
      int victim = getpid();
      world.broadcast(one(victim), 0);
      const auto train = [&](int steps) {
        Reducer reducer(world, floats_named({1000, 1000}), {4000});
        if (world.size() == 3 && signal == SIGSTOP) world.set_timeout(2);
        if (rank == 0) raise_after(signal, 5000);
        for (int step = 0; step < steps; ++step) {
          reducer.begin_step();
          const auto value = static_cast<float>(6 * rank);
          for (const std::size_t index : {1, 0}) {
            stream.fill(reducer.gradient(index), &value);
            reducer.mark_ready(index, stream);
          }
          reducer.end_step(stream).wait();
          ENSURE(all_are(reducer.gradient(0), world.size() == 3 ? 6 : 9));
        }
      };
      const ErrorCode code = signal == SIGKILL ? ErrorCode::peer_failed : ErrorCode::timeout;
      REQUIRE(require_error(code, {"rank 0"}, [&] { train(INT32_MAX); }).ranks() == Ranks{0});
      world = world.shrink();
      if (signal == SIGSTOP && rank == 1) kill(victim, SIGKILL);
      world.set_timeout(120);
      train(3);
    });
  }
}
