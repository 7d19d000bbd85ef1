// What the programs of scripts/check-hardware share.
#pragma once

#include <dlfcn.h>
#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

namespace hardware {

// Exit statuses, beside 0 and 1.
inline constexpr int kBadUsage = 2;
inline constexpr int kBelowTarget = 3;

inline std::size_t mebibytes(const char* text) { return std::stoull(text) << 20; }

// Line buffering keeps what a program has printed if it is killed.
inline void write_whole_lines() { std::setvbuf(stdout, nullptr, _IOLBF, 0); }

// Says which of the machine's copies of a library has been loaded.
inline void print_library_of(const char* function) {
  Dl_info library{};
  if (dladdr(dlsym(RTLD_DEFAULT, function), &library) != 0)
    std::printf("Using %s\n", library.dli_fname);
}

// Returns the median time of `enqueue`'s work, by the device's own clock. Calls come in batches,
// which hide the time of a launch.
inline double seconds_of(const yoke::Stream& stream, const std::function<void()>& enqueue) {
  const auto mean_of = [&](int calls) {
    const yoke::Event start = stream.record(yoke::Timing::on);
    for (int call = 0; call < calls; ++call) enqueue();
    return stream.record(yoke::Timing::on).seconds_since(start) / calls;
  };
  mean_of(1);
  const int calls = static_cast<int>(std::clamp(0.02 / mean_of(1), 1.0, 200.0));
  std::array<double, 5> batches{};
  for (double& batch : batches) batch = mean_of(calls);
  std::sort(batches.begin(), batches.end());
  return batches[batches.size() / 2];
}

// Returns the wall-clock time of a call, where `finish` ends each batch of calls. It is the median
// of five batches, each the slowest rank's mean. This is collective.
inline double microseconds_of(
    yoke::Communicator& world, const std::function<void()>& call,
    const std::function<void()>& finish = [] {}) {
  const auto mean_of = [&](int calls) {
    world.barrier();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call();
    finish();
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    double mean = time.count() / calls;
    world.all_reduce(yoke::View{&mean, 1, yoke::DType::f64}, yoke::Op::max);
    return mean;
  };
  mean_of(1);
  const int calls = static_cast<int>(std::clamp(10'000 / mean_of(1), 1.0, 200.0));
  std::array<double, 5> batches{};
  for (double& batch : batches) batch = mean_of(calls);
  std::sort(batches.begin(), batches.end());
  return batches[batches.size() / 2];
}

inline double gigabytes_per_second(std::size_t bytes, double seconds) {
  return static_cast<double>(bytes) / seconds / 1e9;
}

// Prints one comparison, and returns whether it meets the target.
inline bool compare(const char* what, double ours, const char* rival, double theirs,
                    double target) {
  std::printf("%-24s %9.2f GB/s, %3.0f%% of %s at %.2f GB/s (target %.0f%%)\n", what, ours,
              100 * ours / theirs, rival, theirs, 100 * target);
  return ours >= target * theirs;
}

// Prints a figure beside the limit that it must not exceed, and returns whether it doesn't.
inline bool at_most(const std::string& what, double figure, double limit, const char* unit) {
  std::printf("%s: %.2f %s (target at most %g)\n", what.c_str(), figure, unit, limit);
  return figure <= limit;
}

inline void require_backend(const yoke::Communicator& world, const std::string& name) {
  if (name_of(world.backend()) == name) return;
  throw std::runtime_error("the communicator has the " + std::string(name_of(world.backend())) +
                           " backend, and not the " + name + " backend");
}

// Either buffer may be on the host or on a device. They are read in pieces, so that a large buffer
// needs little host memory.
inline void require_same(const void* expected, const void* found, std::size_t bytes,
                         const std::string& what) {
  const std::size_t piece = std::min(bytes, std::size_t{8} << 20);
  std::string left(piece, 0);
  std::string right(piece, 0);
  for (std::size_t at = 0; at < bytes; at += piece) {
    const std::size_t size = std::min(piece, bytes - at);
    yoke::copy(left.data(), static_cast<const char*>(expected) + at, size);
    yoke::copy(right.data(), static_cast<const char*>(found) + at, size);
    if (left == right) continue;
    const auto byte = std::mismatch(left.begin(), left.end(), right.begin()).first - left.begin();
    throw std::runtime_error(what + ": byte " + std::to_string(at + byte) + " of " +
                             std::to_string(bytes) + " is wrong");
  }
}

inline void require_all(float value, const void* found, std::size_t count,
                        const std::string& what) {
  require_same(std::vector(count, value).data(), found, count * sizeof value, what);
}

}  // namespace hardware
