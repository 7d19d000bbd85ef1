// Ranks that wait for each other's messages in a cycle.
#include <thread>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Beyond every job's deadline.
constexpr double kNoTimeout = 1000;

void require_cycle(Communicator& world, const Ranks& cycle, const std::function<void()>& wait) {
  world.set_timeout(kNoTimeout);
  const Error error = require_error(ErrorCode::timeout, {"in a cycle", ", which waits for"}, wait);
  ENSURE(error.ranks() == cycle);
  ENSURE(world.shrink().size() == world.size());
}

}  // namespace

TEST_CASE("two ranks that both send first, or both receive first, fail at once and can go on",
          "[over UCX]") {
  skip_beside_tsans_thread();
  on_threads_and_processes(2, [](Communicator& control) {
    const int peer = 1 - control.rank();
    std::vector<char> data(1 << 20);
    for (const std::size_t bytes : {std::size_t{1}, data.size()}) {
      const View view{data.data(), bytes, DType::u8};
      Communicator sends = control.duplicate();
      require_cycle(sends, {0, 1}, [&] { sends.send(view, peer); });
      Communicator receives = control.duplicate();
      require_cycle(receives, {0, 1}, [&] { receives.recv(view, peer); });
    }
    Communicator tags = control.duplicate();
    require_cycle(tags, {0, 1}, [&] {
      if (peer == 1) {
        tags.send({}, peer, 7);
      } else {
        tags.recv({}, peer, 8);
      }
    });
  });
}

TEST_CASE("a ring of sends is named, but not the rank that only waits for it", "[over UCX]") {
  skip_beside_tsans_thread();
  on_threads_and_processes(4, [](Communicator& world) {
    require_cycle(world, {1, 2, 3}, [&] { world.send({}, world.rank() % 3 + 1); });
  });
}

TEST_CASE("sends that wait for each other on streams, or as requests, fail at once", "[over UCX]") {
  skip_beside_tsans_thread();
  on_each_rank({2}, [](Communicator& control) {
    const int peer = 1 - control.rank();
    const Stream stream = device("sim").create_stream();
    Communicator enqueued = control.duplicate();
    require_cycle(enqueued, {0, 1}, [&] { enqueued.send(stream, {}, peer).wait(); });
    Communicator started = control.duplicate();
    require_cycle(started, {0, 1}, [&] { started.start_send({}, peer).wait(); });
  });
}

TEST_CASE("a send to the rank itself that nothing can receive fails at once", "[over UCX]") {
  skip_beside_tsans_thread();
  on_threads_and_processes(1, [](Communicator& world) {
    require_error(ErrorCode::timeout, {"rank 0 waits for rank 0"}, [&] { world.send({}, 0); });
  });
}

TEST_CASE("sends that cross are no deadlock while another thread may yet receive", "[over UCX]") {
  on_each_rank({2}, [](Communicator& world) {
    const int peer = 1 - world.rank();
    // Its first call times out in several rounds of probes.
    Communicator other = world.duplicate();
    other.set_timeout(0.7);
    const auto barrier = [&] { other.barrier(); };
    std::thread late([&] {
      if (world.rank() == 0) throws(ErrorCode::timeout, barrier);
      if (world.rank() == 0) world.recv({}, peer);
    });
    world.send({}, peer);
    if (world.rank() == 1) world.recv({}, peer);
    late.join();
    world.barrier();
  });
}

TEST_CASE("a receive that was posted early, and that nothing waits for, hides no cycle",
          "[over UCX]") {
  skip_beside_tsans_thread();
  on_each_rank({2}, [](Communicator& world) {
    const Request stop = world.start_recv({}, any_source, 9);
    require_cycle(world, {0, 1}, [&] { world.send({}, 1 - world.rank()); });
  });
}

TEST_CASE("sends that cross are no deadlock while a third rank may yet set off a receive",
          "[over UCX]") {
  on_each_rank({3}, [](Communicator& world) {
    Communicator other = world.duplicate();
    other.set_timeout(0.7);
    if (world.rank() == 0) {
      const Request late =
          world.start_recv({}, 2).then([&](const Error* /*failure*/) { world.recv({}, 1); });
      world.send({}, 1);
      late.wait();
    } else if (world.rank() == 1) {
      world.send({}, 0);
      world.recv({}, 0);
    } else {
      throws(ErrorCode::timeout, [&] { other.barrier(); });
      world.send({}, 0);
    }
    world.barrier();
  });
}
