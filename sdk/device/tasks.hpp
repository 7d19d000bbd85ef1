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

}  // namespace yoke::detail
