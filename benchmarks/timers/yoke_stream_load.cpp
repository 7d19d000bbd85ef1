// What many streams, and many buffers that are freed behind busy streams, cost. Rank 0 prints the
// microseconds of CPU time for one collective or buffer, or for `threads` the most threads of a
// rank. Usage: yoke_stream_load WORK DEVICE COUNT, where `kWorks` lists the kinds of work
#include <yoke/yoke.hpp>

#include <algorithm>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <future>
#include <map>

namespace {

constexpr std::size_t kLarge = 300 << 10;
constexpr std::size_t kSmall = 64 << 10;
// A collective costs twice as much while the scheduler lets each stream's thread preempt the caller
// that wakes it. That comes and goes within a second, so a run must be longer.
constexpr double kCpuMicrosecondsOfRun = 4e6;

using Streams = std::vector<yoke::Stream>;

double cpu_microseconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
}

double threads_now() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "Threads:";) {
  }
  double threads = 0;
  status >> threads;
  return threads;
}

// A round has `count` units of work. After one to warm up, any count gets the same number of units.
template <class Round>
double cost_of_unit(std::size_t count, std::size_t units, const Round& round) {
  const std::size_t rounds = std::max<std::size_t>(units / count, 1);
  round();
  const double start = cpu_microseconds();
  for (std::size_t i = 0; i < rounds; ++i) round();
  return (cpu_microseconds() - start) / static_cast<double>(rounds * count);
}

Streams make_streams(const yoke::Device& device, std::size_t count) {
  Streams streams;
  while (streams.size() < count) streams.push_back(device.create_stream());
  return streams;
}

// Holds streams back while it lives.
class Hold {
 public:
  explicit Hold(const Streams& streams) {
    streams[0].call([released = release_.get_future().share()] { released.wait(); });
    const yoke::Event event = streams[0].record();
    for (const yoke::Stream& stream : streams) stream.wait(event);
  }

 private:
  std::promise<void> release_;
};

// An all_reduce of one number on each stream.
class Collectives {
 public:
  Collectives(yoke::Communicator& world, std::size_t count) : world_(world) {
    const int own = world.rank();
    while (values_.size() < count)
      yoke::copy(values_.emplace_back(world.device().allocate(sizeof own)).data(), &own,
                 sizeof own);
  }

  void enqueue(const Streams& streams) {
    for (std::size_t i = 0; i < streams.size(); ++i)
      world_.all_reduce(streams[i], {values_[i].data(), 1, yoke::DType::i32}, yoke::Op::max);
  }

  void run(const Streams& streams) {
    enqueue(streams);
    for (const yoke::Stream& stream : streams) stream.synchronize();
  }

  void check() const {
    for (const yoke::Buffer& buffer : values_) {
      int value = 0;
      yoke::copy(&value, buffer.data(), sizeof value);
      if (value != world_.size() - 1) throw std::runtime_error("a result is wrong");
    }
  }

 private:
  yoke::Communicator& world_;
  std::vector<yoke::Buffer> values_;
};

double time_collectives(yoke::Communicator& world, std::size_t count, bool on_new_streams) {
  Collectives collectives(world, count);
  const Streams kept = make_streams(world.device(), on_new_streams ? 0 : count);
  const auto cost_of = [&](std::size_t units) {
    double cost = cost_of_unit(count, units, [&] {
      collectives.run(on_new_streams ? make_streams(world.device(), count) : kept);
    });
    collectives.check();
    world.all_reduce({&cost, 1, yoke::DType::f64}, yoke::Op::sum);
    return cost;
  };
  return cost_of(static_cast<std::size_t>(kCpuMicrosecondsOfRun / cost_of(1000)));
}

// Each rank makes its calls only when the rank before it has made all of its own.
double count_threads(yoke::Communicator& world, std::size_t count) {
  yoke::Communicator control = world.duplicate();
  Collectives collectives(world, count);
  const Streams streams = make_streams(world.device(), count);
  double most = 0;
  for (int rank = 0; rank < world.size(); ++rank) {
    if (rank == world.rank()) collectives.enqueue(streams);
    control.barrier();
    most = std::max(most, threads_now());
  }
  for (const yoke::Stream& stream : streams) {
    stream.synchronize();
    most = std::max(most, threads_now());
  }
  collectives.check();
  control.all_reduce({&most, 1, yoke::DType::f64}, yoke::Op::max);
  return most;
}

// Each buffer is allocated, used on the next of the busy streams, and freed at once. A round ends
// when the streams have gone on, and the cache has given all memory back.
double time_frees(const yoke::Device& device, std::size_t count, std::size_t bytes,
                  std::size_t stream_count, bool allocates_on_stream) {
  const Streams streams = make_streams(device, stream_count);
  return cost_of_unit(count, 10'000, [&] {
    {
      const Hold hold(streams);
      for (std::size_t i = 0; i < count; ++i) {
        const yoke::Stream& stream = streams[i % streams.size()];
        const yoke::Buffer buffer =
            allocates_on_stream ? stream.allocate(bytes) : device.allocate(bytes);
        stream.fill({buffer.data(), 1, yoke::DType::u8}, "x");
      }
    }
    device.synchronize();
    device.empty_cache();
  });
}

using World = yoke::Communicator;
const std::map<std::string, double (*)(World&, std::size_t)> kWorks = {
    {"collectives", [](World& world, std::size_t n) { return time_collectives(world, n, false); }},
    {"new_streams", [](World& world, std::size_t n) { return time_collectives(world, n, true); }},
    {"threads", count_threads},
    {"large",
     [](World& world, std::size_t n) { return time_frees(world.device(), n, kLarge, 1, false); }},
    {"small",
     [](World& world, std::size_t n) { return time_frees(world.device(), n, kSmall, 1, false); }},
    {"spread",
     [](World& world, std::size_t n) {
       return time_frees(world.device(), n, kLarge, n / 25 + 1, false);
     }},
    {"own",
     [](World& world, std::size_t n) { return time_frees(world.device(), n, kLarge, n, true); }},
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4 || !kWorks.contains(argv[1]) || std::stoul(argv[3]) == 0) {
    std::fputs("usage: yoke_stream_load WORK DEVICE COUNT\n", stderr);
    return 2;
  }
  World world = World::from_environment(yoke::device(argv[2]));
  const double figure = kWorks.at(argv[1])(world, std::stoul(argv[3]));
  if (world.rank() == 0) std::printf("%.3f\n", figure);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
