#include <unistd.h>

#include <future>
#include <thread>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

int value_at(const void* memory) {
  int value = 0;
  yoke::copy(&value, memory, sizeof value);
  return value;
}

View ints(const Buffer& buffer) { return {buffer.data(), buffer.size() / 4, DType::i32}; }

}  // namespace

TEST_CASE("a call on a stream waits for no peer, and keeps its place in the stream", "[device]") {
  std::vector<Communicator> ranks = Communicator::for_threads({subject(), subject()});
  std::vector<Stream> streams;
  std::vector<Buffer> results;
  std::vector<Request> requests;
  // One thread makes all of a rank's calls before the other rank has made any.
  for (Communicator& world : ranks) {
    const Stream& stream = streams.emplace_back(subject().create_stream());
    const Buffer data = stream.allocate(40000);
    const Buffer other = stream.allocate(40000);
    const int mine = 10 + world.rank();
    stream.fill(ints(data), &mine);
    requests.push_back(world.all_reduce(stream, ints(data), Op::sum));
    const std::array<ConstView, 2> twice = {ints(data), ints(data)};
    if (world.rank() == 1) stream.reduce(ints(data), twice, Op::sum);
    world.exchange(stream, {{ints(data), 1 - world.rank()}}, {{ints(other), any_source}});
    stream.copy(results.emplace_back(subject().allocate(4)).data(), other.data(), 4);
    subject().empty_cache();
    if (world.rank() == 0) REQUIRE((!requests[0].ready() && !stream.ready()));
  }
  for (const Stream& stream : streams) stream.synchronize();
  REQUIRE((requests[0].ready() && requests[1].ready()));
  REQUIRE(value_at(results[0].data()) == 42);
  REQUIRE(value_at(results[1].data()) == 21);
}

TEST_CASE("two communicators work in opposite orders on different streams", "[device]") {
  on_each_thread({subject(), subject(), subject()}, [](Communicator& world) {
    std::array<Communicator, 2> both = {world.duplicate(), world.duplicate()};
    const std::array streams = {subject().create_stream(), subject().create_stream()};
    const std::array data = {subject().allocate(4000), subject().allocate(4000)};
    for (int i = 0; i < 2; ++i) {
      const int which = (i + world.rank()) % 2;
      const int one = which + 1;
      streams[which].fill(ints(data[which]), &one);
      for (int call = 0; call < 3; ++call) {
        both[which].all_reduce(streams[which], ints(data[which]), Op::sum);
      }
    }
    for (const Stream& stream : streams) stream.synchronize();
    ENSURE(value_at(data[0].data()) == 27 && value_at(data[1].data()) == 54);
  });
}

TEST_CASE("with signals, a vendor's kernel is launched behind a collective that has not begun") {
  std::vector<Communicator> ranks = Communicator::for_threads({device("sim"), device("cpu")});
  const Stream stream = device("sim").create_stream();
  struct Shared {
    int value = 1;
    std::atomic<int> seen{0};
  } shared;
  ranks[0].all_reduce(stream, {&shared.value, 1, DType::i32}, Op::sum);
  const auto kernel = [](void* argument) {
    auto& state = *static_cast<Shared*>(argument);
    state.seen = state.value;
  };
  sim_runtime().launch(stream.native_handle(), kernel, &shared);
  // Giving this back to the plugin would wait for the parked stream.
  device("sim").allocate(1 << 20);
  device("sim").empty_cache();
  int other = 2;
  ranks[1].all_reduce({&other, 1, DType::i32}, Op::sum);
  stream.synchronize();
  REQUIRE(shared.seen == 3);
  device("sim").empty_cache();
  REQUIRE(device("sim").memory_stats().reserved == 0);
}

TEST_CASE("a stream isn't parked for a rank that is giving memory back") {
  std::vector<Communicator> ranks = Communicator::for_threads({device("sim"), device("sim")});
  const Stream busy = device("sim").create_stream();
  const Stream stream = device("sim").create_stream();
  const Gate kernel(busy.native_handle());
  device("sim").allocate(1 << 20);
  std::atomic<pid_t> releaser = 0;
  const std::jthread second([&] {
    releaser = gettid();
    device("sim").empty_cache();
    ranks[1].barrier();
  });
  wait_until([&] { return releaser != 0 && is_asleep(releaser); });
  const Request request = ranks[0].barrier(stream);
  kernel.open();
  request.wait();
}

