// What a failure on a stream does to the calls behind it.
#include <csignal>

#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("an earlier failure on one rank's stream fails the call on all, naming that rank") {
  on_threads_and_processes(3, [](Communicator& world) {
    for (const bool message : {false, true}) {
      Communicator own = world.duplicate();
      const Stream stream = device("sim").create_stream();
      if (own.rank() == 2) stream.call([] { throw Error(ErrorCode::device_failed, "a trap"); });
      const Request request =
          message ? own.recv(stream, {}, (own.rank() + 1) % 3) : own.barrier(stream);
      const auto wait = [&] { request.wait(); };
      ENSURE(require_error(ErrorCode::device_failed, {"a trap"}, wait).ranks() == Ranks{2});
      stream.synchronize();
    }
  });
}

TEST_CASE("a failure that another communicator left on the stream blames no healthy rank") {
  on_each_rank({3, 1}, [](Communicator& world) {
    Communicator all = world.duplicate();
    Communicator pair = world.split(world.rank() == 2 ? 1 : 0);
    if (world.rank() == 2) raise(SIGKILL);
    const Stream stream = world.device().create_stream();
    Gate gate(stream);
    const std::array requests = {world.barrier(stream), all.barrier(stream), pair.barrier(stream)};
    gate.open();
    REQUIRE(require_error(ErrorCode::peer_failed, {}, [&] { requests[1].wait(); }).ranks() ==
            Ranks{2});
    REQUIRE(require_error(ErrorCode::aborted, {"rank 2 died"}, [&] { requests[2].wait(); })
                .ranks()
                .empty());
    REQUIRE(pair.shrink().size() == 2);
  });
}

TEST_CASE("a callback's failure is not lost behind a communicator's") {
  for (const bool shrinks : {false, true}) {
    Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
    const Stream stream = device("cpu").create_stream();
    world.abort("first");
    stream.call([] { throw Error(ErrorCode::device_failed, "a trap"); });
    const Request request = world.barrier(stream);
    if (shrinks) {
      std::ignore = world.shrink();
    } else {
      require_error(ErrorCode::aborted, {"first"}, [&] { request.wait(); });
    }
    require_error(ErrorCode::device_failed, {"a trap"}, [&] { stream.synchronize(); });
    stream.synchronize();
  }
}

TEST_CASE("an aborted step or a stopped token fails the calls on a stream, and nothing else") {
  for (const bool aborts : {false, true}) {
    Communicator world = std::move(Communicator::for_threads({device("cpu")})[0]);
    const Stream stream = device("cpu").create_stream();
    Rendezvous step(world, 1);
    std::stop_source source;
    const std::array requests = {step.recv_from_peer(stream, 0, "a", {}, source.get_token()),
                                 step.post_to_peer(stream, 0, "b", {}, source.get_token()),
                                 step.recv_from_peer(stream, 0, "c", {}, source.get_token())};
    if (aborts) {
      step.start_abort({ErrorCode::unavailable, "no"});
    } else {
      source.request_stop();
    }
    for (const Request& request : requests) {
      require_error(aborts ? ErrorCode::unavailable : ErrorCode::cancelled, {},
                    [&] { request.wait(); });
    }
    world.barrier(stream).wait();
  }
}

TEST_CASE("after a receive's mismatch, its stream goes on receiving but sends nothing") {
  on_threads_and_processes(2, [](Communicator& world) {
    int value = world.rank();
    if (world.rank() == 1) {
      require_error(ErrorCode::mismatch, {}, [&] { world.send(one(value), 0); });
      world.send(one(value), 0);
      world.barrier();
      require_error(ErrorCode::aborted, {"rank 0", "type differs"},
                    [&] { world.recv(one(value), 0); });
      return;
    }
    const Stream stream = world.device().create_stream();
    world.recv(stream, {}, 1);
    const Request second = world.recv(stream, one(value), 1);
    second.wait();
    ENSURE(value == 1);
    world.barrier();
    require_error(ErrorCode::aborted, {}, [&] { world.send(stream, one(value), 1).wait(); });
  });
}

TEST_CASE("shrink doesn't wait for a stream that has yet to reach its call") {
  on_threads_and_processes(2, [](Communicator& world) {
    const Stream stream = world.device().create_stream();
    const Gate gate(stream);
    const Request late = world.rank() == 0 ? world.barrier(stream) : Request();
    if (world.rank() == 1) world.abort("now");
    Communicator again = world.shrink();
    ENSURE(again.size() == 2);
    const Request next = again.barrier(stream);
    gate.open();
    next.wait();
    if (world.rank() == 0) require_error(ErrorCode::aborted, {"now"}, [&] { late.wait(); });
  });
}
