// The caching allocator and the generator on the cpu plugin, each beside its peer in the same run.
// Prints one "name figure" on each line.
#include <yoke/yoke.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <thread>
#include <vector>

#include "training_trace.hpp"

namespace {

void keep(const void* pointer) { asm volatile("" : : "r"(pointer) : "memory"); }

template <class Action>
double nanoseconds(int calls, Action action) {
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call) action();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start)
             .count() /
         calls;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

// Times the two in turn, and prints the median of each and of their ratio.
template <class First, class Second>
void compare(const std::string& name, int calls, double units, First first, Second second) {
  std::vector<double> firsts;
  std::vector<double> seconds;
  std::vector<double> ratios;
  for (int round = 0; round < 31; ++round) {
    firsts.push_back(nanoseconds(calls, first) / units);
    seconds.push_back(nanoseconds(calls, second) / units);
    ratios.push_back(firsts.back() / seconds.back());
  }
  std::printf("%s.first_ns %.3f\n%s.second_ns %.3f\n%s.ratio %.3f\n", name.c_str(), median(firsts),
              name.c_str(), median(seconds), name.c_str(), median(ratios));
}

void time_allocator(const yoke::Device& device) {
  std::mt19937 random(1);
  std::vector<yoke::Buffer> live;
  for (const std::size_t count : {0, 1000, 100000}) {
    // A third are freed again, which leaves holes of many sizes.
    while (live.size() < count * 3 / 2) live.push_back(device.allocate(1 + random() % 4000));
    std::ranges::shuffle(live, random);
    live.resize(count);
    // The same size again gets the very block back. Two sizes by turns take the longer way.
    for (const std::size_t flip : {0, 768}) {
      std::size_t bytes = 256;
      const auto with_malloc = [&] {
        void* memory = std::malloc(bytes ^= flip);
        keep(memory);
        std::free(memory);
      };
      compare((flip == 0 ? "allocate_" : "two_sizes_") + std::to_string(count), 100000, 1,
              [&] { keep(device.allocate(bytes ^= flip).data()); }, with_malloc);
    }
  }
}

void time_generator(const yoke::Device& device) {
  constexpr std::size_t kCount = 1 << 18;
  const yoke::Buffer buffer = device.allocate(kCount * sizeof(float));
  auto* values = static_cast<float*>(buffer.data());
  const yoke::View view{values, kCount, yoke::DType::f32};
  yoke::Generator generator;
  std::mt19937 twister(1);
  const auto with = [&](auto draw) {
    return [=]() mutable {
      for (std::size_t i = 0; i < kCount; ++i) values[i] = draw();
      keep(values);
    };
  };
  const auto uniform = [&] { generator.uniform(view); };
  compare("uniform", 4, kCount, with([&, unit = std::uniform_real_distribution<float>()]() mutable {
            return unit(twister);
          }),
          uniform);
  compare("uniform_by_shift", 4, kCount,
          with([&] { return static_cast<float>(static_cast<int>(twister() >> 8)) * 0x1p-24F; }),
          uniform);
  compare("normal", 2, kCount,
          with([&, bell = std::normal_distribution<float>()]() mutable { return bell(twister); }),
          [&] { generator.normal(view); });
}

void replay_traces(const yoke::Device& device) {
  for (const auto shape :
       {trace::Shape::convolutional, trace::Shape::transformer, trace::Shape::varying_length}) {
    double worst = 0;
    double calls = 0;
    constexpr int kSeeds = 10;
    for (int seed = 0; seed < kSeeds; ++seed) {
      device.empty_cache();
      device.reset_peak_stats();
      const trace::Result result = trace::replay(device, shape, seed);
      worst = std::max(worst, result.reserved_over_peak);
      calls += result.plugin_calls_per_step / kSeeds;
    }
    std::printf("%s.reserved %.3f\n%s.plugin_calls %.2f\n", trace::name_of(shape), worst,
                trace::name_of(shape), calls);
  }
}

}  // namespace

int main() {
  // Locks are nearly free in a process that has never had a second thread.
  std::thread([] {}).join();
  const yoke::Device device = yoke::device("cpu");
  time_allocator(device);
  time_generator(device);
  replay_traces(device);
}
