// A Buffer that is freed while a call that outlives it still has work to do.
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr std::size_t kFreedBytes = 1 << 20;

Communicator world_of_one() { return std::move(Communicator::for_threads({subject()})[0]); }

View bytes_in(const Buffer& buffer) { return {buffer.data(), buffer.size(), DType::u8}; }

// Returns a buffer of zeros, which would have the freed one's address if that were allowed.
Buffer free_and_allocate(Buffer& buffer, bool empties_cache) {
  buffer = {};
  if (empties_cache) subject().empty_cache();
  return holding(subject().allocate(kFreedBytes), Data(kFreedBytes));
}

}  // namespace

TEST_CASE("a buffer may be freed once a plan is enqueued", "[device]") {
  for (const bool empties_cache : {false, true}) {
    Communicator world = world_of_one();
    const Stream first = subject().create_stream();
    const Stream second = subject().create_stream();
    const Data data = noise(kFreedBytes, 1);
    Buffer input = holding(subject().allocate(kFreedBytes), data);
    Buffer middle = first.allocate(kFreedBytes);
    const Buffer output = subject().allocate(kFreedBytes);
    Plan plan(world);
    plan.all_reduce(first, bytes_in(input), bytes_in(middle), Op::sum);
    plan.wait(second, plan.record(first));
    plan.copy(second, output.data(), middle.data(), kFreedBytes);
    plan.distribute();

    const Gate gate(first);
    plan.enqueue();
    middle = {};
    const Buffer other = free_and_allocate(input, empties_cache);
    gate.open();
    second.synchronize();
    require_holds(output.data(), data);
    require_holds(other.data(), Data(kFreedBytes));
    require_error(ErrorCode::invalid_argument, {"have been freed"}, [&] { plan.enqueue(); });
  }
}

TEST_CASE("a replay that all ranks refuse changes nothing, and one that some refuse names them") {
  on_each_rank({2}, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    for (const bool on_all : {true, false}) {
      Buffer buffer = world.device().allocate(kFreedBytes);
      Plan plan(world);
      plan.all_reduce(stream, bytes_in(buffer), Op::sum);
      plan.distribute();
      if (on_all || world.rank() == 1) buffer = {};
      const Error error =
          require_error(ErrorCode::invalid_argument, {"have been freed"}, [&] { plan.replay(); });
      ENSURE(error.ranks() == Ranks{on_all ? world.rank() : 1});
      if (on_all) world.barrier();
    }
  });
}

TEST_CASE("a plan refuses a freed buffer on all ranks, though another has its address") {
  on_each_rank({2}, [](Communicator& world) {
    const Device own = world.device();
    const Stream stream = own.create_stream();
    for (const bool empties_cache : {true, false}) {
      Buffer buffer = own.allocate(8 * kFreedBytes);
      const void* address = buffer.data();
      Plan plan(world);
      plan.all_reduce(stream, bytes_in(buffer), Op::sum);
      if (world.rank() == 1) buffer = {};
      if (empties_cache) {
        own.empty_cache();
      } else if (world.rank() == 1) {
        buffer = own.allocate(8 * kFreedBytes);
        ENSURE(buffer.data() == address);
      }
      const Error error = require_error(ErrorCode::invalid_argument, {"have been freed"},
                                        [&] { plan.distribute(); });
      ENSURE(error.ranks() == Ranks{1});
    }
    world.barrier();
  });
}

TEST_CASE("a buffer may be freed once a message has started, and is given back at its end",
          "[device]") {
  Communicator world = world_of_one();
  Rendezvous step(world, 1);
  for (const bool keyed : {false, true}) {
    const auto send = [&](const Buffer& buffer) {
      return keyed ? step.post_to_peer(0, "key", bytes_in(buffer))
                   : world.start_send(bytes_in(buffer), 0);
    };
    const auto receive = [&](const Buffer& buffer) {
      return keyed ? step.recv_from_peer(0, "key", bytes_in(buffer))
                   : world.start_recv(bytes_in(buffer), 0);
    };
    for (const bool empties_cache : {false, true}) {
      const Data data = noise(kFreedBytes, 1);
      const Buffer kept = subject().allocate(kFreedBytes);
      Buffer freed = holding(subject().allocate(kFreedBytes), data);
      const std::size_t in_use = subject().memory_stats().in_use;
      const Request sent = send(freed);
      require_error(ErrorCode::failed_precondition, {"message"}, [&] { freed.resize(1); });
      freed = free_and_allocate(freed, empties_cache);
      receive(kept).wait();
      sent.wait();
      require_holds(kept.data(), data);

      const Request received = receive(freed);
      freed = free_and_allocate(freed, empties_cache);
      send(kept).wait();
      received.wait();
      require_holds(freed.data(), Data(kFreedBytes));
      CHECK(subject().memory_stats().in_use == in_use);
    }
  }
}

TEST_CASE("a message that fails lets go of its freed buffer") {
  Communicator world = world_of_one();
  const Request request = world.start_send(bytes_in(subject().allocate(kFreedBytes)), 0);
  CHECK(subject().memory_stats().in_use != 0);
  world.abort("enough");
  require_error(ErrorCode::aborted, {}, [&] { request.wait(); });
  CHECK(subject().memory_stats().in_use == 0);
}

TEST_CASE("a gradient's buffer may be freed, and lasts as long as the reducer", "[device]") {
  for (const bool empties_cache : {false, true}) {
    Communicator world = world_of_one();
    const Stream stream = subject().create_stream();
    const std::size_t in_use = subject().memory_stats().in_use;
    {
      Buffer gradient = subject().allocate(kFreedBytes);
      Reducer reducer(world, {{"weight", kFreedBytes / 4, DType::f32, gradient.data()}});
      reducer.register_hook([](const Bucket& bucket) {
        bucket.stream.fill(bucket.data, "aaaa");
        return Request();
      });
      reducer.begin_step();
      const Gate gate(stream);
      reducer.mark_ready(0, stream);
      const Request ended = reducer.end_step();
      const Buffer other = free_and_allocate(gradient, empties_cache);
      gate.open();
      ended.wait();
      require_holds(other.data(), Data(kFreedBytes));
      require_holds(reducer.gradient(0).data, Data(kFreedBytes, std::byte{'a'}));
    }
    CHECK(subject().memory_stats().in_use == in_use);
  }
}
