// The replacements of `yoke run --respawn` join the running ranks.
#include <unistd.h>

#include <csignal>
#include <random>

#include "support/collectives.hpp"
#include "support/file_store.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

Job with_respawns(int ranks, int respawns, int lost = 0) {
  return {.ranks = ranks, .lost = lost, .respawns = respawns};
}

// The victim dies, and the others shrink.
void lose(Communicator& world, int victim) {
  kill_rank(world, victim);
  require_error(ErrorCode::peer_failed, {}, [&] { world.barrier(); });
  world = world.shrink();
}

// Returns once a call has succeeded on a communicator of all ranks, none of which is about to die.
void reach_full_size(Communicator& world, int size, bool is_doomed) {
  for (;;) {
    try {
      if (world.size() < size) world = world.grow(size);
      if (is_doomed) pause();
      return require_all_reduce(world, DType::f32, Op::sum, 1000);
    } catch (const Error& error) {
      INFO(error.what());
      REQUIRE(error.code() == ErrorCode::peer_failed);
      world = world.shrink();
    }
  }
}

}  // namespace

TEST_CASE("a replacement takes the lost rank's number, whichever that is", "[over UCX]") {
  for (int victim = 0; victim < 3; ++victim) {
    on_each_rank(with_respawns(3, 1), [&](Communicator& world) {
      REQUIRE(is_replacement() == !world.parent_ranks().empty());
      const int rank = world.rank();
      if (!is_replacement()) {
        lose(world, victim);
        world = world.grow(3);
      }
      REQUIRE(world.rank() == rank);
      REQUIRE(world.parent_ranks()[victim] == -1);
      require_all_reduce(world, DType::f32, Op::sum, 300000);
      // A later communicator has the replacement too.
      Communicator next = join();
      require_all_reduce(next, DType::f32, Op::sum, 10);
    });
  }
}

TEST_CASE("a rank that dies before or while the job first joins is replaced in that join",
          "[over UCX][full under sanitizers]") {
  std::mt19937 random(1);
  for (int round = 0; round < 12; ++round) {
    const long delay = 1 + static_cast<long>(random() % (100 << round % 10));
    on_each_process(with_respawns(3, 1), [&](int rank) {
      const bool is_doomed = rank == round % 3 && !is_replacement();
      const Device cpu = device("cpu");
      if (is_doomed) raise_after(SIGKILL, delay);
      Communicator world = Communicator::from_environment(cpu);
      reach_full_size(world, 3, is_doomed);
    });
  }
}

