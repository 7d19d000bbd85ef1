// Three ranks on different plugins live through round after round. In each, two more join them and
// are killed at random moments. scripts/soak runs it for longer.
#include <malloc.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <fstream>
#include <numeric>
#include <random>

#include "base/format.hpp"
#include "support/collectives.hpp"
#include "support/file_store.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr int kVeterans = 3;
constexpr int kSoakRanks = kVeterans + 2;
constexpr std::size_t kFewestRounds = 16;

int soak_setting(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoi(text) : otherwise;
}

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

// Only a veteran returns.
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

// What a process holds between rounds.
struct Gauge {
  const char* what;
  long (*read)();
  long slack;
  std::vector<long> readings = {};
};

long resident_kibibytes() {
  malloc_trim(0);
  long size = 0;
  long resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * (getpagesize() / 1024);
}

// A leak raises the least reading. The first quarter is left for caches to fill.
void require_flat(const Gauge& gauge, int member) {
  const std::span all(gauge.readings);
  const std::size_t quarter = all.size() / 4;
  const long early = std::ranges::min(all.subspan(quarter, quarter));
  const long late = std::ranges::min(all.last(quarter));
  fmt::print("soak: process {}, {} rounds, {}: {}, then {}\n", member, all.size(), gauge.what,
             early, late);
  CHECK(late <= early + gauge.slack);
}

}  // namespace

TEST_CASE("a soak of calls, allocations, kills and shrinks has right results and leaks nothing",
          "[full under sanitizers][soak]") {
  const int seconds = soak_setting("TEST_SOAK_SECONDS", 0);
  const unsigned first_seed = soak_setting("TEST_SOAK_SEED", 1) * 1000003U;
  if (!is_rank()) {
    const auto place = std::filesystem::temp_directory_path() / fmt::format("soak-{}", getpid());
    std::filesystem::create_directory(place);
    setenv("TEST_SOAK_FOLDER", place.c_str(), 1);
  }
  const std::string folder = std::getenv("TEST_SOAK_FOLDER");
  const std::shared_ptr<void> cleaner(nullptr, [&](void* /*nothing*/) {
    if (!is_rank()) std::filesystem::remove_all(folder);
  });

  on_each_process({.ranks = kSoakRanks, .seconds = seconds + 240}, [&](int member) {
    const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(seconds);
    FileStore schedule(folder, "schedule");
    std::vector<Gauge> gauges = {
        {"descriptors", [] { return long{open_descriptors()}; }, 0},
        // The thread that closes imports starts with the first, in whichever round that is.
        {"threads", [] { return long{running_threads()}; }, 1},
        {"mappings", [] { return long{mappings("")}; }, 16},
        {"KiB of heap", [] { return static_cast<long>(mallinfo2().uordblks >> 10); }, 256},
        {"KiB resident", resident_kibibytes, 4096}};
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    gauges.resize(2);  // A sanitizer holds freed memory back.
#endif
    for (Gauge& gauge : gauges) gauge.readings.reserve(kFewestRounds + 50 * seconds);

    for (std::size_t round = 0;; ++round) {
      if (member == 0) {
        const bool more = round < kFewestRounds || std::chrono::steady_clock::now() < end;
        schedule.set(std::to_string(round), more ? "go" : "stop");
      }
      if (schedule.get(std::to_string(round), 120).value() == "stop") break;
      const unsigned seed = first_seed + round;
      INFO("round " << round);
      if (member >= kVeterans) {
        const pid_t child = fork();
        if (child == 0) take_part(folder, member, seed);
        int status = 0;
        REQUIRE(waitpid(child, &status, 0) == child);
        REQUIRE((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
        continue;
      }
      take_part(folder, member, seed);
      for (const char* plugin : {"cpu", "sim", "minimal"}) device(plugin).empty_cache();
      for (Gauge& gauge : gauges) gauge.readings.push_back(gauge.read());
    }
    if (member >= kVeterans) return;
    for (const Gauge& gauge : gauges) require_flat(gauge, member);
  });
}
