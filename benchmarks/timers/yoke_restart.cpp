// The last rank is killed, and the job gets back to its full size. The rank's new process prints
// the milliseconds until its first collective has ended: from the kill, and from its call to join.
// Usage: yoke run --respawn 1 -n RANKS -- yoke_restart FILE
//        torchrun --no-python --max-restarts 1 --nproc-per-node RANKS yoke_restart FILE
// FILE doesn't exist yet, and gets the time of the kill.
#include <yoke/yoke.hpp>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <random>
#include <thread>

namespace {

double milliseconds_now() {
  const auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double, std::milli>(now).count();
}

void add_up(yoke::Communicator& world) {
  int count = 1;
  world.all_reduce({&count, 1, yoke::DType::i32}, yoke::Op::sum);
  if (count != world.size()) throw std::runtime_error("the sum is wrong");
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) throw std::runtime_error("name a file for the time of the kill");
  double killed = 0;
  const bool is_new = static_cast<bool>(std::ifstream(argv[1]) >> killed);
  const yoke::Device cpu = yoke::device("cpu");
  const double called = milliseconds_now();
  yoke::Communicator world = yoke::Communicator::from_environment(cpu);
  add_up(world);
  const int ranks = world.size();
  if (world.rank() == ranks - 1 && is_new) {
    const double done = milliseconds_now();
    std::printf("%.2f %.2f\n", done - killed, done - called);
  } else if (world.rank() == ranks - 1) {
    std::this_thread::sleep_for(std::chrono::milliseconds(200 + std::random_device()() % 100));
    std::ofstream(argv[1]) << std::fixed << milliseconds_now() << std::flush;
    std::raise(SIGKILL);
  }
  try {
    if (!is_new) world.barrier();
  } catch (const yoke::Error&) {
    // Under torchrun this throws, and all ranks are started again.
    world = world.shrink().grow(ranks);
    add_up(world);
  }
  world.barrier();
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