TEST_CASE("a stopped rank that the others have dropped is killed and replaced") {
  on_each_rank(with_respawns(3, 1), [](Communicator& world) {
    if (!is_replacement()) {
      world.barrier();
      if (world.rank() == 1) raise(SIGSTOP);
      world.set_timeout(1);
      require_error(ErrorCode::timeout, {"rank 1"}, [&] { world.barrier(); });
      world.set_timeout(60);
      world = world.shrink().grow(3);
    }
    require_all_reduce(world, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("grow says at once that no replacement will come, and the rest go on") {
  for (const int respawns : {0, 1}) {
    on_each_rank(with_respawns(3, respawns, 1), [&](Communicator& world) {
      world.set_timeout(1000);
      if (respawns == 1 && !is_replacement()) {
        lose(world, 1);
        world = world.grow(3);
      }
      lose(world, 1);
      require_error(ErrorCode::unavailable,
                    {"rank 1", respawns == 0 ? "use `yoke run --respawn`" : "no replacement left"},
                    [&] { std::ignore = world.grow(3); });
      world = world.shrink();
      require_all_reduce(world, DType::f32, Op::sum, 1000);
    });
  }
}

TEST_CASE("grow says that no replacement is left, before and after the lost process has ended") {
  const JobFolder folder;
  on_each_rank(with_respawns(2, 1, 1), [&](Communicator& world) {
    FileStore notes(folder.path, "notes");
    if (!is_replacement()) {
      lose(world, 1);
      world = world.grow(2);
    }
    world.barrier();
    if (world.rank() == 1) {
      REQUIRE(notes.get("die", 60));
      raise(SIGKILL);
    }
    const auto refusal = [&]() -> std::string {
      world = world.size() == 2 ? world.shrink({1}) : world.shrink();
      const auto grow = [&] { std::ignore = world.grow(2); };
      return require_error(ErrorCode::unavailable, {"no replacement left"}, grow).what();
    };
    REQUIRE_THAT(refusal(), Catch::Contains("rank 1 was dropped"));
    notes.set("die", "");
    wait_until([&] { return refusal().find("rank 1 was killed by SIGKILL") != std::string::npos; });
  });
}

TEST_CASE("a rank that has left and works on alone is neither killed nor replaced") {
  const JobFolder folder;
  on_each_process(with_respawns(2, 1), [&](int rank) {
    FileStore notes(folder.path, "notes");
    REQUIRE(!is_replacement());
    std::optional world = join();
    const Communicator own = world->split(rank);
    if (rank == 1) {
      world.reset();
      notes.set("left", "");
      REQUIRE(notes.get("waited", 60));
      return;
    }
    REQUIRE(notes.get("left", 60));
    Communicator rest = world->shrink();
    rest.set_timeout(0.3);
    require_error(ErrorCode::timeout, {"rank 1 did not"}, [&] { std::ignore = rest.grow(2); });
    notes.set("waited", "");
    rest = rest.shrink();
    rest.set_timeout(60);
    require_error(ErrorCode::unavailable, {"exited with status 0", "only failed ranks"},
                  [&] { std::ignore = rest.grow(2); });
  });
}

TEST_CASE("once every rank has been replaced, the replacements join as a new job") {
  on_each_rank(with_respawns(3, 3), [](Communicator& world) {
    REQUIRE(world.parent_ranks().empty());
    if (!is_replacement()) {
      lose(world, 0);
      raise(SIGKILL);
    }
    require_all_reduce(world, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("a replacement is told at once when the other ranks have finished") {
  on_each_process(with_respawns(2, 1), [](int /*rank*/) {
    if (is_replacement()) {
      require_error(ErrorCode::cancelled, {"rank 1", "have finished"}, [] { join("1000"); });
      return;
    }
    Communicator world = join();
    lose(world, 1);
  });
}

TEST_CASE("a replacement joins each of a program's communicators as that one grows") {
  on_each_process(with_respawns(2, 1), [](int /*rank*/) {
    std::array worlds{join(), join()};
    if (!is_replacement()) {
      worlds[1].barrier();
      lose(worlds[0], 0);
      worlds[1] = worlds[1].shrink();
      for (Communicator& world : worlds) world = world.grow(2);
    }
    for (Communicator& world : worlds) require_all_reduce(world, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("a process with several ranks is replaced with all of them") {
  on_each_process(with_respawns(2, 1), [](int process) {
    on_each_thread(Communicator::from_environment(std::vector(2 + process, device("sim"))),
                   [&](Communicator& world) {
                     const int rank = world.rank();
                     if (!is_replacement()) {
                       world.barrier();
                       if (rank == 0) raise(SIGKILL);
                       require_error(ErrorCode::peer_failed, {}, [&] { world.barrier(); });
                       world = world.shrink().grow(5);
                     }
                     ENSURE(world.rank() == rank && world.backend() == Backend::device);
                     require_random_calls(world, {"sim", "malloc"}, 1, 12, 1 << 20);
                   });
  });
}

TEST_CASE("a replacement that hangs is killed once grow has timed out on it") {
  const JobFolder folder;
  on_each_process(with_respawns(2, 2), [&](int /*rank*/) {
    FileStore notes(folder.path, "notes");
    if (std::getenv("YOKE_RESPAWN_COUNT") == std::string("1")) {
      notes.set("hung", "");
      raise(SIGSTOP);
    }
    Communicator world = join();
    if (!is_replacement()) {
      lose(world, 1);
      REQUIRE(notes.get("hung", 60));
      world.set_timeout(0.5);
      require_error(ErrorCode::timeout, {"rank 1 did not"}, [&] { std::ignore = world.grow(2); });
      world.set_timeout(60);
      world = world.shrink().grow(2);
    }
    require_all_reduce(world, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("a replacement outwaits its own timeout while the others are busy") {
  const JobFolder folder;
  on_each_process(with_respawns(2, 1), [&](int /*rank*/) {
    Communicator world = join(is_replacement() ? "3" : "60");
    if (!is_replacement()) {
      lose(world, 1);
      // A join to which nobody else comes keeps this rank busy for longer than that timeout.
      FileStore store(folder.path, "busy");
      require_error(ErrorCode::timeout, {},
                    [&] { Communicator::from_store(world.device(), store, 0, 2, 4.5); });
      world = world.grow(2);
    }
    world.set_timeout(60);
    require_all_reduce(world, DType::f32, Op::sum, 1000);
  });
}

TEST_CASE("while a replacement waits for the first communicator, calls for the second fail") {
  for (const bool has_second : {false, true}) {
    on_each_process(with_respawns(2, 1), [&](int /*rank*/) {
      Communicator first = join("1000");
      std::optional<Communicator> second;
      if (has_second || is_replacement()) second = join("1000");
      if (!is_replacement()) {
        lose(first, 1);
        require_error(ErrorCode::peer_failed, {"rank 1", "communicator number 1 grows"}, [&] {
          if (second) second = second->shrink();
          std::ignore = second ? second->grow(2) : join("1000");
        });
        first = first.grow(2);
        second = second ? second->shrink().grow(2) : join();
      }
      require_all_reduce(first, DType::f32, Op::sum, 1000);
      require_all_reduce(second.value(), DType::f32, Op::sum, 1000);
    });
  }
}

TEST_CASE("only the communicator that the launcher's ranks joined grows, and only to its size") {
  on_each_rank(with_respawns(2, 1), [](Communicator& world) {
    require_error(ErrorCode::invalid_argument, {"split it again"},
                  [&] { std::ignore = world.split(world.rank()).grow(2); });
    require_error(ErrorCode::invalid_argument, {"the size is 3", "has 2 ranks"},
                  [&] { std::ignore = world.grow(3); });
    world.barrier();
  });
}
