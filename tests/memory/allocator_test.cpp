#include <rapidcheck.h>
#include <sys/resource.h>
#include <unistd.h>
#include <yoke/yoke.hpp>

#include <cstring>
#include <fstream>
#include <map>
#include <thread>

#include "base/numbers.hpp"
#include "support/catch.hpp"
#include "support/memory.hpp"
#include "support/toy.hpp"
#include "training_trace.hpp"

using namespace yoke;
using namespace yoke::test;
using detail::kMiB;

TEST_CASE("ten thousand live buffers need one file descriptor") {
  const Device cpu = device("cpu");
  const int before = open_descriptors();
  std::vector<Buffer> buffers(10000);
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    buffers[i] = cpu.allocate(i % 2 == 0 ? 1000 : 3 * kMiB);
    std::memcpy(buffers[i].data(), &i, sizeof i);
  }
  CHECK(open_descriptors() <= before + 1);
  for (std::size_t i = 0; i < buffers.size(); ++i) {
    REQUIRE(std::memcmp(buffers[i].data(), &i, sizeof i) == 0);
  }
  buffers.clear();
  cpu.empty_cache();
  CHECK(mappings("yoke-cpu") == 0);
}

TEST_CASE("a freed buffer is reused without asking the plugin") {
  ToyControls& controls = toy();
  const Device device = yoke::device("toy");
  for (const std::size_t bytes : {std::size_t{256}, 5 * kMiB}) device.allocate(bytes);
  const int before = controls.allocations;
  for (int i = 0; i < 100; ++i) device.allocate(i % 2 == 0 ? 256 : 5 * kMiB);
  CHECK(controls.allocations == before);
  device.empty_cache();
  CHECK(controls.in_use == 0);
}

TEST_CASE("buffers are aligned and never overlap, and all memory comes back") {
  ToyControls& controls = toy();
  const Device device = yoke::device("toy");
  setenv("RC_PARAMS", "seed=1 max_success=100", 0);
  REQUIRE(rc::check([&](const std::vector<std::pair<std::uint32_t, std::uint8_t>>& steps) {
    std::map<std::uintptr_t, Buffer> live;
    for (const auto& [number, scale] : steps) {
      if (scale % 3 == 0 && !live.empty()) {
        live.erase(std::next(live.begin(), static_cast<long>(number % live.size())));
        continue;
      }
      Buffer buffer = device.allocate(1 + number % (std::size_t{16} << scale % 20));
      const auto begin = detail::address_of(buffer.data());
      const std::size_t size = buffer.size();
      RC_ASSERT(begin % 256 == 0U);
      const auto [entry, added] = live.emplace(begin, std::move(buffer));
      RC_ASSERT(added);
      RC_ASSERT((std::next(entry) == live.end() || begin + size <= std::next(entry)->first));
      RC_ASSERT((entry == live.begin() ||
                 std::prev(entry)->first + std::prev(entry)->second.size() <= begin));
    }
    for (const auto& [begin, buffer] : live) {
      auto* last = static_cast<char*>(buffer.data()) + buffer.size() - 1;
      copy(last, "x", 1);
      RC_ASSERT(throws(ErrorCode::invalid_argument, [&] { copy(last, "xy", 2); }));
    }
    live.clear();
    device.empty_cache();
    RC_ASSERT(controls.in_use == 0U);
  }));
}

TEST_CASE("the cache is given back before an out-of-memory error, which has the figures") {
  toy().capacity = 100 * kMiB;
  const Device device = yoke::device("toy");
  device.allocate(80 * kMiB);
  const Buffer small = device.allocate(2 * kMiB);
  const Buffer large = device.allocate(90 * kMiB);
  require_error(ErrorCode::out_of_memory, {"toy:0", "asked for 20.0 MiB", "92.0 MiB in use"},
                [&] { device.allocate(20 * kMiB); });
  CHECK(device.allocate(8 * kMiB).size() == 8 * kMiB);
}

TEST_CASE("when memory runs out, no free block that fits is missed") {
  const Device cpu = device("cpu");
  cpu.set_memory_limit(2 * kMiB);
  std::vector<Buffer> gaps;
  std::vector<Buffer> kept;
  // One gap fits, behind many in its size class that are just too short.
  for (int gap = 0; gap < 20; ++gap) {
    gaps.push_back(cpu.allocate(gap == 0 ? 66 << 10 : 65 << 10));
    kept.push_back(cpu.allocate(1));
  }
  while (cpu.memory_stats().in_use < 2 * kMiB) kept.push_back(cpu.allocate(1));
  for (Buffer& gap : gaps) gap = {};
  CHECK(cpu.allocate(66 << 10).size() == 66 << 10);
  cpu.set_memory_limit(0);
}