TEST_CASE("collectives run in the order of their calls, whatever their streams") {
  on_threads_and_processes(2, [](Communicator& world) {
    const std::array streams = {world.device().create_stream(), world.device().create_stream()};
    std::array values = {1, 10, 100};
    const Gate gate(streams[world.rank()]);
    world.all_reduce(streams[0], {&values[0], 1, DType::i32}, Op::sum);
    world.all_reduce(streams[1], {&values[1], 1, DType::i32}, Op::sum);
    gate.open();
    world.all_reduce({&values[2], 1, DType::i32}, Op::sum);
    ENSURE(values == std::array{2, 20, 200});
  });
}

TEST_CASE("several communicators work at once from several threads") {
  on_threads_and_processes(3, [](Communicator& world) {
    std::vector<std::future<void>> workers;
    for (unsigned i = 0; i < 3; ++i) {
      workers.push_back(std::async(std::launch::async, [i, own = world.duplicate()]() mutable {
        require_random_calls(own, {"cpu", "malloc"}, i, 15, 300000);
      }));
    }
    for (auto& worker : workers) worker.get();
  });
}

TEST_CASE("a request runs each callback once, and a callback may make the next call") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    int value = 1;
    int calls = 0;
    const View data{&value, 1, DType::i32};
    const Gate gate(stream);
    const Request first = world.all_reduce(stream, data, Op::sum);
    const Request chain =
        first
            .then([&](const Error* failure) {
              ENSURE(failure == nullptr && value == 2 && ++calls == 1);
              world.all_reduce(data, Op::sum);
            })
            .then([](const Error* failure) {
              throw Error(ErrorCode::cancelled, failure ? failure->what() : "mine");
            });
    ENSURE(!chain.ready());
    gate.open();
    require_error(ErrorCode::cancelled, {"mine"}, [&] { chain.wait(); });
    first.then([&](const Error* /*failure*/) { ++calls; });
    Request().then([&](const Error* /*failure*/) { ++calls; });
    ENSURE(calls == 3 && value == 4);
    stream.synchronize();
  });
}

TEST_CASE("a callback that would wait for its own stream gets an error") {
  Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
  const Stream stream = device("cpu").create_stream();
  const Gate gate(stream);
  Request later;
  const Request waits = world.barrier(stream).then([&](const Error*) { later.wait(); });
  const Request blocks = world.barrier(stream).then([&](const Error*) { world.barrier(); });
  later = world.barrier(stream);
  gate.open();
  require_error(ErrorCode::failed_precondition, {"own stream"}, [&] { waits.wait(); });
  require_error(ErrorCode::failed_precondition, {"own stream"}, [&] { blocks.wait(); });
  require_error(ErrorCode::failed_precondition, {"own stream"}, [&] { later.wait(); });
}

TEST_CASE("calls on streams finish after their communicator is destroyed") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    int value = 1;
    const Gate gate(stream);
    const Request request = world.duplicate().all_reduce(stream, {&value, 1, DType::i32}, Op::sum);
    gate.open();
    request.wait();
    ENSURE(value == 2);
  });
}

TEST_CASE("a bad argument on a stream is thrown at once, and named on the others") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    float value = 1;
    require_error(ErrorCode::invalid_argument, {"root is 2"},
                  [&] { world.broadcast(stream, {&value, 1, DType::f32}, 2); });
    world.barrier(stream).wait();
    const View data{world.rank() == 1 ? nullptr : &value, 1, DType::f32};
    const Error error = require_error(ErrorCode::invalid_argument, {"rank 1", "null"},
                                      [&] { world.all_reduce(stream, data, Op::sum).wait(); });
    ENSURE(error.ranks() == Ranks{1});
  });
}

TEST_CASE("abort releases parked streams, which serve again after shrink", "[device]") {
  on_each_thread({subject(), subject()}, [](Communicator& world) {
    Communicator control = world.duplicate();
    const Stream stream = subject().create_stream();
    const Stream held = subject().create_stream();
    const Buffer data = subject().allocate(400);
    {
      const Gate gate(held);
      Request behind_the_gate;
      if (world.rank() == 0) {
        world.all_reduce(stream, ints(data), Op::sum);
        world.barrier(held);
        behind_the_gate = world.barrier(stream);
        world.recv(stream, ints(data), 1);
      }
      control.barrier();
      if (world.rank() == 1) std::thread([&] { world.abort("enough"); }).join();
      if (world.rank() == 0)
        require_error(ErrorCode::aborted, {"enough"}, [&] { behind_the_gate.wait(); });
    }
    Communicator again = world.shrink();
    const int one = 1;
    stream.fill(ints(data), &one);
    again.all_reduce(stream, ints(data), Op::sum).wait();
    again.barrier(held).wait();
    ENSURE(value_at(data.data()) == 2);
  });
}
