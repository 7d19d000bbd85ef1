// The vector loops of one SIMD target. They accept any alignment, and an output may be an input.
#pragma once

#include <array>
#include <cstddef>

#include "base/types.hpp"

namespace yoke::detail {

struct KernelTable {
  // Writes `left op right` to `out`, and also to `mirror` unless that is null. Narrow floats are
  // rounded.
  using Combine = void (*)(const std::byte* left, const std::byte* right, std::byte* out,
                           std::byte* mirror, std::size_t count);
  using Convert = void (*)(const std::byte* in, std::byte* out, std::size_t count);
  using Apply = void (*)(const std::byte* in, double operand, std::byte* out, std::size_t count);

  // A kernel is null if the type doesn't have that operation.
  struct ForType {
    std::array<Combine, kOpCount> combine{};
    Convert widen = nullptr;   // Converts to f32.
    Convert narrow = nullptr;  // Converts from f32.
    Apply multiply = nullptr;
    Apply divide = nullptr;
  };

  const ForType& of(DType type) const { return types[static_cast<std::size_t>(type)]; }
  ForType& of(DType type) { return types[static_cast<std::size_t>(type)]; }

  const char* target = nullptr;
  std::array<ForType, kTypeCount> types{};
};

// Returns the SIMD targets that this processor can run, as a mask of Highway's target bits.
std::int64_t supported_targets();
// Returns the kernels for the best of `targets`.
KernelTable choose_kernels(std::int64_t targets);

inline const KernelTable& best_kernels() {
  static const KernelTable table = choose_kernels(supported_targets());
  return table;
}

}  // namespace yoke::detail
