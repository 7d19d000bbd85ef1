// Some ranks, the veterans, live through round after round. In each, others join them and are
// killed at random moments. scripts/soak runs these tests for longer.
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <numeric>
#include <random>

#include "base/format.hpp"
#include "membership/soak.hpp"
#include "support/collectives.hpp"
#include "support/file_store.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

using Clock = std::chrono::steady_clock;

constexpr int kVeterans = 3;
constexpr int kSoakRanks = kVeterans + 2;
constexpr std::size_t kFewestRounds = 16;

// Buffers of random sizes and lifetimes, each of which must keep its contents.
void churn_memory(const Device& device, unsigned seed) {
  std::mt19937 random(seed);
  std::array<std::pair<Buffer, Data>, 8> live;
  for (int turn = 0; turn < 48; ++turn) {
    auto& [buffer, contents] = live[random() % live.size()];
    Data found(contents.size());
    yoke::copy(found.data(), buffer.data(), found.size());
    ENSURE(found == contents);
    contents = long_data(DType::u8, 1 + random() % (16 << random() % 17), random());
    if (buffer.data() != nullptr && random() % 4 == 0) {
      buffer.resize(contents.size());
    } else {
      const bool pinned = random() % 4 == 0;
      buffer = pinned ? device.allocate_pinned(contents.size()) : device.allocate(contents.size());
    }
    yoke::copy(buffer.data(), contents.data(), contents.size());
  }
}

// A round on mixed plugins. Only a veteran returns.
void take_part(const std::string& folder, int member, unsigned seed) {
  std::mt19937 shared(seed);
  Ranks members(kSoakRanks);
  std::iota(members.begin(), members.end(), 0);
  std::ranges::shuffle(members, shared);
  load_plugin(MINIMAL_LIBRARY);
  const std::string plugin = std::array{"cpu", "sim", "minimal"}[(member + seed) % 3];
  const std::vector<std::string> memories{plugin, plugin, "malloc"};
  FileStore store(folder, std::to_string(seed));
  const auto rank = static_cast<int>(std::ranges::find(members, member) - members.begin());
  Communicator world = Communicator::from_store(device(plugin), store, rank, kSoakRanks, 120);
  world.barrier();
  if (member >= kVeterans) raise_after(SIGKILL, 1 + std::mt19937(seed + member)() % 150000);

  while (world.size() > kVeterans) {
    const unsigned calls = shared();
    const Error error = require_error(ErrorCode::peer_failed, {}, [&] {
      require_random_calls(world, memories, calls, INT32_MAX, 2 << 20);
    });
    ENSURE(!error.ranks().empty());
    for (const int blamed : error.ranks()) ENSURE(members[blamed] >= kVeterans);
    world = world.shrink();
    Ranks survivors;
    for (const int old : world.parent_ranks()) survivors.push_back(members[old]);
    members = survivors;
  }
  ENSURE(std::ranges::max(members) < kVeterans && world.size() == kVeterans);
  require_random_calls(world, memories, shared(), 12, 2 << 20);
  churn_memory(world.device(), seed + member);
}

struct Soak {
  int ranks;
  int veterans;  // The first members. Each of the others has a new process in every round.
  // A veteran returns from this. Any other is killed in it, or stops until the round has ended.
  std::function<void(const std::string& folder, int member, unsigned seed)> take_part;
  long spare_descriptors = 0;
  std::function<void(int member)> report = [](int /*member*/) {};
};

void lose_a_process(const std::function<void()>& take_part,
                    const std::function<void()>& await_end) {
  const pid_t child = fork();
  if (child == 0) take_part();
  const std::shared_ptr<void> killer(nullptr, [child](void* /*nothing*/) {
    int status = 0;
    kill(child, SIGKILL);
    CHECK(waitpid(child, &status, 0) == child);
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
  });
  await_end();
}

void run_soak(const Soak& soak) {
  const int seconds = soak_setting("TEST_SOAK_SECONDS", 0);
  const unsigned first_seed = soak_setting("TEST_SOAK_SEED", 1) * 1000003U;
  const JobFolder place;
  const std::string folder = place.path;

  on_each_process({.ranks = soak.ranks, .seconds = seconds + 240}, [&](int member) {
    const auto end = Clock::now() + std::chrono::seconds(seconds);
    FileStore schedule(folder, "schedule");
    const auto goes_on = [&](std::size_t round) {
      return schedule.get(std::to_string(round), 120).value() == "go";
    };
    Gauges gauges(kFewestRounds + 50 * seconds, soak.spare_descriptors);

    for (std::size_t round = 0;; ++round) {
      if (member == 0) {
        const bool more = round < kFewestRounds || Clock::now() < end;
        schedule.set(std::to_string(round), more ? "go" : "stop");
      }
      if (!goes_on(round)) break;
      const unsigned seed = first_seed + round;
      INFO("round " << round);
      const auto take_part = [&] { soak.take_part(folder, member, seed); };
      if (member >= soak.veterans) {
        lose_a_process(take_part, [&] { goes_on(round + 1); });
        continue;
      }
      take_part();
      gauges.read();
    }
    if (member >= soak.veterans) return;
    gauges.require_flat(member);
    soak.report(member);
  });
}

