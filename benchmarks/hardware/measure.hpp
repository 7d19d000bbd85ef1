// What the programs of scripts/check-hardware share.
#pragma once

#include <yoke/yoke.hpp>

#include <algorithm>
#include <array>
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

// The median time of `enqueue`'s work, by the device's own clock. Calls come in batches, which
// hide the time of a launch.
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

inline std::vector<std::byte> read(const void* memory, std::size_t bytes) {
  std::vector<std::byte> contents(bytes);
  yoke::copy(contents.data(), memory, bytes);
  return contents;
}

inline void require_same(const void* expected, const void* found, std::size_t bytes,
                         const std::string& what) {
  const auto left = read(expected, bytes);
  const auto right = read(found, bytes);
  if (left == right) return;
  const auto byte = std::mismatch(left.begin(), left.end(), right.begin()).first - left.begin();
  throw std::runtime_error(what + ": byte " + std::to_string(byte) + " of " +
                           std::to_string(bytes) + " is wrong");
}

}  // namespace hardware
