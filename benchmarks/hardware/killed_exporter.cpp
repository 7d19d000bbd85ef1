// Rank 1 is a child process. Where the plugin shares memory, rank 0 has imported some of its
// memory, and is in an all_reduce when the child is killed.
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <system_error>

#include "checks.hpp"
#include "measure.hpp"
#include "threads.hpp"

namespace hardware {
namespace {

constexpr std::size_t kExportedCount = 4 << 20;
constexpr std::size_t kExportedBytes = kExportedCount * sizeof(float);

// `yoke run` would count the killed rank as a failure, so the two meet through a socket.
yoke::Communicator join_over(int socket, const yoke::Device& device, int rank) {
  const auto all_gather = [=](const void* mine, void* all, std::size_t bytes) {
    auto* const blocks = static_cast<std::byte*>(all);
    std::memmove(blocks + rank * bytes, mine, bytes);
    if (bytes == 0) return;
    if (send(socket, mine, bytes, MSG_NOSIGNAL) != static_cast<ssize_t>(bytes) ||
        recv(socket, blocks + (1 - rank) * bytes, bytes, MSG_WAITALL) !=
            static_cast<ssize_t>(bytes)) {
      throw std::runtime_error("rank " + std::to_string(1 - rank) + " ended before it had joined");
    }
  };
  return yoke::Communicator::from_all_gather(device, rank, 2, all_gather);
}

struct SumOfOnes {
  explicit SumOfOnes(const yoke::Device& device)
      : input(device.allocate(kExportedBytes)), output(device.allocate(kExportedBytes)) {
    const yoke::Stream stream = device.create_stream();
    const float one = 1;
    stream.fill({input.data(), kExportedCount, yoke::DType::f32}, &one);
    stream.synchronize();
  }

  void run(yoke::Communicator& world) const {
    world.all_reduce({input.data(), kExportedCount, yoke::DType::f32},
                     {output.data(), kExportedCount, yoke::DType::f32}, yoke::Op::sum);
  }

  void check(yoke::Communicator& world, const std::string& what) const {
    run(world);
    require_all(static_cast<float>(world.size()), output.data(), kExportedCount, what);
  }

  yoke::Buffer input;
  yoke::Buffer output;
};

struct Child {
  pid_t process;
  int socket;
};

// The child runs `body` as rank 1, until it is killed.
Child start_rank(const std::string& device, const std::function<void(yoke::Communicator&)>& body) {
  std::array<int, 2> sockets{};
  const pid_t child = socketpair(AF_UNIX, SOCK_STREAM, 0, sockets.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::system_error(errno, std::generic_category(), "starting rank 1");
  close(sockets[child == 0 ? 0 : 1]);
  if (child != 0) return {child, sockets[0]};
  try {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    yoke::Communicator world = join_over(sockets[1], yoke::device(device), 1);
    body(world);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "rank 1: %s\n", error.what());
  }
  _exit(1);
}

// Returns the error of the call that the death interrupts.
yoke::Error sum_until_killed(yoke::Communicator& world, const SumOfOnes& sum, pid_t exporter) {
  const auto start = std::chrono::steady_clock::now();
  sum.run(world);
  const auto half_a_call = (std::chrono::steady_clock::now() - start) / 2;
  const std::jthread killer([=] {
    std::this_thread::sleep_for(half_a_call);
    kill(exporter, SIGKILL);
    waitpid(exporter, nullptr, 0);
  });
  try {
    for (;;) sum.run(world);
  } catch (const yoke::Error& error) {
    return error;
  }
}

void require_loss(const yoke::Error& error) {
  std::printf("the importer got %s: %s\n", name_of(error.code()), error.what());
  if (error.code() != yoke::ErrorCode::peer_failed || error.ranks() != std::vector{1})
    throw std::runtime_error("that should be a peer_failed that names rank 1");
}

}  // namespace

bool check_release(const std::string& name, std::chrono::seconds deadline) {
  constexpr double kMostMilliseconds = 50;
  const Child child = start_rank(name, [](yoke::Communicator& world) {
    const SumOfOnes sum(world.device());
    sum.run(world);
    world.send({}, 0);
    for (;;) pause();
  });
  yoke::Communicator world = join_over(child.socket, yoke::device(name), 0);
  require_backend(world, "device");
  const yoke::Stream stream = world.device().create_stream();
  const SumOfOnes sum(world.device());
  sum.check(world, "all_reduce before the kill");
  world.recv({}, 1);

  const Watchdog watchdog(name, "the release of a kernel that waits for a killed rank", deadline);
  world.all_reduce(stream, {sum.output.data(), kExportedCount, yoke::DType::f32}, yoke::Op::sum);
  if (stream.ready()) throw std::runtime_error("the all_reduce didn't wait for rank 1");
  const auto start = std::chrono::steady_clock::now();
  kill(child.process, SIGKILL);
  std::optional<yoke::Error> error;
  try {
    stream.synchronize();
  } catch (const yoke::Error& failure) {
    error = failure;
  }
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  waitpid(child.process, nullptr, 0);
  if (!error) throw std::runtime_error("the all_reduce succeeded without rank 1");
  require_loss(*error);
  world = world.shrink();
  world.barrier(stream).wait();
  sum.check(world, "all_reduce after shrink");
  return at_most("from the kill to an idle stream", time.count(), kMostMilliseconds, "ms");
}

void check_killed_exporter(const std::string& name, std::chrono::seconds deadline) {
  const Child exporter = start_rank(name, [](yoke::Communicator& world) {
    const SumOfOnes sum(world.device());
    for (;;) sum.run(world);
  });

  const yoke::Device device = yoke::device(name);
  std::optional<Watchdog> watchdog;
  {
    yoke::Communicator world = join_over(exporter.socket, device, 0);
    const SumOfOnes sum(device);
    sum.check(world, "all_reduce before the kill");
    watchdog.emplace(name, "the recovery from a killed rank", deadline);
    require_loss(sum_until_killed(world, sum, exporter.process));
    world = world.shrink();
    sum.check(world, "all_reduce after shrink");
  }
  // The imports are closed by now, and the memory below is new.
  device.empty_cache();
  device.synchronize();
  on_two_threads(device, [&](yoke::Communicator& world) {
    SumOfOnes(device).check(world, "all_reduce of new memory after the kill");
  });
  std::printf("%s still works\n", name.c_str());
}

}  // namespace hardware
