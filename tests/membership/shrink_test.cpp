#include <unistd.h>

#include <csignal>
#include <thread>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

TEST_CASE("the survivors of a death go on in their order, without rank 0 or the launcher",
          "[over UCX]") {
  on_each_rank({4, 2}, [](Communicator& world) {
    setenv("YOKE_JOB", "gone", 1);
    world.barrier();
    kill_rank(world, 0);
    require_error(ErrorCode::peer_failed, {"rank 0"}, [&] { world.barrier(); });
    Communicator three = world.shrink();
    REQUIRE(three.parent_ranks() == Ranks{1, 2, 3});
    REQUIRE(three.rank() == world.rank() - 1);
    REQUIRE(three.first_unfinished() == 2);
    require_error(ErrorCode::failed_precondition, {"already"},
                  [&] { std::ignore = world.shrink(); });
    require_error(ErrorCode::peer_failed, {"rank 0"}, [&] { world.barrier(); });
    require_random_calls(three, {"cpu", "malloc"}, 1, 10, 1 << 20);

    // No call on `three` has failed, and this rank dies while the others are in shrink.
    Communicator control = three.duplicate();
    control.barrier();
    kill_rank(control, 1);
    Communicator two = three.shrink();
    REQUIRE(two.parent_ranks() == Ranks{0, 2});
    require_all_reduce(two, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("after a mismatch, a bad argument or an abort, shrink keeps every rank", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& world) {
    int value = 1;
    const View data{&value, 1, DType::i32};
    const bool odd = world.rank() == 1;
    require_error(ErrorCode::mismatch, {}, [&] { world.broadcast(data, odd ? 1 : 0); });
    world = world.shrink();
    require_error(ErrorCode::invalid_argument, {}, [&] { world.broadcast(data, odd ? 5 : 0); });
    world = world.shrink();
    ENSURE(world.first_unfinished() == 1);
    std::jthread aborter;
    if (odd) aborter = std::jthread([&] { world.abort("the loss is {NaN}"); });
    const auto wait = [&] {
      if (odd) {
        world.recv(data, 0);
      } else {
        world.barrier();
      }
    };
    const Error error = require_error(ErrorCode::aborted,
                                      {"\"world/shrunk\"", "rank 1", "the loss is {NaN}"}, wait);
    ENSURE(error.ranks() == Ranks{1});
    aborter = {};
    world = world.shrink();
    world.all_reduce(data, Op::sum);
    ENSURE(value == 3);
  });
}

TEST_CASE("a rank that was dropped and comes back gets an error, and harms nobody", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& control) {
    Communicator world = control.duplicate();
    std::vector<int> data(100000, 1);
    const View view{data.data(), data.size(), DType::i32};
    const auto reduce = [&] { world.all_reduce(view, Op::sum); };
    world.set_timeout(1);
    if (world.rank() == 1) {
      control.barrier();
      require_error(ErrorCode::timeout, {"rank 1"}, reduce);
      require_error(ErrorCode::timeout, {"rank 1"}, [&] { world.send(view, 0); });
      require_error(ErrorCode::failed_precondition, {"ranks 0 and 2 went on"},
                    [&] { std::ignore = world.shrink(); });
      return control.barrier();
    }
    ENSURE(require_error(ErrorCode::timeout, {}, reduce).ranks() == Ranks{1});
    world.set_timeout(100);
    world = world.shrink();
    ENSURE(world.parent_ranks() == Ranks{0, 2});
    control.barrier();
    require_random_calls(world, {"cpu"}, 1, 10, 1 << 20);
    control.barrier();
    require_random_calls(world, {"cpu"}, 2, 10, 1 << 20);
  });
}

TEST_CASE("shrink goes on without a rank that never calls it", "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& control) {
    Communicator world = control.duplicate();
    world.set_timeout(1);
    if (world.rank() != 0) ENSURE(world.shrink().parent_ranks() == Ranks{1, 2});
    control.barrier();
  });
}

TEST_CASE("shrink doesn't wait for excluded ranks, even if they are alive and a majority",
          "[over UCX]") {
  on_threads_and_processes(5, [](Communicator& control) {
    Communicator world = control.duplicate();
    world.set_timeout(1e6);
    require_error(ErrorCode::invalid_argument, {"exclude", "5"},
                  [&] { std::ignore = world.shrink({5}); });
    require_error(ErrorCode::invalid_argument, {"excludes itself"},
                  [&] { std::ignore = world.shrink({world.rank()}); });
    world.barrier();
    control.barrier();
    if (world.rank() % 2 == 1) {
      Communicator two = world.shrink({4, 0, 2});
      ENSURE(two.parent_ranks() == Ranks{1, 3});
      require_all_reduce(two, DType::f32, Op::sum, 1000);
    } else {
      require_error(ErrorCode::aborted, {"called shrink"}, [&] { world.barrier(); });
    }
    control.barrier();
  });
}

TEST_CASE("excluded ranks that answer the error with a shrink of their own are refused",
          "[over UCX]") {
  on_threads_and_processes(3, [](Communicator& control) {
    for (int round = 0; round < 9; ++round) {
      Communicator world = control.duplicate();
      control.barrier();
      const int kept = round % 3;
      if (world.rank() == kept) {
        ENSURE(world.shrink({(kept + 1) % 3, (kept + 2) % 3}).parent_ranks() == Ranks{kept});
      } else {
        require_error(ErrorCode::aborted, {"called shrink"}, [&] { world.barrier(); });
        require_error(ErrorCode::failed_precondition,
                      {"excluded rank " + std::to_string(world.rank())},
                      [&] { std::ignore = world.shrink({kept}); });
      }
      control.barrier();
    }
  });
}

TEST_CASE(
    "threads that abort at random moments free their buffers safely, and agree on the outcome",
    "[over UCX]") {
  on_each_thread(std::vector(3, device("cpu")), [](Communicator& world) {
    for (int round = 0; round < 30; ++round) {
      std::atomic<std::uint64_t> calls = 0;
      const auto has_made_a_call = [&] { return calls > 0; };
      std::jthread aborter;
      if (world.rank() == round % 3) {
        aborter = std::jthread([&] {
          wait_until(has_made_a_call);
          for (int i = 0; i < round; ++i) std::this_thread::yield();
          world.abort("now");
        });
      }
      require_error(ErrorCode::aborted, {"now"}, [&] {
        for (;; ++calls) {
          std::vector<char> data(600000, 1);
          std::vector<char> other(data.size());
          const View view{data.data(), data.size(), DType::i8};
          if (round % 2 == 0) {
            world.exchange({{view, (world.rank() + 1) % 3}},
                           {{{other.data(), other.size(), DType::i8}, any_source}});
          }
          world.all_reduce(view, Op::sum);
          ENSURE(data.front() == 3 && data.back() == 3);
        }
      });
      aborter = {};
      world = world.shrink();
      ENSURE(world.size() == 3 && world.first_unfinished() == calls + 1);
    }
  });
}
