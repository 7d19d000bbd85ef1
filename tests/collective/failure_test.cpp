#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <random>

#include "support/collectives.hpp"
#include "support/toy.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Ranks = std::vector<int>;

void raise_after(int signal, long microseconds) {
  sigevent event{};
  event.sigev_notify = SIGEV_SIGNAL;
  event.sigev_signo = signal;
  timer_t timer{};
  REQUIRE(timer_create(CLOCK_MONOTONIC, &event, &timer) == 0);
  const itimerspec when{{}, {0, 1000 * microseconds}};
  timer_settime(timer, 0, &when, nullptr);
}

// Calls all_reduce on all paths until it fails, checking every result that it reports as good.
// Returns the error and counts the calls that succeeded.
Error reduce_until_failure(Communicator& world, ErrorCode code, std::int64_t& calls) {
  const Buffer buffer = device("cpu").allocate(5 << 20);
  std::vector<std::uint8_t> host(buffer.size());
  return require_error(code, {}, [&] {
    for (;; ++calls) {
      auto* data = calls % 2 == 0 ? static_cast<std::uint8_t*>(buffer.data()) : host.data();
      const std::size_t count = std::size_t{80} << (calls % 5 * 4);
      std::memset(data, static_cast<int>(calls % 7 + world.rank()), count);
      try {
        world.all_reduce(View{data, count, DType::u8}, Op::sum);
      } catch (const Error&) {
        std::memset(data, 0xee, count);  // A late reader must not take this for data.
        throw;
      }
      REQUIRE(data[0] == world.size() * (calls % 7) + world.size() * (world.size() - 1) / 2);
      REQUIRE(std::memcmp(data, data + 1, count - 1) == 0);
    }
  });
}

void kill_at_random(int rounds) {
  std::mt19937 random(1);
  for (int round = 0; round < rounds; ++round) {
    const int ranks = 2 + round % 3;
    const int victim = static_cast<int>(random() % ranks);
    const long delay = 1 + static_cast<long>(random() % 20000);
    on_each_rank({ranks, 1}, [&](Communicator& world) {
      if (world.rank() == victim) raise_after(SIGKILL, delay);
      std::int64_t calls = 0;
      REQUIRE(reduce_until_failure(world, ErrorCode::peer_failed, calls).ranks() == Ranks{victim});
    });
  }
}

void stop_at_random(int rounds) {
  on_each_rank({3}, [&](Communicator& control) {
    std::mt19937 random(2);
    for (int round = 0; round < rounds; ++round) {
      const int victim = static_cast<int>(random() % 3);
      const long delay = 1 + static_cast<long>(random() % 20000);
      std::int32_t pid = getpid();
      control.broadcast(View{&pid, 1, DType::i32}, victim);
      Communicator world = join("0.7");
      control.barrier();
      if (world.rank() == victim) raise_after(SIGSTOP, delay);
      std::int64_t calls = 0;
      REQUIRE(reduce_until_failure(world, ErrorCode::timeout, calls).ranks() == Ranks{victim});
      kill(pid, SIGCONT);

      // Each call succeeded on all ranks or on none, the one that woke up late too.
      std::array extremes{calls, -calls};
      control.all_reduce(View{extremes.data(), 2, DType::i64}, Op::max);
      REQUIRE(extremes[0] == -extremes[1]);
    }
  });
}

}  // namespace

TEST_CASE("a rank that is killed, exits or leaves is named") {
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

TEST_CASE("a rank that never makes the call is named, and gets the error when it comes") {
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

TEST_CASE("a rank that ends before it joins is named") {
  for (const int victim : {0, 2}) {
    on_each_process({3, 1}, [&](int rank) {
      if (rank == victim) _exit(0);
      REQUIRE(require_error(ErrorCode::peer_failed, {"joining"}, [] { join(); }).ranks() ==
              Ranks{victim});
    });
  }
}

TEST_CASE("a rank that doesn't join in time is named, and a later attempt works") {
  on_each_rank({3}, [](Communicator& control) {
    if (control.rank() == 1) control.barrier();
    REQUIRE(require_error(ErrorCode::timeout, {"rank 1"}, [] { join("1"); }).ranks() == Ranks{1});
    if (control.rank() != 1) control.barrier();
    join().barrier();
  });
}

TEST_CASE("a rank that leaves after its last call is not blamed") {
  on_each_process({4}, [](int /*rank*/) {
    for (int round = 0; round < 60; ++round) {
      Communicator world = join();
      require_all_reduce(world, DType::i32, Op::sum, round % 3 == 0 ? 140000 : 1);
    }
  });
}

TEST_CASE("a device fault on one rank is named on all") {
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

TEST_CASE("a rank that dies while it waits to join is the one that is named") {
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

TEST_CASE("survivors don't keep a dead rank's memory mapped") {
  on_each_rank({3, 1}, [](Communicator& world) {
    require_all_reduce(world, DType::f32, Op::sum, 1 << 20);
    if (world.rank() == 1) raise(SIGKILL);
    require_error(ErrorCode::peer_failed, {}, [&] { world.barrier(); });
    REQUIRE(mappings("yoke-cpu", " r--s ") == 0);
  });
}

TEST_CASE("a forked child can't use the communicator, and its exit doesn't harm it") {
  on_each_rank({2}, [](Communicator& world) {
    require_in_child([&] {
      Communicator inherited = std::move(world);
      return throws(ErrorCode::failed_precondition, [&] { inherited.barrier(); }) &&
             throws(ErrorCode::failed_precondition, [] { join(); });
    });
    require_all_reduce(world, DType::f32, Op::sum, 300000);
  });
}

TEST_CASE("a rank killed at a random moment is named, and no result is wrong") {
  kill_at_random(15);
}
TEST_CASE("a rank stopped at a random moment is named, and no result is wrong") {
  stop_at_random(5);
}
TEST_CASE("many ranks killed at random moments", "[full]") { kill_at_random(600); }
TEST_CASE("many ranks stopped at random moments", "[full]") { stop_at_random(200); }