// Rounds on the device backend, in which the last member is the one to go.
class DeviceRounds {
 public:
  explicit DeviceRounds(int ranks) : ranks_(ranks) {}

  void take_part(const std::string& folder, int member, unsigned seed) {
    // Most buffers are on the device, so that most calls are launched at once.
    std::vector<std::string> memories(15, subject().name());
    memories.emplace_back("malloc");
    const int rank = static_cast<int>((member + seed) % ranks_);
    const int victim = static_cast<int>((ranks_ - 1 + seed) % ranks_);
    const bool only_stops = seed % kFewestRounds == 0;
    FileStore store(folder, std::to_string(seed));
    Communicator world = Communicator::from_store(subject(), store, rank, ranks_, 120);
    ENSURE(world.backend() == Backend::device);
    const std::vector streams{subject().create_stream(), subject().create_stream()};
    world.barrier();
    if (rank == victim) schedule_end(store, seed, only_stops);
    if (rank != victim && only_stops) world.set_timeout(2);

    // Short calls leave the most time to the protocol, and long ones take several rounds of flags.
    const std::size_t most_bytes = std::array{256, 256, 4096, 65536, 2 << 20}[seed % 5];
    const FailedCalls calls = queue_random_calls(world, memories, streams, seed, most_bytes);
    INFO(calls.error.what());
    REQUIRE(calls.error.code() == (only_stops ? ErrorCode::timeout : ErrorCode::peer_failed));
    REQUIRE(calls.error.ranks() == Ranks{victim});
    calls_ += calls.succeeded;
    if (only_stops) {
      ++timeouts_;
    } else {
      const Clock::duration killed(std::stoll(store.get("killed", 120).value()));
      releases_.emplace_back(calls.released - Clock::time_point(killed));
    }

    world.set_timeout(120);
    world = world.shrink();
    REQUIRE(world.size() == ranks_ - 1);
    REQUIRE((world.size() == 1 || world.backend() == Backend::device));
    // The barrier was the first collective.
    REQUIRE(world.first_unfinished() == calls.succeeded + 2U);
    require_agreement(world, streams, calls.succeeded);
    require_random_calls(world, memories, seed, 4, most_bytes);
  }

  void report(int member) {
    std::ranges::sort(releases_);
    fmt::print(
        "soak: process {} of {} on {}: {} calls, {} kills, {} timeouts; from a kill to the "
        "device's release {:.1f} ms at the median and {:.1f} ms at most\n",
        member, ranks_, subject().name(), calls_, releases_.size(), timeouts_,
        releases_[releases_.size() / 2].count(), releases_.back().count());
  }

 private:
  // Some ranks stop before they are killed, so that the others' kernels are already waiting.
  static void schedule_end(FileStore& store, unsigned seed, bool only_stops) {
    std::mt19937 random(seed);
    // OpenCL's kernels never yield their cores, so a call may take several time slices.
    const unsigned longest = subject().name().starts_with("opencl") ? 1500000 : 150000;
    const std::chrono::microseconds life(1 + random() % longest);
    if (only_stops) return raise_after(SIGSTOP, life.count());
    const Clock::time_point end = Clock::now() + life;
    store.set("killed", std::to_string(end.time_since_epoch().count()));
    const long left = std::max<long>(1, (end - Clock::now()) / std::chrono::microseconds(1));
    raise_after(SIGKILL, left);
    if (random() % 3 == 0) raise_after(SIGSTOP, 1 + static_cast<long>(random() % left));
  }

  // This also shows that the streams which saw the failure work again.
  static void require_agreement(Communicator& world, const std::vector<Stream>& streams,
                                int number) {
    for (const Stream& stream : streams) {
      const Buffer buffer = subject().allocate(sizeof number);
      stream.copy(buffer.data(), &number, sizeof number);
      world.all_reduce(stream, View{buffer.data(), 1, DType::i32}, Op::max);
      int most = 0;
      stream.copy(&most, buffer.data(), sizeof most);
      stream.synchronize();
      REQUIRE(most == number);
    }
  }

  const int ranks_;
  long calls_ = 0;
  int timeouts_ = 0;
  std::vector<std::chrono::duration<double, std::milli>> releases_;
};

}  // namespace

TEST_CASE("a soak of calls, allocations, kills and shrinks has right results and leaks nothing",
          "[full under sanitizers][soak]") {
  const auto round = [](const std::string& folder, int member, unsigned seed) {
    take_part(folder, member, seed);
    for (const char* plugin : {"cpu", "sim", "minimal"}) device(plugin).empty_cache();
  };
  run_soak({kSoakRanks, kVeterans, round});
}

TEST_CASE("survivors of kills amid queued kernels name the rank, agree on the calls and go on",
          "[full under sanitizers][kernel soak]") {
  setenv("YOKE_BACKEND", "device", 1);
  const int ranks = soak_setting("TEST_SOAK_RANKS", 3);
  DeviceRounds rounds(ranks);
  const auto round = [&](const std::string& folder, int member, unsigned seed) {
    rounds.take_part(folder, member, seed);
    subject().empty_cache();
  };
  // A process that is slower to end a round still has its connection to this one.
  run_soak({ranks, ranks - 1, round, ranks - 1, [&](int member) { rounds.report(member); }});
  unsetenv("YOKE_BACKEND");
}
