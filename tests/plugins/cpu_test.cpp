// What a forked child sees of the cpu plugin's memory.
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <thread>

#include "os/process.hpp"
#include "support/collectives.hpp"
#include "support/subject.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

constexpr std::size_t kForkedBytes = 8 << 20;

bool is_filled(const void* memory, std::size_t bytes, int value) {
  const auto* first = static_cast<const unsigned char*>(memory);
  return first[0] == value && std::memcmp(first, first + 1, bytes - 1) == 0;
}

// Forks, runs `in_parent`, and only then `in_child`, which must return true.
void require_after_fork(const std::function<void()>& in_parent,
                        const std::function<bool()>& in_child) {
  detail::Pipe go = detail::make_pipe();
  const pid_t child = detail::fork_bound_child();
  if (child == 0) {
    alarm(60);
    go.write_end = {};
    char nothing = 0;
    _exit(::read(go.read_end.get(), &nothing, 1) == 0 && in_child() ? 0 : 1);
  }
  in_parent();
  go.write_end = {};
  int status = -1;
  waitpid(child, &status, 0);
  ENSURE(status == 0);
}

// TSan takes the plugin's mapping over these pages for a write to them.
__attribute__((no_sanitize("thread"))) void count_on_each_page(std::uint64_t* words,
                                                               std::size_t count) {
  for (std::size_t at = 0; at < count; at += 512) ++words[at];
}

std::size_t resident_kib(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != field;) {
  }
  std::size_t kib = 0;
  status >> kib;
  return kib;
}

}  // namespace

TEST_CASE("a forked child and its parent see none of each other's later writes or frees") {
  const Device cpu = device("cpu");
  // All of a buffer, most of it, a little of it, and a small one.
  for (const auto& [bytes, touched] : {std::pair{kForkedBytes + 5, kForkedBytes + 5},
                                       {kForkedBytes, kForkedBytes * 3 / 4},
                                       {kForkedBytes, 5000},
                                       {100, 100}}) {
    Buffer buffer = cpu.allocate(bytes);
    auto* const data = static_cast<char*>(buffer.data());
    const auto holds = [&, count = touched](int value) { return is_filled(data, count, value); };
    const auto write = [&, count = touched](int value) { std::memset(data, value, count); };
    write(1);
    require_after_fork([&] { write(2); },
                       [&] {
                         const bool kept = holds(1);
                         write(3);
                         return kept;
                       });
    REQUIRE(holds(2));
    const char last = data[bytes - 1];
    require_after_fork(
        [&] {
          buffer = {};
          cpu.empty_cache();
          buffer = cpu.allocate(2 * kForkedBytes);
          std::memset(buffer.data(), 4, buffer.size());
        },
        [&, end = bytes] { return holds(2) && data[end - 1] == last; });
    buffer = {};
    cpu.empty_cache();
  }
}

TEST_CASE("a fork copies a buffer once, keeps no second copy, and touches no unused page") {
  const Device cpu = device("cpu");
  const Buffer unused = cpu.allocate(64 * kForkedBytes);
  const Buffer used = cpu.allocate(4 * kForkedBytes);
  std::memset(used.data(), 1, used.size());
  const std::size_t before = resident_kib("VmRSS:");
  const auto is_lean = [&] { return resident_kib("VmRSS:") < before + (kForkedBytes >> 10); };
  require_after_fork([] {}, is_lean);
  CHECK(is_lean());
  CHECK(resident_kib("RssShmem:") < 1024);
  CHECK(mappings("yoke-cpu", "rw-s") == 1);
  CHECK(is_filled(used.data(), used.size(), 1));
}

TEST_CASE("a fork leaves a buffer on its physical pages while any may be pinned") {
  const Buffer buffer = device("cpu").allocate(kForkedBytes);
  std::memset(buffer.data(), 1, buffer.size());
  // A sanitizer's `mlock` does nothing.
  REQUIRE(syscall(SYS_mlock, buffer.data(), 1) == 0);
  require_after_fork([&] { std::memset(buffer.data(), 2, buffer.size()); },
                     [&] { return is_filled(buffer.data(), buffer.size(), 1); });
  CHECK(resident_kib("VmLck:") != 0);
  CHECK(mappings("yoke-cpu", "rw-p") == 0);
}

TEST_CASE("a thread that writes to a buffer during a fork loses nothing") {
  const Buffer buffer = device("cpu").allocate(4 * kForkedBytes);
  std::memset(buffer.data(), 0, buffer.size());
  auto* const counters = static_cast<std::uint64_t*>(buffer.data());
  std::atomic<std::uint64_t> rounds = 0;
  std::jthread writer([&](const std::stop_token& stop) {
    for (; !stop.stop_requested(); ++rounds) count_on_each_page(counters, buffer.size() / 8);
  });
  wait_until([&] { return rounds > 0; });
  require_after_fork([] {}, [] { return true; });
  writer = {};
  std::size_t wrong = 0;
  for (std::size_t at = 0; at < buffer.size() / 8; at += 512) wrong += counters[at] != rounds;
  CHECK(wrong == 0);
}

TEST_CASE("ranks go on reducing buffers after a fork, whether or not they were open to others") {
  on_each_rank({2}, [](Communicator& world) {
    const std::array buffers = {world.device().allocate(kForkedBytes),
                                world.device().allocate(kForkedBytes)};
    const auto reduce = [&](const Buffer& buffer, int value) {
      auto* const data = static_cast<char*>(buffer.data());
      std::memset(data, value + world.rank(), kForkedBytes);
      world.all_reduce({data, kForkedBytes, DType::u8}, Op::sum);
      ENSURE(is_filled(data, kForkedBytes, 2 * value + 1));
    };
    reduce(buffers[0], 1);
    std::memset(buffers[1].data(), 3, kForkedBytes);
    require_after_fork(
        [&] {
          for (const Buffer& buffer : buffers) reduce(buffer, 5);
        },
        [&] {
          return is_filled(buffers[0].data(), kForkedBytes, 3) &&
                 is_filled(buffers[1].data(), kForkedBytes, 3);
        });
  });
}
