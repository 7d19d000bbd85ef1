// The host kernels' arguments in the form that hooks take.
#pragma once

#include <yoke/plugin.h>
#include <yoke/random.h>

#include <algorithm>
#include <array>

#include "base/rank_mask.hpp"
#include "kernels/reduce.hpp"

namespace yoke::detail {

// A YokeReduction together with everything that it points to.
class ReductionTask {
 public:
  ReductionTask(const Reduction& reduction, const YokePointer& destination,
                std::initializer_list<YokePointer> sources, std::size_t count)
      : ReductionTask(reduction, destination, std::span(sources), count) {}
  ReductionTask(const Reduction& reduction, const YokePointer& destination,
                std::span<const YokePointer> sources, std::size_t count)
      : destination_(destination) {
    std::ranges::copy(sources, sources_.begin());
    for (std::size_t i = 0; i < sources.size(); ++i) list_[i] = &sources_[i];
    task_ = {.struct_size = sizeof task_,
             .destination = &destination_,
             .sources = list_.data(),
             .source_count = static_cast<std::uint32_t>(sources.size()),
             .divisor = reduction.divisor,
             .count = count,
             .source_type = static_cast<YokeType>(reduction.source_type),
             .destination_type = static_cast<YokeType>(reduction.destination_type),
             .op = hook_code(reduction.op),
             .scale = reduction.scale};
  }
  ReductionTask(const ReductionTask&) = delete;
  ReductionTask& operator=(const ReductionTask&) = delete;

  const YokeReduction* get() const { return &task_; }

 private:
  YokePointer destination_;
  std::array<YokePointer, kMaxRanks> sources_{};
  std::array<const YokePointer*, kMaxRanks> list_{};
  YokeReduction task_{};
};

inline YokeRandomFill random_task(const yoke_random& random, const YokePointer* destination,
                                  std::size_t count) {
  return {.struct_size = sizeof(YokeRandomFill),
          .destination = destination,
          .count = count,
          .seed = random.seed,
          .offset = random.offset,
          .distribution = random.distribution,
          .type = random.type,
          .a = random.a,
          .b = random.b,
          .c = random.c};
}

// `axes` must have at most YOKE_STRIDED_AXES elements.
inline YokeStridedCopy strided_task(const YokePointer* destination, const YokePointer* source,
                                    std::size_t run_bytes, std::span<const Axis> axes) {
  YokeStridedCopy task{sizeof task, destination, source, nullptr, run_bytes, {}, {}, {}};
  for (std::size_t i = 0; i < YOKE_STRIDED_AXES; ++i) {
    const Axis axis = i < axes.size() ? axes[i] : Axis{};
    task.counts[i] = axis.count;
    task.destination_strides[i] = axis.destination_stride;
    task.source_strides[i] = axis.source_stride;
  }
  return task;
}

// Returns the product, or the largest number if it overflows.
inline std::uint64_t saturated_product(std::initializer_list<std::uint64_t> factors) {
  std::uint64_t product = 1;
  for (const std::uint64_t factor : factors) {
    if (__builtin_mul_overflow(product, factor, &product)) product = UINT64_MAX;
  }
  return product;
}

// The bytes from the first element to the end of the last, for the result, the left and the right.
// An extent that no memory could have is cut to one that is still too large.
inline std::array<std::uint64_t, 3> extents_of(const YokeMatmul& task) {
  const auto extent = [&](const YokeMatrices& operand, std::uint64_t rows, std::uint64_t columns) {
    const std::uint64_t size = yoke_size_of(task.type);
    const auto reach = [size](std::uint64_t count, std::uint64_t stride) {
      return std::min(saturated_product({count - 1, stride, size}), UINT64_MAX / 4);
    };
    return reach(task.batches, operand.batch_stride) + reach(rows, operand.row_stride) +
           reach(columns, operand.column_stride) + size;
  };
  return {extent(*task.result, task.rows, task.columns), extent(*task.left, task.rows, task.depth),
          extent(*task.right, task.depth, task.columns)};
}

// The bytes of the input, the weight and the output.
inline std::array<std::uint64_t, 3> extents_of(const YokeConvolution& task) {
  const auto extent = [&](std::uint64_t outer, std::uint64_t inner, const std::uint64_t* sizes) {
    return saturated_product({outer, inner, sizes[0], sizes[1], sizes[2], yoke_size_of(task.type)});
  };
  return {extent(task.batches, task.input_channels, task.input_size),
          extent(task.output_channels, task.input_channels / task.groups, task.kernel_size),
          extent(task.batches, task.output_channels, task.output_size)};
}

}  // namespace yoke::detail
