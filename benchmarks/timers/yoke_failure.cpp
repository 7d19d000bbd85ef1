// Prints the milliseconds from the last rank's kill until all others have `peer_failed`.
// Usage: yoke run --keep-going -n RANKS -- yoke_failure DEVICE
#include <unistd.h>

#include <yoke/yoke.hpp>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <random>
#include <thread>

namespace {

double milliseconds_now() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("name a device");
  yoke::Communicator world = yoke::Communicator::from_environment(yoke::device(argv[1]));
  const yoke::Buffer data = world.device().allocate(sizeof(int));
  const int victim = world.size() - 1;
  pid_t pid = getpid();
  world.broadcast({&pid, 1, yoke::DType::i32}, victim);
  if (world.rank() == victim) pause();

  // By then the others are asleep in their call, at any point between two looks.
  double killed = 0;
  std::jthread killer;
  if (world.rank() == 0) {
    killer = std::jthread([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(200 + std::random_device()() % 100));
      killed = milliseconds_now();
      kill(pid, SIGKILL);
    });
  }
  double heard = 0;
  try {
    world.all_reduce({data.data(), 1, yoke::DType::i32}, yoke::Op::max);
  } catch (const yoke::Error& error) {
    heard = milliseconds_now();
    if (error.code() != yoke::ErrorCode::peer_failed) throw;
  }
  killer = {};
  world.shrink().all_reduce({&heard, 1, yoke::DType::f64}, yoke::Op::max);
  if (world.rank() == 0) std::printf("%.2f\n", heard - killed);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
