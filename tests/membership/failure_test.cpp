#include <unistd.h>

#include <csignal>

#include "support/collectives.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

// Takes over the communicator, so that a forked child also destroys it.
bool refuses_calls_and_joins(Communicator& world) {
  Communicator inherited = std::move(world);
  return throws(ErrorCode::failed_precondition, [&] { inherited.barrier(); }) &&
         throws(ErrorCode::failed_precondition, [] { join(); });
}

}  // namespace

TEST_CASE("a rank that is killed, exits or leaves is named", "[over UCX]") {
  for (const std::string way : {"killed", "exits", "leaves", "forks and is killed"}) {
    on_each_rank({3, way == "leaves" ? 0 : 1}, [&](Communicator& world) {
      world.barrier();
      if (world.rank() == 1) {
        if (way == "leaves") return;
        if (way == "exits") _exit(0);
        if (way != "killed" && fork() == 0) pause();
        raise(SIGKILL);
      }
      const auto barrier = [&] { world.barrier(); };
      const std::string word = way == "leaves" ? "rank 1 left" : "rank 1 died";
      REQUIRE(require_error(ErrorCode::peer_failed, {"barrier #2", word}, barrier).ranks() ==
              Ranks{1});
      REQUIRE(require_error(ErrorCode::peer_failed, {word}, barrier).ranks() == Ranks{1});
    });
  }
}

TEST_CASE("a rank that is killed in a call is named without waiting for a latecomer",
          "[over UCX]") {
  on_each_rank({3, 1}, [](Communicator& world) {
    Communicator survivors = world.split(world.rank() == 1 ? 1 : 0);
    world.barrier();
    if (world.rank() == 1) raise_after(SIGKILL, 50000);
    if (world.rank() == 2) survivors.barrier();
    REQUIRE(require_error(ErrorCode::peer_failed, {}, [&] { world.barrier(); }).ranks() ==
            Ranks{1});
    if (world.rank() == 0) survivors.barrier();
  });
}

TEST_CASE("a rank that never makes the call is named, and gets the error when it comes",
          "[over UCX]") {
  on_each_rank({3}, [](Communicator& control) {
    Communicator world = join("1");
    world.barrier();
    if (world.rank() == 2) control.barrier();
    const Error error = require_error(ErrorCode::timeout, {"barrier #2", "rank 2 last finished #1"},
                                      [&] { world.barrier(); });
    REQUIRE(error.ranks() == Ranks{2});
    if (world.rank() != 2) control.barrier();
  });
}

TEST_CASE("a rank that ends before it joins is named", "[over UCX]") {
  for (const int victim : {0, 2}) {
    on_each_process({3, 1}, [&](int rank) {
      if (rank == victim) _exit(0);
      REQUIRE(require_error(ErrorCode::peer_failed, {"joining"}, [] { join(); }).ranks() ==
              Ranks{victim});
    });
  }
}

TEST_CASE("a rank that doesn't join in time is named, and a later attempt works", "[over UCX]") {
  on_each_rank({3}, [](Communicator& control) {
    if (control.rank() == 1) control.barrier();
    REQUIRE(require_error(ErrorCode::timeout, {"rank 1"}, [] { join("1"); }).ranks() == Ranks{1});
    if (control.rank() != 1) control.barrier();
    join().barrier();
  });
}

TEST_CASE("a rank that leaves after its last call is not blamed", "[over UCX][full under TSan]") {
  on_each_process({4}, [](int /*rank*/) {
    for (int round = 0; round < 60; ++round) {
      Communicator world = join();
      require_all_reduce(world, DType::i32, Op::sum, round % 3 == 0 ? 140000 : 1);
    }
  });
}

TEST_CASE("a device fault on one rank is named on all", "[over UCX]") {
  on_each_rank({3}, [](Communicator& world) {
    ToyControls& controls = toy();
    const Buffer buffer = device("toy").allocate(1000);
    controls.copies_fail = world.rank() == 2;
    const Error error =
        require_error(ErrorCode::device_failed, {"rank 2", "toy:0", "the toy broke"},
                      [&] { world.all_reduce(View{buffer.data(), 1000, DType::u8}, Op::sum); });
    REQUIRE(error.ranks() == Ranks{2});
  });
}

TEST_CASE("a device fault in a rank's very last write fails the call on all") {
  for (const int ranks : {2, 3}) {
    for (const std::size_t count : {1, 100000}) {
      on_each_rank({ranks}, [&](Communicator& world) {
        toy().copies_fail = world.rank() == 1;
        const Buffer output = device(world.rank() == 1 ? "toy" : "cpu").allocate(count);
        const Error error = require_error(ErrorCode::device_failed, {"rank 1"}, [&] {
          if (count == 1)
            return world.all_reduce({"x", 1, DType::u8}, {output.data(), 1, DType::u8}, Op::sum);
          world.broadcast({output.data(), count, DType::u8}, 0);
        });
        REQUIRE(error.ranks() == Ranks{1});
      });
    }
  }
}

TEST_CASE("a rank that dies while it waits to join is the one that is named",
          "[over UCX][full under sanitizers]") {
  for (int round = 0; round < 12; ++round) {
    on_each_rank({4, 1}, [](Communicator& control) {
      std::int32_t victim = getpid();
      control.broadcast(View{&victim, 1, DType::i32}, 2);
      control.barrier();
      if (control.rank() == 2) raise_after(SIGKILL, 50000);
      // Rank 3 comes only when rank 2 is gone.
      while (control.rank() == 3 && kill(victim, 0) == 0) sched_yield();
      REQUIRE(require_error(ErrorCode::peer_failed, {"joining"}, [] { join(); }).ranks() ==
              Ranks{2});
    });
  }
}

TEST_CASE("survivors don't keep a dead rank's memory mapped", "[over UCX]") {
  on_each_rank({3, 1}, [](Communicator& world) {
    require_all_reduce(world, DType::f32, Op::sum, 1 << 20);
    if (world.rank() == 1) raise(SIGKILL);
    require_error(ErrorCode::peer_failed, {}, [&] { world.barrier(); });
    REQUIRE(mappings("yoke-cpu", " r--s ") == 0);
  });
}

TEST_CASE("a forked child can't use the communicator, and its exit doesn't harm it", "[over UCX]") {
  on_each_rank({2}, [](Communicator& world) {
    require_in_child([&] { return refuses_calls_and_joins(world); });
    require_all_reduce(world, DType::f32, Op::sum, 300000);
  });
}
