#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "support/collectives.hpp"

using namespace yoke;
using namespace yoke::test;

namespace {

int imported_segments() { return mappings("yoke-cpu", " r--s "); }

// Two ranks, on any processor.
void require_zero_copy(Communicator& world) {
  for (const int root : {0, 1}) require_broadcast(world, 8 << 20, root);
  REQUIRE(imported_segments() == 1);
}

// Gives each of `calls` that outcome on this thread, and `otherwise` to all others.
void filter_system_calls(std::initializer_list<int> calls, std::uint32_t outcome,
                         std::uint32_t otherwise) {
  std::vector<sock_filter> rules = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr))};
  for (const int call : calls) {
    rules.push_back(BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, static_cast<std::uint32_t>(call), 0, 1));
    rules.push_back(BPF_STMT(BPF_RET | BPF_K, outcome));
  }
  rules.push_back(BPF_STMT(BPF_RET | BPF_K, otherwise));
  const sock_fprog program{static_cast<unsigned short>(rules.size()), rules.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  if (prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
    skip("seccomp is not allowed here");
}

// The pause lasts for several of the limits of one recall.
void resume_after_pause(pid_t pid) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(1500);
  wait_until([&] { return std::chrono::steady_clock::now() > end; });
  kill(pid, SIGCONT);
}

}  // namespace

TEST_CASE("large buffers are read where they are, read-only, until their owner gives them back",
          "[full under TSan]") {
  on_each_rank({3}, [](Communicator& world) {
    require_all_reduce(world, DType::f32, Op::sum, 1 << 21, {"malloc"});
    REQUIRE(imported_segments() == 0);
    for (int call = 0; call < 3; ++call) {
      require_all_reduce(world, DType::f32, Op::sum, 1 << 22);
      REQUIRE(imported_segments() == 2);
    }
    world.barrier();
    device("cpu").empty_cache();
    world.barrier();
    REQUIRE(mappings("yoke-cpu") == 0);
    require_broadcast(world, 1 << 20, 1);
    REQUIRE(imported_segments() == (world.rank() == 1 ? 0 : 1));
  });
}

TEST_CASE("memory that a stopped rank has open is kept until it can close it") {
  on_each_rank({2}, [](Communicator& world) {
    std::int32_t pid = getpid();
    require_zero_copy(world);
    world.broadcast(View{&pid, 1, DType::i32}, 1);
    if (world.rank() == 0) {
      kill(pid, SIGSTOP);
      while (!is_stopped(pid)) std::this_thread::yield();
      device("cpu").empty_cache();
      CHECK(mappings("yoke-cpu", " rw-s ") == 1);
      kill(pid, SIGCONT);
    }
    world.barrier();
    wait_until([] {
      device("cpu").empty_cache();
      return mappings("yoke-cpu", " rw-s ") == 0;
    });
  });
}

TEST_CASE("a stopped rank holds up no other's allocations, before or after it is dropped",
          "[full under sanitizers]") {
  constexpr std::size_t kBytes = 6 << 20;
  setenv("YOKE_ALGORITHM", "zero_copy", 1);
  for (const bool allocates_first : {false, true}) {
    on_each_rank({.ranks = 4, .lost = 1}, [&](Communicator& world) {
      const Device cpu = device("cpu");
      std::vector<Buffer> buffers;
      for (int call = 0; call < 20; ++call) {
        const Buffer& buffer = buffers.emplace_back(cpu.allocate(kBytes));
        world.all_reduce(View{buffer.data(), kBytes, DType::u8}, Op::max);
      }
      std::int32_t pid = getpid();
      world.broadcast(View{&pid, 1, DType::i32}, 3);
      if (world.rank() == 3) raise(SIGSTOP);
      wait_until([&] { return is_stopped(pid); });
      const auto allocate_anew = [&] {
        buffers.clear();
        if (world.rank() == 0) std::ignore = cpu.allocate(25 * kBytes);
      };

      // Waiting for each buffer would take 10 s, and rank 0 would be blamed.
      if (allocates_first) allocate_anew();
      world.set_timeout(2);
      REQUIRE(require_error(ErrorCode::timeout, {}, [&] { world.barrier(); }).ranks() == Ranks{3});
      Communicator rest = world.shrink();
      rest.set_timeout(4);
      allocate_anew();
      rest.barrier();
      REQUIRE(rest.size() == 3);
      // What the stopped rank has open still serves.
      const std::size_t reserved = cpu.memory_stats().reserved;
      for (int call = 0; call < 20 && !allocates_first; ++call)
        buffers.push_back(cpu.allocate(kBytes));
      REQUIRE(cpu.memory_stats().reserved == reserved);
      rest.barrier();
      if (world.rank() == 0) kill(pid, SIGKILL);
    });
  }
}

