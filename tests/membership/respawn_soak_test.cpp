// One job under `yoke run --respawn` suffers fault after fault, and shrinks and grows after each.
// Two of its four ranks, the veterans, are spared, so that a leak adds up in them. scripts/soak
// runs these tests for longer.
#include <fcntl.h>
#include <sys/mman.h>

#include <csignal>
#include <random>
#include <thread>

#include "base/numbers.hpp"
#include "membership/soak.hpp"
#include "support/collectives.hpp"
#include "support/sockets.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr int kJobRanks = 4;

enum Fault { kKill, kFreeze, kReset, kKillInRecovery, kKillOfNewcomer, kFaultKinds };
enum class Path { shared_memory, ucx, device };

// All processes map this file. It tells them what has really happened.
struct FaultLog {
  std::atomic<int> round;
  std::atomic<bool> has_failed;
  std::array<std::atomic<int>, kFaultKinds> faults;
  // For each rank, the last round in which it had each kind of fault.
  std::array<std::array<std::atomic<int>, kFaultKinds>, kJobRanks> last_fault;
  // The members of the veterans' latest communicators, as the first of them to get there saw it.
  std::array<std::atomic<std::uint64_t>, 16> memberships;

  int all_faults() const {
    int sum = 0;
    for (const auto& count : faults) sum += count;
    return sum;
  }
};

