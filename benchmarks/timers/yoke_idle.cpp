// Prints the CPU time that two ranks' threads take for a barrier beside idle communicators, in
// microseconds. It is the median of nine batches. With `late`, rank 1 comes so late to each barrier
// that rank 0 sleeps, and the thread that polls until then isn't counted.
// Usage: yoke_idle prompt|late COMMUNICATORS
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <ctime>
#include <string>
#include <thread>
#include <vector>

#include "core_latency.h"

namespace {

double microseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return 1e6 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_nsec);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const bool is_late = std::string(argv[1]) == "late";
  yoke::Communicator world = yoke::Communicator::from_environment(yoke::device("cpu"));
  std::vector<yoke::Communicator> idle;
  while (idle.size() < std::stoul(argv[2])) idle.emplace_back(world.duplicate()).barrier();

  const auto used = [&] {
    const bool polls = is_late && world.rank() == 0;
    return microseconds_on(CLOCK_PROCESS_CPUTIME_ID) -
           (polls ? microseconds_on(CLOCK_THREAD_CPUTIME_ID) : 0);
  };
  // A batch spans several ticks of the network's thread.
  const int barriers = is_late ? 20 : 5000;
  std::array<double, 9> batches{};
  for (double& batch : batches) {
    const double start = used();
    for (int call = 0; call < barriers; ++call) {
      if (is_late && world.rank() == 1) std::this_thread::sleep_for(std::chrono::milliseconds(4));
      world.barrier();
    }
    batch = (used() - start) / barriers;
    print_core_latency(world.rank());
  }
  world.all_reduce(yoke::View{batches.data(), batches.size(), yoke::DType::f64}, yoke::Op::sum);
  std::ranges::sort(batches);
  if (world.rank() == 0) std::printf("%s %.3f\n", argv[2], batches[4]);
}