TEST_CASE("a shortage waits for a paused rank that holds the memory, but not for a dropped one",
          "[full under sanitizers]") {
  constexpr std::size_t kBytes = 6 << 20;
  setenv("YOKE_ALGORITHM", "zero_copy", 1);
  on_each_rank({.ranks = 3, .lost = 1}, [&](Communicator& world) {
    const Device cpu = device("cpu");
    cpu.set_memory_limit(3 * kBytes);
    std::int32_t pid = getpid();
    world.broadcast(View{&pid, 1, DType::i32}, 2);
    const auto has_stopped = [&] { return is_stopped(pid); };
    const auto share_and_stop = [&] {
      const std::array buffers = {cpu.allocate(kBytes), cpu.allocate(kBytes)};
      for (const Buffer& one : buffers)
        world.all_reduce(View{one.data(), kBytes, DType::u8}, Op::max);
      if (world.rank() == 2) raise(SIGSTOP);
      if (world.rank() == 0) wait_until(has_stopped);
    };

    share_and_stop();
    if (world.rank() == 0) {
      const std::jthread waker(resume_after_pause, pid);
      std::ignore = cpu.allocate(5 * kBytes / 2);
    }
    world.barrier();
    cpu.empty_cache();

    world.set_timeout(1000);
    share_and_stop();
    world.set_timeout(1);
    require_error(ErrorCode::timeout, {}, [&] { world.barrier(); });
    Communicator rest = world.shrink();
    require_error(ErrorCode::out_of_memory, {"12.0 MiB of the cache", "stopped ranks"},
                  [&] { std::ignore = cpu.allocate(5 * kBytes / 2); });
    rest.set_timeout(60);
    rest.barrier();
    if (world.rank() == 0) kill(pid, SIGKILL);
  });
}

TEST_CASE("a rank that can't map the others' memory makes all stage the data") {
  on_each_rank({3}, [](Communicator& world) {
    const Buffer buffer = device("cpu").allocate(1 << 20);
    auto* data = static_cast<std::uint8_t*>(buffer.data());
    std::memset(data, 1 << world.rank(), buffer.size());
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
#ifdef __SANITIZE_ADDRESS__
    // UBSan needs descriptors of its own.
    if (world.rank() == 1)
      filter_system_calls({SYS_connect}, SECCOMP_RET_ERRNO | EPERM, SECCOMP_RET_ALLOW);
#else
    const rlimit none{0, limit.rlim_max};
    if (world.rank() == 1) setrlimit(RLIMIT_NOFILE, &none);
#endif
    world.all_reduce(View{data, buffer.size(), DType::u8}, Op::sum);
    setrlimit(RLIMIT_NOFILE, &limit);
    REQUIRE(std::count(data, data + buffer.size(), 7) == 1 << 20);
  });
}