FaultLog& open_fault_log(const std::filesystem::path& folder) {
  const int file = open((folder / "log").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  REQUIRE(ftruncate(file, sizeof(FaultLog)) == 0);
  void* memory = mmap(nullptr, sizeof(FaultLog), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  REQUIRE(memory != MAP_FAILED);
  return *static_cast<FaultLog*>(memory);
}

// Connecting a TCP socket to no address aborts its connection, as a firewall's reset does.
void reset_connections() {
  const sockaddr none{AF_UNSPEC, {}};
  for (const OwnSocket& socket : OwnSockets().connected)
    std::ignore = connect(socket.descriptor, &none, sizeof none);
}

std::uint64_t hash_of_members(const Communicator& world) {
  std::uint64_t hash = 0;
  for (int rank = 0; rank < world.size(); ++rank)
    hash = detail::mix(hash, peer_of(world, rank).incarnation);
  return hash;
}

class SoakRank {
 public:
  SoakRank(Path path, int rank, int faults, FaultLog& log)
      : path_(path), rank_(rank), faults_(faults), log_(log), round_(log.round) {}

  void run() {
    if (is_replacement()) {
      REQUIRE(!is_veteran(rank_));
      if (random_() % 6 == 0) suffer(kKillOfNewcomer, path_ == Path::ucx ? 60000 : 8000);
    }
    Communicator world = join("120", path_ == Path::device ? "sim" : "cpu");
    if (path_ == Path::device)
      streams_ = {world.device().create_stream(), world.device().create_stream()};
    // A stream's thread starts with its first host work, which must not look like a leak.
    for (const Stream& stream : streams_) stream.call([] {});
    // A short run is still filling the MiB in which a process keeps its final reports, and the pool
    // of packets grows with the longest burst. UCX keeps about 160 bytes for each process that it
    // has ever been connected to.
    const long kept_for_ucx = (faults_ < 400 ? 1024 : 0) + faults_ / 12;
    Gauges gauges = path_ == Path::ucx ? Gauges(faults_, kJobRanks, kept_for_ucx, 8 << 10)
                                       : Gauges(faults_, kJobRanks);
    gauges.add("KiB resident in yoke run", [] { return resident_kibibytes(getppid()); }, 1024);
    for (;;) {
      try {
        if (!begin_round(world, gauges)) break;
        make_calls(world);
      } catch (const Error& error) {
        recover(world, error);
      }
    }
    if (!is_veteran(rank_)) return;
    gauges.require_flat(rank_);
    fmt::print(
        "soak: process {}: {} faults: {} kills, {} freezes, {} resets, {} kills during recovery, "
        "{} kills of newcomers; {} shrinks, {} grows, {} failed grows\n",
        rank_, log_.all_faults(), +log_.faults[kKill], +log_.faults[kFreeze], +log_.faults[kReset],
        +log_.faults[kKillInRecovery], +log_.faults[kKillOfNewcomer], shrinks_, grows_,
        shrinks_ - grows_);
  }

 private:
  bool is_veteran(int rank) const { return (rank == 1 || rank == 2) == (seed_ % 2 == 1); }
  int victim() const {
    const int lowest = is_veteran(0) ? 1 : 0;
    return detail::mix(seed_, round_) % 2 == 0 ? lowest : kJobRanks - 1 - lowest;
  }
  // A freeze and a reset each take seconds to name.
  Fault planned_fault() const {
    if (round_ % 32 == 3) return kFreeze;
    return round_ % 32 == 5 && path_ == Path::ucx ? kReset : kKill;
  }

  void suffer(Fault fault, long most_microseconds) {
    is_doomed_ = true;
    // The error of a round may reach a rank before it has begun that round itself.
    log_.last_fault[rank_][fault] = log_.round.load();
    ++log_.faults[fault];
    const long delay = 1 + static_cast<long>(random_() % most_microseconds);
    if (fault != kReset) return raise_after(fault == kFreeze ? SIGSTOP : SIGKILL, delay);
    is_cut_off_ = true;
    std::thread([delay] {
      std::this_thread::sleep_for(std::chrono::microseconds(delay));
      reset_connections();
    }).detach();
  }

  // Returns false once the soak is over. A new round begins only when no fault is pending.
  bool begin_round(Communicator& world, Gauges& gauges) {
    REQUIRE(world.size() == kJobRanks);
    REQUIRE(world.rank() == rank_);
    // This also opens the connection between each two ranks.
    std::vector<std::int64_t> all(kJobRanks * 1024);
    std::vector<std::int64_t> received(all.size());
    world.all_to_all({all.data(), all.size(), DType::i64},
                     {received.data(), received.size(), DType::i64});
    const auto members = static_cast<std::int64_t>(hash_of_members(world));
    std::array<std::int64_t, 5> most{round_, is_doomed_ ? 1 : 0, log_.all_faults(), members,
                                     ~members};
    world.all_reduce({most.data(), most.size(), DType::i64}, Op::max);
    REQUIRE(most[3] == ~most[4]);
    round_ = static_cast<int>(most[0]);
    if (most[1] != 0) return true;
    if (path_ == Path::device) REQUIRE(world.backend() == Backend::device);
    if (is_veteran(rank_) && round_ % std::max(1, faults_ / 256) == 0) {
      world.device().empty_cache();
      gauges.read();
    }
    if (most[2] >= faults_) return false;
    log_.round = ++round_;
    if (planned_fault() == kFreeze) world.set_timeout(3);
    if (rank_ == victim()) suffer(planned_fault(), 20000);
    return true;
  }

  // Each of these checks the result of every call that succeeds.
  void make_calls(Communicator& world) {
    const unsigned seed = seed_ * 1000003U + round_;
    const std::size_t most_bytes = std::array{256, 256, 4096, 65536, 1 << 20}[seed % 5];
    if (path_ != Path::device)
      return require_random_calls(world, {"cpu", "malloc"}, seed, INT32_MAX, most_bytes);
    std::vector<std::string> memories(15, "sim");
    memories.emplace_back("malloc");
    throw queue_random_calls(world, memories, streams_, seed, most_bytes).error;
  }

  void recover(Communicator& world, const Error& error) {
    if (is_cut_off_) leave(world);
    Ranks members{0, 1, 2, 3};
    require_right_blame(error, members, false);
    const bool is_spared = is_veteran(rank_) || is_doomed_ || random_() % 6 != 0;
    if (!is_spared) suffer(kKillInRecovery, 10L << random_() % 13);
    world.set_timeout(120);
    for (;;) {
      world = world.shrink();
      ++shrinks_;
      Ranks survivors;
      for (const int parent : world.parent_ranks()) survivors.push_back(members[parent]);
      members = survivors;
      REQUIRE(std::ranges::count_if(members, [&](int rank) { return is_veteran(rank); }) == 2);
      require_same_members(world);
      try {
        world = world.grow(kJobRanks);
        ++grows_;
        return require_same_members(world);
      } catch (const Error& failure) {
        require_right_blame(failure, members, true);
      }
    }
  }

  // The rank has lost all its connections, so it must not go on alone.
  [[noreturn]] static void leave(Communicator& world) {
    try {
      world = world.shrink();
    } catch (const Error&) {
      _exit(1);
    }
    FAIL("a rank without connections went on with " << world.size() << " ranks");
    std::abort();
  }

  void require_right_blame(const Error& error, const Ranks& members, bool is_from_grow) const {
    INFO("round " << round_ << " on rank " << rank_ << ": " << error.what());
    const auto has_had = [&](int rank, std::initializer_list<Fault> faults) {
      return std::ranges::any_of(
          faults, [&](Fault fault) { return log_.last_fault[rank][fault] >= round_; });
    };
    const bool is_timeout = error.code() == ErrorCode::timeout;
    REQUIRE((is_timeout || error.code() == ErrorCode::peer_failed));
    for (const int blamed : error.ranks()) {
      const int rank = members.at(blamed);
      REQUIRE((is_timeout ? has_had(rank, {kFreeze, kReset})
                          : has_had(rank, {kKill, kReset, kKillInRecovery, kKillOfNewcomer})));
    }
    if (!error.ranks().empty()) return;
    // Across hosts, a newcomer may be the first to see a running rank's death, and give up.
    const bool gave_up = std::string_view(error.what()).ends_with("has given up");
    const auto is_cause = [&](int rank) {
      return has_had(rank, {kKillOfNewcomer}) || (gave_up && has_had(rank, {kKillInRecovery}));
    };
    REQUIRE((is_from_grow && std::ranges::any_of(std::array{0, 1, 2, 3}, is_cause)));
  }

  // Both veterans go through the same communicators.
  void require_same_members(const Communicator& world) const {
    if (!is_veteran(rank_)) return;
    const std::uint64_t number = shrinks_ + grows_;
    const std::uint64_t own = number << 32 | (hash_of_members(world) & UINT32_MAX);
    const std::uint64_t other = log_.memberships[number % 16].exchange(own);
    REQUIRE((other >> 32 < number || other == own));
  }

  const Path path_;
  const int rank_;
  const int faults_;
  FaultLog& log_;
  const unsigned seed_ = soak_setting("TEST_SOAK_SEED", 1);
  std::mt19937_64 random_{
      detail::mix(detail::mix(seed_, rank_), soak_setting("YOKE_RESPAWN_COUNT", 0))};
  std::vector<Stream> streams_;
  int round_;
  int shrinks_ = 0;
  int grows_ = 0;
  bool is_doomed_ = false;
  bool is_cut_off_ = false;
};

void soak_with_respawns(Path path, int usual_faults) {
  const int faults = soak_setting("TEST_SOAK_FAULTS", usual_faults);
  const JobFolder folder;
  if (path == Path::ucx) setenv("TEST_OVER_UCX", "1", 1);
  if (path == Path::device) setenv("YOKE_BACKEND", "device", 1);
  on_each_process({.ranks = kJobRanks, .seconds = 240 + 2 * faults, .respawns = faults + 100},
                  [&](int rank) {
                    FaultLog& log = open_fault_log(folder.path);
                    // After a check has failed, the job ends for lack of replacements.
                    if (log.has_failed) return;
                    try {
                      SoakRank(path, rank, faults, log).run();
                    } catch (...) {
                      log.has_failed = true;
                      throw;
                    }
                  });
  for (const char* name : {"TEST_OVER_UCX", "YOKE_TRANSPORT", "YOKE_BACKEND"}) unsetenv(name);
}

}  // namespace

TEST_CASE("a job in shared memory goes on through fault after fault",
          "[full under sanitizers][faults shm]") {
  soak_with_respawns(Path::shared_memory, 40);
}

TEST_CASE("a job over UCX goes on through fault after fault",
          "[full under sanitizers][faults ucx]") {
  soak_with_respawns(Path::ucx, 12);
}

TEST_CASE("a job with the device backend goes on through fault after fault",
          "[full under sanitizers][faults device]") {
  soak_with_respawns(Path::device, 24);
}
