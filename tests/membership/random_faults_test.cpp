// Ranks are killed and stopped at random moments, in every kind of call and in shrink.
#include <unistd.h>

#include <csignal>
#include <random>

#include "support/workload.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

void kill_at_random(unsigned seed, int rounds) {
  std::mt19937 random(seed);
  for (int round = 0; round < rounds; ++round) {
    const int ranks = 2 + round % 4;
    const int victim = static_cast<int>(random() % ranks);
    // In the larger jobs, another dies just before, in or after its call of shrink.
    const int second =
        ranks >= 4 ? static_cast<int>(victim + 1 + random() % (ranks - 1)) % ranks : victim;
    const long delay = 1 + static_cast<long>(random() % 20000);
    const long second_delay = 1 + static_cast<long>(random() % (10 << random() % 10));
    const unsigned calls = random();
    on_each_rank({ranks, second == victim ? 1 : 2}, [&](Communicator& world) {
      const int me = world.rank();
      Workload workload(std::array{"malloc", "cpu", "sim"}[round % 3]);
      world.barrier();
      if (me == victim) raise_after(SIGKILL, delay);
      REQUIRE(workload.until_failure(world, ErrorCode::peer_failed, calls).ranks() ==
              Ranks{victim});
      if (me == second) raise_after(SIGKILL, second_delay);
      world = world.shrink();
      REQUIRE(world.first_unfinished() == workload.collectives() + 2);

      Ranks originals = world.parent_ranks();
      if (const auto doomed = std::ranges::find(originals, second); doomed != originals.end()) {
        REQUIRE(workload.until_failure(world, ErrorCode::peer_failed, calls).ranks() ==
                Ranks{static_cast<int>(doomed - originals.begin())});
        world = world.shrink();
        originals.erase(doomed);
      }
      Ranks heard(world.size());
      world.all_gather({&me, 1, DType::i32}, {heard.data(), heard.size(), DType::i32});
      REQUIRE(heard == originals);
      REQUIRE(world.size() == ranks - (second == victim ? 1 : 2));
    });
  }
}

void stop_at_random(unsigned seed, int rounds) {
  on_each_rank({3}, [&](Communicator& control) {
    std::mt19937 random(seed);
    std::array workloads = {Workload("cpu"), Workload("malloc"), Workload("sim")};
    for (int round = 0; round < rounds; ++round) {
      const int victim = static_cast<int>(random() % 3);
      const long delay = 1 + static_cast<long>(random() % 20000);
      std::int32_t pid = getpid();
      control.broadcast(View{&pid, 1, DType::i32}, victim);
      Communicator world = control.duplicate();
      world.set_timeout(0.7);
      control.barrier();
      if (world.rank() == victim) raise_after(SIGSTOP, delay);
      Workload& workload = workloads[round % 3];
      REQUIRE(workload.until_failure(world, ErrorCode::timeout, random()).ranks() == Ranks{victim});
      world.set_timeout(100);
      if (world.rank() == victim) {
        require_error(ErrorCode::failed_precondition, {"without it"},
                      [&] { std::ignore = world.shrink(); });
      } else {
        Communicator survivors = world.shrink();
        kill(pid, SIGCONT);
        REQUIRE(survivors.size() == 2);
        require_all_reduce(survivors, DType::i32, Op::sum, 10000);
      }

      // Each collective succeeded on all ranks or on none, the one that woke up late too.
      const auto done = static_cast<std::int64_t>(workload.collectives());
      std::array extremes{done, -done};
      control.all_reduce(View{extremes.data(), 2, DType::i64}, Op::max);
      REQUIRE(extremes[0] == -extremes[1]);
    }
  });
}

}  // namespace

TEST_CASE("a rank killed at a random moment is named, no result is wrong, and the rest go on",
          "[full under TSan]") {
  kill_at_random(1, 16);
}
TEST_CASE("a rank stopped at a random moment is named, no result is wrong, and the rest go on") {
  stop_at_random(1, 4);
}
TEST_CASE("400 rounds of kills", "[full]") { kill_at_random(2, 400); }
TEST_CASE("400 more rounds of kills", "[full]") { kill_at_random(3, 400); }
TEST_CASE("100 rounds of stops", "[full]") { stop_at_random(2, 100); }
TEST_CASE("100 more rounds of stops", "[full]") { stop_at_random(3, 100); }