TEST_CASE("collectives need no right to trace, and no /dev/shm") {
  filter_system_calls({SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_pidfd_getfd},
                      SECCOMP_RET_ERRNO | EPERM, SECCOMP_RET_ALLOW);
#ifdef __SANITIZE_ADDRESS__
  setenv("ASAN_OPTIONS", "detect_leaks=0", 1);  // The leak checker traces.
#endif
  on_each_rank({2}, [](Communicator& world) {
    require_zero_copy(world);
    Communicator shrunk = world.duplicate().shrink();
    require_random_calls(shrunk, {"cpu", "malloc"}, 1, 30, 1 << 20);
    REQUIRE(mappings("/dev/shm") == 0);
  });
#ifdef __SANITIZE_ADDRESS__
  _exit(0);
#endif
}

TEST_CASE("a job runs where /dev/shm can't be written") {
  if (!is_rank()) {
    if (unshare(CLONE_NEWNS) != 0) skip("mount namespaces are not allowed here");
    REQUIRE(mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr) == 0);
    REQUIRE(mount("none", "/dev/shm", "tmpfs", MS_RDONLY, "size=4k") == 0);
  }
  on_each_rank({2}, [](Communicator& world) {
    REQUIRE(access("/dev/shm", W_OK) != 0);
    require_zero_copy(world);
    require_random_calls(world, {"cpu", "malloc"}, 1, 10, 1 << 20);
  });
}

// It takes a second or two. Ranks that spun through their time slices would take over ten minutes.
TEST_CASE("eight ranks on one core give way to each other", "[full under sanitizers]") {
  cpu_set_t one{};
  CPU_SET(static_cast<std::size_t>(sched_getcpu()), &one);
  REQUIRE(sched_setaffinity(0, sizeof one, &one) == 0);
  on_each_rank({8}, [](Communicator& world) {
    std::int64_t total = 0;
    for (int call = 0; call < 30000; ++call) {
      std::int32_t count = 1;
      world.all_reduce(View{&count, 1, DType::i32}, Op::sum);
      total += count;
    }
    REQUIRE(total == 240000);
  });
}

TEST_CASE("ranks in user namespaces of their own read each other's buffers") {
#ifdef __SANITIZE_THREAD__
  skip("only a process with one thread can change its user namespace");
#endif
  if (std::system("unshare --user true") != 0) skip("user namespaces are not allowed here");
  on_each_process({2}, [](int /*rank*/) {
    REQUIRE(unshare(CLONE_NEWUSER) == 0);
    Communicator world = join();
    require_zero_copy(world);
    require_random_calls(world, {"cpu", "malloc"}, 1, 10, 1 << 20);
  });
}

TEST_CASE("a repeated call makes no system call but to wait, and allocates nothing") {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  skip("a sanitizer makes system calls of its own");
#endif
  on_each_rank({2}, [](Communicator& world) {
    const Buffer buffer = device("cpu").allocate(8 << 20);
    const auto calls = [&] {
      for (const int count : {1, 1000, 30000, 1 << 21}) {
        world.all_reduce(View{buffer.data(), count, DType::f32}, Op::max);
        world.broadcast(View{buffer.data(), count, DType::f32}, 0);
        world.broadcast(View{buffer.data(), count, DType::f32}, 1);
        world.barrier();
        const View half{buffer.data(), count / 2, DType::f32};
        const View other{static_cast<float*>(buffer.data()) + (1 << 20), count / 2, DType::f32};
        world.all_to_all({half.data, count / 4 * 2, DType::f32},
                         {other.data, count / 4 * 2, DType::f32});
      }
    };
    calls();
    REQUIRE(imported_segments() == 1);
    std::atomic<long> allocations{-1};
    std::thread([&] {
      filter_system_calls({SYS_futex, SYS_sched_yield, SYS_clock_gettime, SYS_exit},
                          SECCOMP_RET_ALLOW, SECCOMP_RET_KILL_PROCESS);
      const long before = allocations_on_this_thread();
      for (int i = 0; i < 20; ++i) calls();
      allocations = allocations_on_this_thread() - before;
      allocations.notify_all();
      syscall(SYS_exit, 0);
    }).detach();
    allocations.wait(-1);
    REQUIRE(allocations == 0);
  });
}
