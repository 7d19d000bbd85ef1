// What the plugins' strided copies share.
#pragma once

#include <yoke/plugin.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace yoke::plugin {

inline std::uint64_t runs_of(const YokeStridedCopy& task) {
  return task.counts[0] * task.counts[1] * task.counts[2] * task.counts[3];
}

// Returns the bytes that one side of the copy spans, given that side's strides.
inline std::uint64_t extent_of(const YokeStridedCopy& task, const std::uint64_t* strides) {
  std::uint64_t extent = task.run_bytes;
  for (int axis = 0; axis < YOKE_STRIDED_AXES; ++axis) {
    extent += (task.counts[axis] - 1) * strides[axis];
  }
  return extent;
}

// Returns the widest word, of up to 16 bytes, that divides every run and is aligned on both sides.
inline std::uint64_t word_bytes_of(const YokeStridedCopy& task) {
  std::uint64_t bits = 16 | task.run_bytes |
                       reinterpret_cast<std::uintptr_t>(task.destination->address) |
                       reinterpret_cast<std::uintptr_t>(task.source->address);
  for (int axis = 0; axis < YOKE_STRIDED_AXES; ++axis) {
    bits |= task.destination_strides[axis] | task.source_strides[axis];
  }
  return bits & -bits;
}

// Does the copy on the host, at these addresses and not at the task's.
inline void copy_runs(const YokeStridedCopy& task, void* destination, const void* source,
                      const void* mask) {
  const auto* picked = static_cast<const std::byte*>(mask);
  const std::uint64_t rows = runs_of(task) / task.counts[0];
  for (std::uint64_t row = 0; row < rows; ++row) {
    auto* to = static_cast<std::byte*>(destination);
    const auto* from = static_cast<const std::byte*>(source);
    std::uint64_t rest = row;
    for (int axis = 1; axis < YOKE_STRIDED_AXES; rest /= task.counts[axis++]) {
      to += rest % task.counts[axis] * task.destination_strides[axis];
      from += rest % task.counts[axis] * task.source_strides[axis];
    }
    for (std::uint64_t i = 0; i < task.counts[0]; ++i) {
      if (picked != nullptr && picked[row * task.counts[0] + i] == std::byte{0}) continue;
      std::memcpy(to + i * task.destination_strides[0], from + i * task.source_strides[0],
                  task.run_bytes);
    }
  }
}

}  // namespace yoke::plugin
