// Ranks are killed and stopped at random moments, in every kind of call and in shrink.
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <random>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

class Workload {
 public:
  explicit Workload(const std::string& memory)
      : input_(memory, Data(kBytes)),
        output_(memory, Data(kBytes)),
        stream_(device(memory == "sim" ? "sim" : "cpu").create_stream()) {}

  // Makes calls until one fails, checking every result that is reported as good. Returns the error.
  Error until_failure(Communicator& world, ErrorCode code, unsigned seed) {
    std::mt19937 random(seed);
    collectives_ = 0;
    Rendezvous step(world, 0);
    return require_error(code, {}, [&] {
      for (;;) call(world, step, random);
    });
  }

  std::uint64_t collectives() const { return collectives_; }

 private:
  static constexpr std::size_t kBytes = 5 << 20;

  enum Kind {
    kAllReduce,
    kOnStream,
    kReduce,
    kBroadcast,
    kReduceScatter,
    kScatter,
    kAllGather,
    kGather,
    kAllToAll,
    kBarrier,
    kSplit,
    kExchange,
    kKeyed,
    kKinds
  };

  void call(Communicator& world, Rendezvous& step, std::mt19937& random) {
    const int ranks = world.size();
    const int rank = world.rank();
    const int next = (rank + 1) % ranks;
    const int previous = (rank + ranks - 1) % ranks;
    const std::size_t block = (std::size_t{80} << random() % 5 * 4) / ranks;
    const int base = static_cast<int>(random() % 7);
    const int sum = ranks * base + ranks * (ranks - 1) / 2;
    const int root = static_cast<int>(random() % ranks);
    const auto kind = random() % kKinds;
    const View part{input_.data(), block, DType::u8};
    const View all{input_.data(), block * ranks, DType::u8};
    const View to_part{output_.data(), block, DType::u8};
    const View to_all{output_.data(), block * ranks, DType::u8};
    set(all, base + rank);
    try {
      switch (kind) {
        case kAllReduce: world.all_reduce(all, Op::sum); break;
        case kOnStream: world.all_reduce(stream_, all, Op::sum).wait(); break;
        case kReduce: world.reduce(all, to_all, Op::sum, root); break;
        case kBroadcast: world.broadcast(all, root); break;
        case kReduceScatter: world.reduce_scatter(all, to_part, Op::sum); break;
        case kScatter: world.scatter(all, to_part, root); break;
        case kAllGather: world.all_gather(part, to_all); break;
        case kGather: world.gather(part, to_all, root); break;
        case kAllToAll: world.all_to_all(all, to_all); break;
        case kBarrier: world.barrier(); break;
        case kSplit: ENSURE(world.split(0, -rank).rank() == ranks - 1 - rank); break;
        case kExchange: world.exchange({{all, next}}, {{to_all, previous}}); break;
        default: {
          const Request post = step.post_to_peer(next, "k", all);
          const Request receive = step.recv_from_peer(previous, "k", to_all);
          post.then([](const Error* /*failure*/) {}).wait();
          receive.wait();
          post.wait();
        }
      }
    } catch (const Error&) {
      set(all, 0xee);  // A late reader must not take this for data.
      throw;
    }
    if (kind < kExchange) ++collectives_;
    if (kind == kAllReduce || kind == kOnStream) expect(all, sum);
    if (kind == kReduce && rank == root) expect(to_all, sum);
    if (kind == kBroadcast) expect(all, base + root);
    if (kind == kReduceScatter) expect(to_part, sum);
    if (kind == kScatter) expect(to_part, base + root);
    const bool gathered =
        kind == kAllGather || kind == kAllToAll || (kind == kGather && rank == root);
    for (int from = 0; from < ranks && gathered; ++from) {
      expect({output_.data() + from * block, block, DType::u8}, base + from);
    }
    if (kind >= kExchange) expect(to_all, base + previous);
  }

  void set(View view, int value) {
    std::memset(scratch_.data(), value, view.count);
    yoke::copy(view.data, scratch_.data(), view.count);
  }

  void expect(View view, int value) {
    const auto* data = reinterpret_cast<const std::uint8_t*>(scratch_.data());
    yoke::copy(scratch_.data(), view.data, view.count);
    ENSURE(data[0] == value && std::memcmp(data, data + 1, view.count - 1) == 0);
  }

  Data scratch_ = Data(kBytes);
  Placed input_;
  Placed output_;
  Stream stream_;
  std::uint64_t collectives_ = 0;
};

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
        require_error(ErrorCode::failed_precondition, {"without it"}, [&] { world.shrink(); });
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

TEST_CASE("a rank killed at a random moment is named, no result is wrong, and the rest go on") {
  kill_at_random(1, 16);
}
TEST_CASE("a rank stopped at a random moment is named, no result is wrong, and the rest go on") {
  stop_at_random(1, 4);
}
TEST_CASE("400 rounds of kills", "[full]") { kill_at_random(2, 400); }
TEST_CASE("400 more rounds of kills", "[full]") { kill_at_random(3, 400); }
TEST_CASE("100 rounds of stops", "[full]") { stop_at_random(2, 100); }
TEST_CASE("100 more rounds of stops", "[full]") { stop_at_random(3, 100); }