TEST_CASE("when the host's memory runs out, the other caches of it are given back") {
  const Device cpu = device("cpu");
  cpu.allocate_pinned(1024 * kMiB);
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  const rlimit original = limit;
  std::ifstream("/proc/self/statm") >> limit.rlim_cur;
  limit.rlim_cur = limit.rlim_cur * getpagesize() + 256 * kMiB;
  setrlimit(RLIMIT_AS, &limit);
  const bool refused = throws(ErrorCode::out_of_memory, [&] { cpu.allocate(512 * kMiB); });
  setrlimit(RLIMIT_AS, &original);
  CHECK(!refused);
}

TEST_CASE("over training steps the cache stays near the peak in use, and seldom asks the plugin") {
  const Device cpu = device("cpu");
  for (const auto shape : {trace::Shape::convolutional, trace::Shape::varying_length}) {
    cpu.empty_cache();
    cpu.reset_peak_stats();
    const trace::Result result = trace::replay(cpu, shape, 3);
    CHECK(result.reserved_over_peak <= 1.25);
    CHECK(result.plugin_calls_per_step < 5);
  }
}

TEST_CASE("absurd sizes are out of memory, and size zero is a null pointer") {
  const Device cpu = device("cpu");
  for (const std::size_t bytes : {std::size_t{1} << 46, SIZE_MAX / 2, SIZE_MAX}) {
    require_error(ErrorCode::out_of_memory, {"cpu:0"}, [&] { cpu.allocate(bytes); });
  }
  CHECK(cpu.allocate(0).data() == nullptr);
}

TEST_CASE("a copy outside a live buffer is refused") {
  Buffer buffer = device("cpu").allocate(100);
  auto* data = static_cast<char*>(buffer.data());
  std::vector<char> host(200);
  const auto invalid = ErrorCode::invalid_argument;
  require_error(invalid, {"destination", "101", "100"}, [&] { copy(data, host.data(), 101); });
  require_error(invalid, {"source", "null"}, [&] { copy(data, nullptr, 1); });
  require_error(invalid, {"overlap"}, [&] { copy(data, data + 1, 10); });
  copy(nullptr, nullptr, 0);
  buffer = {};
  require_error(invalid, {"source", "freed"}, [&] { copy(host.data(), data, 1); });
}

TEST_CASE("under a limit on file size, freed offsets are reused and the rest is private") {
  for (const std::string name : {"cpu", "sim"}) {
    require_in_child([&] {
      const Device own = device(name);
      const rlimit limit{24 * kMiB, 24 * kMiB};
      setrlimit(RLIMIT_FSIZE, &limit);
      std::array<Buffer, 3> live;
      for (std::size_t round = 0; round < 200; ++round) {
        live[round % 3] = {};
        own.empty_cache();
        live[round % 3] = own.allocate((1 + round * 7 % 4) * kMiB);
        copy(live[round % 3].data(), &round, sizeof round);
        for (std::size_t earlier = std::max<std::size_t>(round, 2) - 2; earlier < round;
             ++earlier) {
          std::size_t seen = 0;
          copy(&seen, live[earlier % 3].data(), sizeof seen);
          ENSURE(seen == earlier);
        }
      }
      live = {};
      own.empty_cache();
      const Buffer shared = own.allocate(24 * kMiB);
      const Buffer beyond = own.allocate(8 * kMiB);
      copy(beyond.data(), shared.data(), beyond.size());
      return mappings("yoke-" + name) == 1;
    });
  }
}

TEST_CASE("threads allocate, copy and free at once") {
  const Device cpu = device("cpu");
  std::atomic<int> wrong{0};
  std::vector<std::jthread> threads(4);
  for (std::size_t id = 0; id < threads.size(); ++id) {
    threads[id] = std::jthread([&, id] {
      for (std::size_t i = 0; i < 2000; ++i) {
        const Buffer buffer = cpu.allocate(std::size_t{8} << i % 18);
        std::size_t seen = 0;
        copy(buffer.data(), &id, sizeof id);
        if (i % 100 == 0) cpu.empty_cache();
        copy(&seen, buffer.data(), sizeof seen);
        if (seen != id) ++wrong;
      }
    });
  }
  threads.clear();
  CHECK(wrong == 0);
}
