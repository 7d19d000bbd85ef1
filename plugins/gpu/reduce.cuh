// The reduction kernels.
#pragma once

#include "gpu/packs.cuh"

namespace yoke::gpu {

// The element math takes about ten integer instructions for each f16, which would leave memory
// idle. NVIDIA's conversions give the same bits in one. AMD's compiler may fuse its own with the
// arithmetic before them, which rounds differently.
template <int Type>
YOKE_DEVICE yoke_value accumulator_of(yoke_value element) {
#ifdef __CUDA_ARCH__
  if constexpr (Type == YOKE_F16) {
    float wide;
    asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(static_cast<std::uint16_t>(element.low)));
    return yoke_pair_f32(wide, 0);
  }
#endif
  return yoke_accumulator(Type, element);
}

template <int Type>
YOKE_DEVICE yoke_value element_of(yoke_value accumulator) {
#ifdef __CUDA_ARCH__
  if constexpr (Type == YOKE_F16) {
    std::uint16_t narrow;
    const float wide = yoke_from_bits_f32(static_cast<std::uint32_t>(accumulator.low));
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(wide));
    return {narrow, 0};
  }
#endif
  return yoke_element(Type, accumulator);
}

// The accumulators of one pack, in as few bits as hold them.
template <int Type, unsigned Lanes>
struct Partial {
  static constexpr bool kIsNarrowFloat = Type >= YOKE_F8E4M3 && Type < YOKE_F32;
  static constexpr int kHeldAs = kIsNarrowFloat ? YOKE_F32 : Type;
  Pack<kSizeOf<kHeldAs>, Lanes> held;

  __device__ __forceinline__ yoke_value get(unsigned lane) const {
    return yoke_accumulator(kHeldAs, held.get(lane));
  }

  template <class Function>
  YOKE_DEVICE Partial of(Function accumulator) {
    Partial result{};
#pragma unroll
    for (unsigned lane = 0; lane < Lanes; ++lane) {
      result.held.set(lane, yoke_element(kHeldAs, accumulator(lane)));
    }
    return result;
  }

  YOKE_DEVICE Partial from(const Pack<kSizeOf<Type>, Lanes>& pack, double scale) {
    const Partial plain = of([&](unsigned lane) { return accumulator_of<Type>(pack.get(lane)); });
    if (Type <= YOKE_U64 || scale == 1) return plain;
    return of([&](unsigned lane) { return yoke_scale(Type, plain.get(lane), scale); });
  }

  __device__ __forceinline__ Partial with(int op, const Partial& right) const {
    return of([&](unsigned lane) { return yoke_combine(Type, op, get(lane), right.get(lane)); });
  }

  template <int Destination>
  __device__ __forceinline__ void store(std::byte* base, std::uint64_t index) const {
    Pack<kSizeOf<Destination>, Lanes> pack{};
#pragma unroll
    for (unsigned lane = 0; lane < Lanes; ++lane)
      pack.set(lane, element_of<Destination>(get(lane)));
    pack.store(base, index);
  }
};

// Reduces those of the sources [First, First + Width) that exist, in the fixed tree's order. Source
// `First` must exist.
template <int Type, unsigned Lanes, unsigned First, unsigned Width>
YOKE_DEVICE Partial<Type, Lanes> subtree(const Pack<kSizeOf<Type>, Lanes>* packs, unsigned count,
                                         int op, double scale) {
  if constexpr (Width == 1) {
    return Partial<Type, Lanes>::from(packs[First], scale);
  } else {
    const auto left = subtree<Type, Lanes, First, Width / 2>(packs, count, op, scale);
    if (count <= First + Width / 2) return left;
    return left.with(op,
                     subtree<Type, Lanes, First + Width / 2, Width / 2>(packs, count, op, scale));
  }
}

// Sources are taken in groups of a power of two, whose loads are all in flight together and whose
// subtree stays in registers. Only between groups is there a stack in memory. A wider group is
// faster, and slower to compile. Integers have no divisor here.
template <int Source, int Destination, int Op, unsigned Lanes, unsigned Group>
__global__ void __launch_bounds__(kThreadsPerBlock) reduce_wide(const ReduceArguments task) {
  using Input = Pack<kSizeOf<Source>, Lanes>;
  using Sum = Partial<Source, Lanes>;
  const int op = Op == kAny ? task.op : Op;
  const unsigned groups = (task.source_count + Group - 1) / Group;
#pragma unroll 1
  for (std::uint64_t index = task.body.begin + first_index() * Lanes; index < task.body.end;
       index += index_step() * Lanes) {
    Sum stack[6];
    Sum sum;
    unsigned depth = 0;
#pragma unroll 1
    for (unsigned group = 0;; ++group) {
      const unsigned count = task.source_count - group * Group;
      Input packs[Group] = {};
#pragma unroll
      for (unsigned i = 0; i < Group; ++i) {
        if (i < count) packs[i] = Input::load(task.sources[group * Group + i], index);
      }
      sum = subtree<Source, Lanes, 0, Group>(packs, count, op, task.scale);
#pragma unroll 1
      for (unsigned merges = yoke_tree_merges(group, groups); merges > 0; --merges) {
        sum = stack[--depth].with(op, sum);
      }
      if (group + 1 == groups) break;
      stack[depth++] = sum;
    }
    if (Source > YOKE_U64 && task.divisor != 1) {
      sum =
          Sum::of([&](unsigned lane) { return yoke_divide(Source, sum.get(lane), task.divisor); });
    }
    if constexpr (Destination != kAny) {
      sum.template store<Destination>(task.destination, index);
    } else {
      switch (task.destination_type) {
        case YOKE_F8E4M3: sum.template store<YOKE_F8E4M3>(task.destination, index); break;
        case YOKE_F8E5M2: sum.template store<YOKE_F8E5M2>(task.destination, index); break;
        case YOKE_F16: sum.template store<YOKE_F16>(task.destination, index); break;
        case YOKE_BF16: sum.template store<YOKE_BF16>(task.destination, index); break;
        default: sum.template store<YOKE_F32>(task.destination, index);
      }
    }
  }
}

__global__ void __launch_bounds__(kThreadsPerBlock) reduce_edges(const ReduceArguments task) {
  const int type = task.source_type;
  const unsigned source_size = yoke_size_of(type);
  const unsigned result_size = yoke_size_of(task.destination_type);
  const std::uint64_t skipped = task.body.end - task.body.begin;
#pragma unroll 1
  for (std::uint64_t edge = first_index(); edge < task.count - skipped; edge += index_step()) {
    const std::uint64_t index = edge < task.body.begin ? edge : edge + skipped;
    yoke_tree tree;
    tree.depth = 0;
    unsigned source = 0;
#pragma unroll 1
    do {
      const yoke_value element =
          load_element(task.sources[source] + index * source_size, source_size);
      yoke_tree_push(&tree, type, task.op, source, task.source_count,
                     yoke_scale(type, yoke_accumulator(type, element), task.scale));
    } while (++source < task.source_count);
    store_element(
        task.destination + index * result_size, result_size,
        yoke_element(task.destination_type, yoke_divide(type, tree.stack[0], task.divisor)));
  }
}

}  // namespace yoke::gpu
