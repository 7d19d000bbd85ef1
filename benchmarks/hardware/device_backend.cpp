// Checks and times of the device backend, with two ranks in this process.
#include "caller_cost.hpp"
#include "checks.hpp"
#include "measure.hpp"
#include "threads.hpp"
#include "vendor_api.hpp"

namespace hardware {
namespace {

constexpr std::size_t kQueuedCalls = 1000;
constexpr int kGraphReplays = 3;

constexpr std::array<std::size_t, 4> kSmallSizes = {8, 1 << 10, 8 << 10, 64 << 10};
constexpr double kMostMicroseconds = 10;
constexpr double kLeastSpeedup = 3;
constexpr double kMostLaunches = 2;
constexpr double kLeastShareOfCopy = 0.8;

// A stream, and floats that all begin with one value.
struct Floats {
  Floats(const yoke::Device& device, std::size_t count, float value)
      : stream(device.create_stream()), buffer(device.allocate(count * sizeof value)) {
    stream.fill(part(0, count), &value);
    stream.synchronize();
  }

  yoke::View part(std::size_t first, std::size_t count) const {
    return {static_cast<float*>(buffer.data()) + first, count, yoke::DType::f32};
  }

  yoke::Stream stream;
  yoke::Buffer buffer;
};

std::vector<yoke::Communicator> two_ranks_on(const yoke::Device& device) {
  std::vector<yoke::Communicator> ranks = yoke::Communicator::for_threads({device, device});
  require_backend(ranks[0], "device");
  return ranks;
}

// Returns the microseconds of an all_reduce on a stream, or of a blocking one, and checks its sum.
double time_sum(yoke::Communicator& world, std::size_t bytes, bool blocks) {
  const std::size_t count = bytes / sizeof(float);
  const Floats input(world.device(), count, static_cast<float>(world.rank() + 1));
  const Floats output(world.device(), count, 0);
  const auto call = [&] {
    if (blocks) return world.all_reduce(input.part(0, count), output.part(0, count), yoke::Op::sum);
    world.all_reduce(input.stream, input.part(0, count), output.part(0, count), yoke::Op::sum);
  };
  const double time = microseconds_of(world, call, [&] { input.stream.synchronize(); });
  require_all(3, output.buffer.data(), count, "a timed all_reduce");
  return time;
}

}  // namespace

void check_queue(const yoke::Device& device, std::chrono::seconds deadline) {
  const std::string what = std::to_string(kQueuedCalls) + " calls behind a late rank";
  std::vector<yoke::Communicator> ranks = two_ranks_on(device);
  const std::array data = {Floats(device, kQueuedCalls, 1), Floats(device, kQueuedCalls, 2)};
  const Watchdog watchdog(device.name(), what, deadline);
  for (const int rank : {0, 1}) {
    for (std::size_t call = 0; call < kQueuedCalls; ++call)
      ranks[rank].all_reduce(data[rank].stream, data[rank].part(call, 1), yoke::Op::sum);
  }
  for (const Floats& own : data) {
    own.stream.synchronize();
    require_all(3, own.buffer.data(), kQueuedCalls, what);
  }
  std::printf("%s have the right sums\n", what.c_str());
}

// A replay doubles the first half three times, and the other stream makes the second half twice
// that.
void check_graph(const yoke::Device& device, std::chrono::seconds deadline) {
  constexpr std::size_t kHalf = 5000;
  const VendorApi vendor(device);
  std::vector<yoke::Communicator> ranks = two_ranks_on(device);
  const std::array data = {Floats(device, 2 * kHalf, 1), Floats(device, 2 * kHalf, 1)};
  const Watchdog watchdog(device.name(), "the replays of a graph", deadline);
  const auto make_plan = [&](int rank) {
    const Floats& own = data[rank];
    const yoke::Stream other = device.create_stream();
    yoke::Plan plan(ranks[rank]);
    plan.all_reduce(own.stream, own.part(0, kHalf), yoke::Op::sum);
    plan.wait(other, plan.record(own.stream));
    plan.copy(other, own.part(kHalf, kHalf).data, own.buffer.data(), kHalf * sizeof(float));
    plan.all_reduce(other, own.part(kHalf, kHalf), yoke::Op::sum);
    plan.distribute();
    return plan;
  };
  std::future<yoke::Plan> second = std::async(std::launch::async, make_plan, 1);
  std::array plans = {make_plan(0), second.get()};
  const auto enqueue = [&](int rank) {
    ranks[rank].all_reduce(data[rank].stream, data[rank].part(0, kHalf), yoke::Op::sum);
    // The second time, the other stream is in the capture already.
    plans[rank].enqueue();
    plans[rank].enqueue();
  };
  const auto require_sums = [&](float sum, const std::string& what) {
    device.synchronize();
    for (const Floats& own : data) {
      require_all(sum, own.buffer.data(), kHalf, what);
      require_all(sum == 1 ? 1 : 2 * sum, own.part(kHalf, kHalf).data, kHalf, what);
    }
  };

  std::vector<std::shared_ptr<void>> graphs;
  for (const int rank : {0, 1})
    graphs.push_back(vendor.capture(data[rank].stream.native_handle(), [&] { enqueue(rank); }));
  float sum = 1;
  require_sums(sum, "the data after the capture");
  for (int replay = 0; replay < kGraphReplays; ++replay, sum *= 8) {
    for (const int rank : {0, 1})
      vendor.launch_graph(graphs[rank].get(), data[rank].stream.native_handle());
  }
  require_sums(sum, "the replays of a graph");
  for (const int rank : {0, 1}) enqueue(rank);
  require_sums(8 * sum, "the calls after a graph's replays");
  std::printf("%d replays of a graph have the right sums\n", kGraphReplays);
}

bool time_device_backend(const yoke::Device& device, std::size_t largest) {
  std::array<double, kSmallSizes.size()> ours{};
  double large = 0;
  caller::Cost cost{};
  on_two_threads(device, [&](yoke::Communicator& world) {
    require_backend(world, "device");
    const auto keep = [&]<class Figure>(Figure& kept, const Figure& figure) {
      if (world.rank() == 0) kept = figure;
    };
    for (std::size_t i = 0; i < ours.size(); ++i)
      keep(ours[i], time_sum(world, kSmallSizes[i], false));
    keep(large, time_sum(world, largest, false));
    keep(cost, caller::measure(world));
  });
  bool met = at_most("all_reduce of 8 bytes on a stream", ours[0], kMostMicroseconds, "us");
  met &= at_most("its cost to the caller", cost.all_reduce_us / cost.launch_us, kMostLaunches,
                 "bare launches");
  std::printf("a bare launch costs its caller %.2f us\n", cost.launch_us);

  // Each rank's result is a sum of two sources, and bandwidth counts the bytes read and written.
  const Floats halves(device, 2 * largest / sizeof(float), 1);
  const double copy = seconds_of(halves.stream, [&] {
    halves.stream.copy(halves.part(largest / sizeof(float), 0).data, halves.buffer.data(), largest);
  });
  met &= compare("the largest all_reduce", gigabytes_per_second(6 * largest, large / 1e6), "copy",
                 gigabytes_per_second(2 * largest, copy), kLeastShareOfCopy);

  setenv("YOKE_BACKEND", "host", 1);
  on_two_threads(device, [&](yoke::Communicator& world) {
    for (std::size_t i = 0; i < ours.size(); ++i) {
      const double blocking = time_sum(world, kSmallSizes[i], true);
      const double theirs = std::min(blocking, time_sum(world, kSmallSizes[i], false));
      if (world.rank() != 0) continue;
      std::printf("%6zu bytes: %.1f us, %.2f times as fast as the host backend (target %g)\n",
                  kSmallSizes[i], ours[i], theirs / ours[i], kLeastSpeedup);
      met &= theirs >= kLeastSpeedup * ours[i];
    }
  });
  return met;
}

}  // namespace hardware
